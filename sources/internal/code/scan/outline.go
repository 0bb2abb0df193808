package scan

import (
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

const longestSignature = 80

// Outline is what a file says of itself.
type Outline struct {
	Description string
	Tags        []string
	Symbols     []sdk.Symbol
	Parents     []Parent
}

// Parent says that one type inherits from another. Both are as written.
type Parent struct {
	Child, Name string
	Line        int
}

type outline struct {
	Outline
	// letters holds the names and signatures of symbols end to end, so that a
	// file's symbols cost two allocations in all.
	letters []byte
	symbols []pendingSymbol
	heading heading
}

type pendingSymbol struct {
	kind                      string
	line, nameEnd, contextEnd int
}

// Declare records the word at index as a symbol. What follows is its signature.
func (t *Text) Declare(kind string, index int) {
	if t.Outlines && t.Kind(index) == Word {
		token := t.Tokens[index]
		t.DeclareAt(kind, int(token.Start), int(token.End), int(token.End))
	}
}

// DeclareAt records a symbol by the offsets of its name and its signature.
func (t *Text) DeclareAt(kind string, start, end, signature int) {
	if !t.Outlines {
		return
	}
	o := &t.outline
	o.letters = append(o.letters, t.Bytes[start:end]...)
	nameEnd := len(o.letters)
	o.letters = appendSignature(o.letters, t.Bytes[signature:])
	o.symbols = append(o.symbols, pendingSymbol{kind, t.Line(start), nameEnd, len(o.letters)})
}

// Inherit records that child has a parent, which is named at an offset.
func (t *Text) Inherit(child, parent string, offset int) {
	if t.Outlines && child != "" && parent != "" {
		t.outline.Parents = append(t.outline.Parents, Parent{Child: child, Name: parent, Line: t.Line(offset)})
	}
}

// InheritPath records the path at index as a parent of child, and returns the
// token after the path.
func (t *Text) InheritPath(child string, index int) int {
	parent, next := t.Path(index)
	if parent != "" {
		t.Inherit(child, parent, int(t.Tokens[index].Start))
	}
	return next
}

// Outline returns what was recorded. It shares no memory with the text.
func (t *Text) Outline() Outline {
	result := t.outline.Outline
	result.Description = t.outline.heading.finish()
	if len(t.outline.symbols) == 0 {
		return result
	}
	letters := string(t.outline.letters)
	start := 0
	result.Symbols = make([]sdk.Symbol, len(t.outline.symbols))
	for index, symbol := range t.outline.symbols {
		result.Symbols[index] = sdk.Symbol{
			Name: letters[start:symbol.nameEnd], Kind: symbol.kind,
			Context: letters[symbol.nameEnd:symbol.contextEnd], Line: symbol.line,
		}
		start = symbol.contextEnd
	}
	return result
}

// appendSignature adds the start of source, on one line and without comments,
// up to the body or the end of the declaration.
func appendSignature(letters, source []byte) []byte {
	const furthestLook = 512
	source = source[:min(len(source), furthestLook)]
	start := len(letters)
	depth := 0
	spaced := false
	var quote byte
	for at := 0; at < len(source) && len(letters)-start < longestSignature; at++ {
		char := source[at]
		if quote != 0 && char >= ' ' {
			if char == quote && source[at-1] != '\\' {
				quote = 0
			}
		} else if !IsWordByte(char) {
			switch {
			case depth == 0 && endsSignature(source, at):
				return trimSignature(letters, start)
			case char <= ' ' || char == 0x7f:
				spaced = true
				quote = 0
				continue
			case (at == 0 || spaced) && startsLineComment(source[at:]):
				for at+1 < len(source) && source[at+1] != '\n' {
					at++
				}
				continue
			case char == '"' || char == '`':
				quote = char
			case char == '(' || char == '[' || char == '{':
				depth++
			case char == ')' || char == ']' || char == '}':
				depth--
				if spaced {
					letters = trimSignature(letters, start)
					spaced = char == '}'
				}
			}
		}
		if spaced && len(letters) > start && letters[len(letters)-1] != '(' && letters[len(letters)-1] != '[' {
			letters = append(letters, ' ')
		}
		letters = append(letters, char)
		spaced = false
	}
	return trimSignature(letters[:min(len(letters), start+longestSignature)], start)
}

func endsSignature(source []byte, at int) bool {
	switch source[at] {
	case '{':
		return at+1 == len(source) || source[at+1] != '}' || at == 0 || source[at-1] == ' '
	case '\n', ';', ')', ']', '}':
		return true
	default:
		return false
	}
}

func startsLineComment(source []byte) bool {
	return len(source) > 1 && (source[0] == '/' && source[1] == '/' || source[0] == '#' && source[1] == ' ')
}

// trimSignature drops dangling punctuation, and any character that was cut in two.
func trimSignature(letters []byte, start int) []byte {
	for len(letters) > start {
		last, size := utf8.DecodeLastRune(letters[start:])
		if last != ' ' && last != ',' && last != ':' && last != '=' && (last != utf8.RuneError || size > 1) {
			break
		}
		letters = letters[:len(letters)-1]
	}
	return letters
}
