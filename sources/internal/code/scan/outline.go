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
	t.symbolOffsets = append(t.symbolOffsets, start)
	t.outline.Symbols = append(t.outline.Symbols, sdk.Symbol{
		Name: string(t.Bytes[start:end]), Kind: kind, Context: signatureOf(t.Bytes[signature:]), Line: t.Line(start),
	})
}

// SetOwner gives the type of the symbol that was just declared at a token. Without it, the owner is the type around the symbol.
func (t *Text) SetOwner(name int, owner string) {
	if last := len(t.symbolOffsets) - 1; last >= 0 && t.symbolOffsets[last] == int(t.Tokens[name].Start) {
		t.outline.Symbols[last].Owner = owner
	}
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
	t.outline.Description = t.heading.finish()
	t.setExtents(t.outline.Symbols)
	result := t.outline
	result.Symbols = append([]sdk.Symbol(nil), result.Symbols...)
	return result
}

// signatureOf returns the start of source, on one line and without comments,
// up to the body or the end of the declaration.
func signatureOf(source []byte) string {
	const furthestLook = 512
	source = source[:min(len(source), furthestLook)]
	letters := make([]byte, 0, 2*longestSignature)
	depth := 0
	spaced := false
	var quote byte
	for at := 0; at < len(source) && len(letters) < longestSignature; at++ {
		char := source[at]
		if quote != 0 && char >= ' ' {
			if char == quote && source[at-1] != '\\' {
				quote = 0
			}
		} else if !IsWordByte(char) {
			switch {
			case depth == 0 && endsSignature(source, at):
				return string(trimSignature(letters))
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
					letters = trimSignature(letters)
					spaced = char == '}'
				}
			}
		}
		if spaced && len(letters) > 0 && letters[len(letters)-1] != '(' && letters[len(letters)-1] != '[' {
			letters = append(letters, ' ')
		}
		letters = append(letters, char)
		spaced = false
	}
	return string(trimSignature(letters[:min(len(letters), longestSignature)]))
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
func trimSignature(letters []byte) []byte {
	for len(letters) > 0 {
		last, size := utf8.DecodeLastRune(letters)
		if last != ' ' && last != ',' && last != ':' && last != '=' && (last != utf8.RuneError || size > 1) {
			break
		}
		letters = letters[:len(letters)-1]
	}
	return letters
}
