package javascript

import "github.com/spectool/spectool/sources/internal/code/scan"

// mode is what the lexer is in the middle of.
type mode uint8

const (
	inCode mode = iota
	// inHole is code inside a template's "${ }" or a JSX "{ }".
	inHole
	inTemplate
	inTag
	inChildren
)

type frame struct {
	mode mode
	// closable says of a JSX tag that the file has a closing tag of its name.
	closable bool
	// braces counts those that are open in a hole.
	braces int
}

// lexer turns code into tokens. The text of templates, regular expressions and
// JSX becomes literals, and the code inside them goes in parentheses.
type lexer struct {
	*scan.Text
	at, end int
	first   bool
	frames  []frame

	// found are the imports that lie outside the code, as in comments and markup.
	found []statement
	// names, if not nil, takes the words of markup.
	names        *scan.Mentions
	readsJSDoc   bool
	hasDecorator bool

	allowsJSX   bool
	closingTags map[string]bool
	// noPatternBefore is the end of a line in which a "/" found no partner.
	noPatternBefore int
}

func (l *lexer) run(start, end int) {
	l.at = start
	l.end = end
	l.first = true
	l.frames = append(l.frames[:0], frame{mode: inCode})
	if l.Has(start, "#!") {
		l.at = l.LineEnd(start)
	}
	for l.at < l.end {
		switch l.frames[len(l.frames)-1].mode {
		case inTemplate:
			l.template()
		case inTag:
			l.tag()
		case inChildren:
			l.children()
		default:
			l.code()
		}
	}
}

func (l *lexer) emit(kind byte, end int) {
	l.Add(kind, l.at, end, l.first)
	l.at = end
	l.first = false
}

func (l *lexer) push(next mode) { l.frames = append(l.frames, frame{mode: next}) }

func (l *lexer) pop() { l.frames = l.frames[:max(len(l.frames)-1, 1)] }

// code reads tokens until it meets a template or an element, or leaves a hole.
func (l *lexer) code() {
	for depth := len(l.frames); len(l.frames) == depth; {
		if l.at, l.first = l.AddPlain(l.at, l.end, l.first); l.at >= l.end {
			return
		}
		switch char := l.Bytes[l.at]; {
		case char == '#':
			l.emit(scan.Word, l.WordEnd(l.at+1))
		case char == '"', char == '\'':
			l.emit(scan.String, l.QuotedEnd(l.at, false))
		case char == '`':
			l.startTemplate()
		case char == '/':
			l.slash()
		case char == '{':
			l.frames[depth-1].braces++
			l.emit('{', l.at+1)
		case char == '}':
			l.closeBrace()
		case char == '<' && l.allowsJSX && l.expectsValue() && l.startsElement():
			l.startTag()
		default:
			l.punctuation(char)
		}
	}
}

func (l *lexer) closeBrace() {
	if top := &l.frames[len(l.frames)-1]; top.braces > 0 || top.mode != inHole {
		top.braces--
		l.emit('}', l.at+1)
	} else {
		l.pop()
		l.emit(')', l.at+1)
	}
}

func (l *lexer) punctuation(char byte) {
	switch next := l.At(l.at + 1); {
	case char == '=' && next == '>':
		l.emit(scan.Arrow, l.at+2)
	case char == '?' && next == '.' && (l.At(l.at+2) < '0' || l.At(l.at+2) > '9'):
		l.emit('.', l.at+2)
	case char == '.' && l.Has(l.at, "..."), (char == '=' || char == '!') && l.Has(l.at+1, "=="):
		l.emit(scan.Operator, l.at+3)
	case next == char && (char == '+' || char == '-'):
		l.emit(scan.Literal, l.at+2) // a "/" after it divides
	case next == char && (char == '?' || char == '&' || char == '|' || char == '<'),
		next == '=' && (char == '=' || char == '!' || char == '<'):
		l.emit(scan.Operator, l.at+2)
	default:
		l.hasDecorator = l.hasDecorator || char == '@'
		l.emit(char, l.at+1)
	}
}

// expectsValue tells a regular expression from a division, and JSX from a comparison.
func (l *lexer) expectsValue() bool {
	last := len(l.Tokens) - 1
	switch l.Kind(last) {
	case scan.Word:
		return l.Kind(last-1) != '.' && l.Is(last,
			"return", "typeof", "case", "in", "of", "void", "delete", "throw", "else", "do", "yield", "await", "default", "instanceof")
	case ')':
		return l.Is(l.Partner(last)-1, "if", "while", "for", "with")
	case '}':
		return l.first
	case '!':
		// After a value it is TypeScript's assertion that the value is not null.
		before := l.At(int(l.Tokens[last].Start) - 1)
		return !scan.IsWordByte(before) && before != ')' && before != ']' || l.Is(last-1, "return")
	case scan.String, scan.Literal, ']':
		return false
	default:
		return true
	}
}

func (l *lexer) slash() {
	if end := l.SlashComment(l.at); end > l.at {
		if l.readsJSDoc && l.Has(l.at, "/**") {
			l.docComment(l.at, end)
		}
		l.at = end
		return
	}
	if l.at >= l.noPatternBefore && l.expectsValue() {
		inClass := false
		at := l.at + 1
		for ; at < l.end && l.Bytes[at] != '\n'; at++ {
			switch char := l.Bytes[at]; {
			case char == '\\':
				at++
			case char == '[' || char == ']':
				inClass = char == '['
			case char == '/' && !inClass:
				l.emit(scan.Literal, l.WordEnd(at+1))
				return
			}
		}
		l.noPatternBefore = at
	}
	l.emit('/', l.at+1)
}

// templateStop returns the offset of the next "`" or "${", or the end.
func (l *lexer) templateStop(at int) int {
	for ; at < l.end; at++ {
		if char := l.Bytes[at]; char == '\\' {
			at++
		} else if char == '`' || char == '$' && l.At(at+1) == '{' {
			return at
		}
	}
	return l.end
}

func (l *lexer) startTemplate() {
	stop := l.templateStop(l.at + 1)
	if l.At(stop) == '`' {
		l.emit(scan.String, stop+1)
		return
	}
	l.emit(scan.Literal, stop)
	l.push(inTemplate)
}

func (l *lexer) template() {
	switch l.at = l.templateStop(l.at); {
	case l.at == l.end:
	case l.Bytes[l.at] == '`':
		l.pop()
		l.emit(scan.Literal, l.at+1)
	default:
		l.push(inHole)
		l.emit('(', l.at+2)
	}
}
