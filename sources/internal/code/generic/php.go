package generic

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var php = &language{
	extensions: []string{".php", ".phtml"},
	family:     "php",
	lex: func(text *scan.Text) {
		text.Lex(&scan.Syntax{SlashComments: true, HashComments: true, LongStrings: true, Special: phpLiteral}, phpCodeStart(text, 0))
	},
	manifests: []string{"composer.json"},
	grammar: grammar{
		types:           []string{"class", "interface", "trait", "enum"},
		functions:       []string{"function"},
		values:          []string{"const"},
		parents:         []string{"extends", "implements"},
		mixins:          []string{"use"},
		namespaces:      []string{"namespace"},
		dotJoinsStrings: true,
	},
	scoping:     scoping{flatNamespaces: true},
	statement:   (*parser).phpImport,
	isTest:      (*parser).isTestClass,
	resolvePath: (*scanner).resolveInclude,
	finish: func(p *parser) {
		p.collectMentions()
		p.collectGlobalCalls()
	},
	findUses: (*scanner).usePackages,
}

func phpLiteral(text *scan.Text, offset int) int {
	switch {
	case text.Has(offset, "?>"):
		return phpCodeStart(text, offset)
	case text.Has(offset, "#["):
		return offset + 1
	case text.Has(offset, "<<<"):
		if label, end := heredocLabel(text, text.SpaceEnd(offset+3)); label != "" {
			return heredocEnd(text, end, label)
		}
	}
	return offset
}

func phpCodeStart(text *scan.Text, offset int) int { return text.WordEnd(text.Past(offset, "<?")) }

func heredocLabel(text *scan.Text, offset int) (label string, end int) {
	quotes := 0
	if char := text.At(offset); char == '"' || char == '\'' {
		quotes = 1
	}
	end = text.WordEnd(offset + quotes)
	return string(text.Bytes[offset+quotes : end]), min(end+quotes, len(text.Bytes))
}

// heredocEnd returns the end of the label that closes a heredoc opened on the line of offset.
func heredocEnd(text *scan.Text, offset int, label string) int {
	for at := text.LineEnd(offset); at < len(text.Bytes); at = text.LineEnd(at) {
		if at = text.SpaceEnd(at + 1); text.Has(at, label) && !scan.IsWordByte(text.At(at+len(label))) {
			return at + len(label)
		}
	}
	return len(text.Bytes)
}

func (p *parser) phpImport(keyword int) int {
	here := p.groups.Current
	at := keyword + 1
	if p.Is(keyword, "use") && !here.inCode && here.owner == "" && p.Kind(at) != '(' {
		if p.Is(at, "function", "const") {
			at++
		}
		first := len(p.unit.imports)
		at = p.nameList(keyword, at)
		for index := first; index < len(p.unit.imports); index++ {
			p.unit.imports[index].marks = sdk.MarkHarmless // it gives a name, and loads nothing
		}
		return at
	}
	if !p.Is(keyword, "require", "require_once", "include", "include_once") || p.Kind(keyword-1) == scan.Operator ||
		p.Kind(keyword-1) == scan.Scope {
		return keyword
	}
	if p.Kind(at) == '(' {
		at++
	}
	found := statement{form: nearbyPath}
	if p.Is(at, "__DIR__") {
		found.form = besideFile
		at += 2
	} else if p.Is(at, "dirname") && p.Is(at+2, "__FILE__") {
		found.form = besideFile
		at += 5
	}
	found.specifier = p.plainString(at)
	p.add(keyword, found)
	return keyword + 1
}

// collectGlobalCalls adds the functions that a file calls, since PHP looks for those in the global namespace too.
func (p *parser) collectGlobalCalls() {
	var calls scan.Mentions
	for at, token := range p.Tokens {
		before := p.Kind(at - 1)
		if token.Kind == scan.Word && p.Kind(at+1) == '(' && before != scan.Operator && before != scan.Scope && before != '\\' &&
			!p.Is(at-1, "new", "function") {
			calls.Add(p.Text, int(token.Start), int(token.End))
		}
	}
	for _, call := range calls.List {
		call.Name = `\` + call.Name
		p.unit.mentions.paths = append(p.unit.mentions.paths, call)
	}
}
