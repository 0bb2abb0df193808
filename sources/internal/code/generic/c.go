package generic

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// c covers C, C++ and Objective-C, since they share their headers.
var c = &language{
	extensions: []string{".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc", ".tpp", ".m", ".mm"},
	family:     "c",
	lex:        lexWith(scan.Syntax{SlashComments: true, Characters: true, Special: cLiteral}),
	grammar: grammar{
		types:         []string{"class", "struct", "union", "enum"},
		afterVariable: '[',
		parentMark:    ':',
		namespaces:    []string{"namespace"},
		taggedTypes:   true,
	},
	scoping:     scoping{linked: true},
	statement:   (*parser).cStatement,
	isTest:      (*parser).isCTest,
	resolvePath: (*scanner).resolveInclude,
	collect:     (*parser).collectLinkage,
	findUses:    (*scanner).useDefinitions,
}

// cLiteral makes one token of a raw string, a preprocessor line, or an "#if 0" block.
func cLiteral(text *scan.Text, offset int) int {
	const longestDelimiter = 16
	if text.At(offset) == '#' {
		return directiveEnd(text, offset)
	}
	for _, prefix := range [...]string{`R"`, `LR"`, `uR"`, `UR"`, `u8R"`} {
		if text.Has(offset, prefix) {
			rest := text.Bytes[offset+len(prefix):]
			if delimiter, _, ok := bytes.Cut(rest[:min(len(rest), longestDelimiter+1)], []byte("(")); ok {
				return text.Past(offset+len(prefix), ")"+string(delimiter)+`"`)
			}
		}
	}
	return offset
}

func directiveEnd(text *scan.Text, offset int) int {
	word := text.SpaceEnd(offset + 1)
	if after := word + len("if 0"); text.Has(word, "if 0") && !scan.IsWordByte(text.At(after)) && text.At(text.SpaceEnd(after)) != '|' {
		return disabledEnd(text, offset)
	}
	at := offset
	for ; at < len(text.Bytes) && text.Bytes[at] != '\n'; at++ {
		switch text.Bytes[at] {
		case '\\':
			at++
		case '"':
			at = text.QuotedEnd(at, false) - 1
		case '/':
			at = max(at, text.SlashComment(at)-1)
		}
	}
	return min(at, len(text.Bytes))
}

func disabledEnd(text *scan.Text, offset int) int {
	depth := 0
	for at := offset; at < len(text.Bytes); at = text.LineEnd(at) + 1 {
		mark := text.SpaceEnd(at)
		if text.At(mark) != '#' {
			continue
		}
		switch word := text.SpaceEnd(mark + 1); {
		case text.Has(word, "if"):
			depth++
		case depth == 1 && (text.Has(word, "el") || text.Has(word, "endif")):
			return text.LineEnd(at)
		case text.Has(word, "endif"):
			depth--
		}
	}
	return len(text.Bytes)
}

// cStatement reads a preprocessor line, or Objective-C.
func (p *parser) cStatement(at int) int {
	token := p.Tokens[at]
	if token.Kind == '@' && p.Is(at+1, "import") {
		p.add(at, statement{form: libraryPath, specifier: p.Copy(at + 2)})
		return at + 3
	}
	if token.Kind != scan.Literal || p.Bytes[token.Start] != '#' {
		return p.objectiveC(at)
	}
	start := p.SpaceEnd(int(token.Start) + 1)
	end := p.WordEnd(start)
	argument := p.SpaceEnd(end)
	switch string(p.Bytes[start:end]) {
	case "include", "import", "include_next":
		rest := p.Bytes[min(argument+1, int(token.End)):token.End]
		if name, _, closed := bytes.Cut(rest, []byte(`"`)); closed && p.At(argument) == '"' {
			p.add(at, statement{form: nearbyPath, specifier: string(name)})
		} else if name, _, closed := bytes.Cut(rest, []byte(">")); closed && p.At(argument) == '<' {
			p.add(at, statement{form: libraryPath, specifier: string(name)})
		}
	case "define":
		if nameEnd := p.WordEnd(argument); nameEnd > argument {
			p.DeclareAt("macro", argument, nameEnd, nameEnd)
		}
	}
	return at + 1
}

// objectiveC reads what follows an "@", or a method's "-" or "+". It returns the
// token after it, or at.
func (p *parser) objectiveC(at int) int {
	switch kind := p.Kind(at); {
	case kind == '@' && p.Is(at+1, "end"):
		p.groups.Current.owner = ""
		p.inValue = false
		return at + 2
	case kind == '@' && p.Is(at+1, "interface", "protocol", "implementation") && p.Kind(at+2) == scan.Word:
		return p.objectiveCHeading(at + 1)
	case (kind == '-' || kind == '+') && p.First(at) && p.Kind(at+1) == '(' && !p.groups.Current.inCode && p.groups.Current.owner != "":
		p.declare("function", p.Next(at+1))
		p.inValue = true
		return p.Next(at + 1)
	default:
		return at
	}
}

func (p *parser) objectiveCHeading(keyword int) int {
	name := keyword + 1
	at := keyword + 2
	if p.Kind(at) == ';' || p.Kind(at) == ',' {
		return at
	}
	child := p.Copy(name)
	p.groups.Current.owner = child
	if p.Kind(at) == '(' || p.Is(keyword, "implementation") {
		return at
	}
	if p.Is(keyword, "protocol") {
		p.Declare("protocol", name)
	} else {
		p.Declare("class", name)
	}
	if p.Kind(at) == ':' {
		at = p.InheritPath(child, at+1)
	}
	if p.Kind(at) == '<' {
		for ok := true; ok; ok = p.Kind(at) == ',' {
			at = p.InheritPath(child, at+1)
		}
	}
	return at
}

func (p *parser) isCTest() bool {
	if isHeader(p.file) {
		return false
	}
	return p.nameEndsIn("_test", "_tests", "_unittest", "-test") || p.hasTestMark() ||
		inTestFolder(p.file) && (strings.HasPrefix(p.file.Name(), "test") || p.nameEndsIn("Test", "Tests"))
}

func isHeader(file *project.File) bool { return strings.HasPrefix(path.Ext(file.Path), ".h") }

// collectLinkage keeps the functions that a C file offers to others, and the names in its code and
// macros. An include leads only to a declaration, and these lead on to the definition, as a linker does.
func (p *parser) collectLinkage() {
	own := map[string]bool{}
	for _, name := range p.functions {
		if !p.hasBody(name) {
			continue
		}
		if p.Kind(name-1) == scan.Scope && scan.IsCapital((p.Copy(name-2) + " ")[0]) {
			name -= 2 // many classes have a method of one name, so the class stands for it
		}
		own[p.Copy(name)] = true
		if !isHeader(p.file) && !p.isStatic(name) && !p.Is(name, "main") {
			p.unit.declared = append(p.unit.declared, qualified{"", p.Copy(name)})
		}
	}
	var words scan.Mentions
	for at, token := range p.Tokens {
		start := int(token.Start)
		end := int(token.End)
		if token.Kind == scan.Literal && p.At(start) == '#' && p.Has(p.SpaceEnd(start+1), "define") {
			words.AddWords(p.Text, start, end)
		} else if token.Kind == scan.Word && p.Kind(at-1) != '.' && string(p.Raw(at-1)) != "->" {
			if _, isDeclared := slices.BinarySearch(p.functions, at); !isDeclared {
				words.Add(p.Text, start, end)
			}
		}
	}
	p.unit.mentions.words = slices.DeleteFunc(words.List, func(word scan.Mention) bool { return own[word.Name] })
}

// hasBody tells a definition from a prototype. A constructor's ":" leads to a body too.
func (p *parser) hasBody(name int) bool {
	const mostQualifiers = 8
	at := p.Next(p.PastAngles(name + 1))
	for end := at + mostQualifiers; at < end && (p.Kind(at) == scan.Word || p.Kind(at) == scan.Literal || p.Kind(at) == '('); {
		at = p.Next(at)
	}
	return p.Kind(at) == '{' || p.Kind(at) == ':'
}

func (p *parser) isStatic(name int) bool {
	const mostQualifiers = 8
	for at := name - 1; at >= name-mostQualifiers && p.Kind(at) != ';' && p.Kind(at) != '}'; at-- {
		if p.Is(at, "static") {
			return true
		}
	}
	return false
}

// useDefinitions leads a header to the source file of its name, and any file to those that define the functions it names.
func (s *scanner) useDefinitions(file *project.File) {
	if isHeader(file) {
		for _, ending := range []string{".c", ".cc", ".cpp", ".cxx", ".m", ".mm"} {
			s.useNearest(file, 1, s.byName[file.Stem()+ending])
		}
	}
	scanned := s.units.Of(file)
	definers := s.packages[scanned.packageNamed("")]
	for _, word := range scanned.mentions.words {
		s.useNearest(file, word.Line, definers[word.Name])
	}
}
