package golang

import (
	"slices"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// lexer makes tokens of declarations, and only skims function bodies and
// composite literals, which are most of a file.
type lexer struct {
	*scan.Text
	qualified map[string]*importSpec
	// dotted is the first import of the form `. "path"`. It gets every capitalised word.
	dotted *importSpec
	seen   map[string]bool
}

func lex(text *scan.Text, imports []importSpec) {
	l := lexer{Text: text, qualified: make(map[string]*importSpec, len(imports)), seen: map[string]bool{}}
	for index := range imports {
		spec := &imports[index]
		l.qualified[spec.qualifier] = spec
		spec.used = nil
	}
	l.dotted = l.qualified["."]
	l.run()
	for index := range imports {
		imports[index].used = l.qualified[imports[index].qualifier].used
	}
}

func (l *lexer) run() {
	first := true
	for at := 0; at < len(l.Bytes); {
		char := l.Bytes[at]
		kind := char
		end := at + 1
		switch {
		case char <= ' ':
			first = first || char == '\n'
			at++
			continue
		case scan.IsWordByte(char):
			kind = scan.Word
			end = l.WordEnd(at)
			if l.dotted != nil && mayBeExported(char) && l.At(at-1) != '.' {
				l.use(l.dotted, at, at, end)
			}
		case char == '/':
			if end := l.SlashComment(at); end > at {
				at = end
				continue
			}
		case char == '"' || char == '\'':
			kind = scan.Literal
			end = l.QuotedEnd(at, false)
		case char == '`':
			kind = scan.Literal
			end = l.Past(at+1, "`")
		case char == '.':
			l.selector(at)
		case char == '{' && l.dotted == nil && !l.Is(len(l.Tokens)-1, "struct", "interface"):
			kind = scan.Literal
			end = l.skim(at)
		}
		l.Add(kind, at, end, first)
		at = end
		first = false
	}
}

// skimStops has a bit for each byte below 64 that skim must look at.
const skimStops = 1<<'"' | 1<<'\'' | 1<<'.' | 1<<'/'

// skim returns the offset after the braces that open at start.
func (l *lexer) skim(start int) int {
	content := l.Bytes
	depth := 0
	for at := start; at < len(content); at++ {
		char := content[at]
		if uint64(skimStops)>>char&1 == 0 && char < '{' && char != '`' {
			continue
		}
		switch char {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case '.':
			l.selector(at)
		case '/':
			at = max(at, l.SlashComment(at)-1)
		case '"', '\'':
			at = l.QuotedEnd(at, false) - 1
		case '`':
			at = l.Past(at+1, "`") - 1
		}
	}
	return len(content)
}

func mayBeExported(firstByte byte) bool { return scan.IsCapital(firstByte) || firstByte >= 0x80 }

// selector notes "qualifier.Name" around a dot.
func (l *lexer) selector(dot int) {
	name := dot + 1
	if l.At(name) == '\n' {
		name = l.SpaceEnd(name + 1)
	}
	if !mayBeExported(l.At(name)) {
		return
	}
	start := dot
	for start > 0 && scan.IsWordByte(l.Bytes[start-1]) {
		start--
	}
	if l.At(start-1) == '.' && l.At(start-2) != '.' {
		return
	}
	if spec := l.qualified[string(l.Bytes[start:dot])]; spec != nil {
		l.use(spec, start, name, l.WordEnd(name))
	}
}

func (l *lexer) use(spec *importSpec, start, name, end int) {
	if !l.seen[string(l.Bytes[start:end])] {
		written := string(l.Bytes[start:end])
		l.seen[written] = true
		spec.used = append(spec.used, written[name-start:])
	}
}

// Relex makes tokens of the bodies too, with their strings. A file that has nothing to do with paths gets none.
func (s *scanner) Relex(file *project.File, text *scan.Text) {
	text.Reset(text.Bytes, false)
	scanned := s.units.Of(file)
	if !scanned.names.hasFileName && !slices.ContainsFunc(scanned.imports, func(spec importSpec) bool {
		return slices.Contains([]string{"os", "os/exec", "syscall", "path", "path/filepath", "io/fs", "io/ioutil", "net/http"}, spec.path)
	}) {
		return
	}
	for at := 0; at < len(text.Bytes); {
		var first bool
		if at, first = text.AddPlain(at, len(text.Bytes), at == 0); at == len(text.Bytes) {
			return
		}
		kind := text.Bytes[at]
		end := at + 1
		switch kind {
		case '"':
			kind = scan.String
			end = text.QuotedEnd(at, false)
		case '`':
			kind = scan.String
			end = text.Past(at+1, "`")
		case '\'':
			kind = scan.Operator
			end = text.QuotedEnd(at, false)
		}
		if afterComment := text.SlashComment(at); afterComment > at {
			end = afterComment
		} else {
			text.Add(kind, at, end, first)
		}
		at = end
	}
}
