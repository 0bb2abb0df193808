package scan

import (
	"slices"
	"strings"
)

// The kinds of token that are not one punctuation mark, whose kind is its byte.
const (
	// None is the kind of any index outside the tokens.
	None byte = iota
	Word
	// String includes its quotes.
	String
	// Literal is a number, or any other value whose content does not matter.
	Literal
	// Arrow is "=>".
	Arrow
	// Scope is "::".
	Scope
	// Operator is any other mark of several bytes.
	Operator
)

// Token is a part of the text outside comments.
type Token struct {
	Start, End int32
	// partner is the index of the matching bracket, else the token's own.
	partner int32
	Kind    byte
	// First marks the first token of a line.
	First bool
	// key is what a [WordFilter] knows a word by, and 0 for any other token.
	key uint16
}

// Add appends a token, and pairs it if it is a bracket. Pairs let a scanner step
// over a group at no cost, which keeps its look-ahead linear.
func (t *Text) Add(kind byte, start, end int, first bool) {
	index := int32(len(t.Tokens))
	token := Token{Start: int32(start), End: int32(end), partner: index, Kind: kind, First: first}
	if kind == Word && start < end {
		token.key = keyOf(t.Bytes[start], t.Bytes[end-1], end-start)
	}
	t.Tokens = append(t.Tokens, token)
	switch kind {
	case '{':
		t.openBraces++
		t.open = append(t.open, index)
	case '(', '[':
		t.open = append(t.open, index)
	case ')':
		t.pair('(', index)
	case ']':
		t.pair('[', index)
	case '}':
		if t.openBraces > 0 {
			t.openBraces--
			for !t.pair('{', index) {
				t.open = t.open[:len(t.open)-1]
			}
		}
	}
}

// AddPlain takes the spaces, words, numbers, separators and parentheses that make up most code,
// in one tight loop. It returns where it stopped, and whether a line has just started there.
func (t *Text) AddPlain(at, limit int, first bool) (int, bool) {
	content := t.Bytes[:limit]
	tokens := t.Tokens
	for at < len(content) {
		char := content[at]
		end := at + 1
		if char <= ' ' {
			at = end
			first = first || char == '\n'
			continue
		}
		index := int32(len(tokens))
		token := Token{Start: int32(at), partner: index, Kind: char, First: first}
		switch {
		case IsWordByte(char):
			for end < len(content) && IsWordByte(content[end]) {
				end++
			}
			token.Kind = Literal
			if char-'0' >= 10 {
				token.Kind = Word
				token.key = keyOf(char, content[end-1], end-at)
			}
		case char == '(':
			t.open = append(t.open, index)
		case char == ')':
			if last := len(t.open) - 1; last >= 0 && tokens[t.open[last]].Kind == '(' {
				token.partner = t.open[last]
				tokens[t.open[last]].partner = index
				t.open = t.open[:last]
			}
		case char != ',' && char != ';' && char != ':' && (char != '.' || t.At(end) == '.'):
			t.Tokens = tokens
			return at, first
		}
		token.End = int32(end)
		tokens = append(tokens, token)
		at = end
		first = false
	}
	t.Tokens = tokens
	return at, first
}

func (t *Text) pair(opener byte, closer int32) bool {
	last := len(t.open) - 1
	if last < 0 || t.Tokens[t.open[last]].Kind != opener {
		return false
	}
	t.Tokens[t.open[last]].partner = closer
	t.Tokens[closer].partner = t.open[last]
	t.open = t.open[:last]
	return true
}

// Kind returns the kind of a token.
func (t *Text) Kind(index int) byte {
	if uint(index) < uint(len(t.Tokens)) {
		return t.Tokens[index].Kind
	}
	return None
}

// First reports whether a token starts a line. The end of the text does too.
func (t *Text) First(index int) bool {
	return index <= 0 || index >= len(t.Tokens) || t.Tokens[index].First
}

// Partner returns the bracket that matches a token, or else the token itself.
func (t *Text) Partner(index int) int {
	if uint(index) < uint(len(t.Tokens)) {
		return int(t.Tokens[index].partner)
	}
	return index
}

// Next returns the token after this one, or after the group that it opens.
func (t *Text) Next(index int) int { return max(index, t.Partner(index)) + 1 }

// Raw returns the bytes of a token, without copying them.
func (t *Text) Raw(index int) []byte {
	if uint(index) < uint(len(t.Tokens)) {
		return t.Bytes[t.Tokens[index].Start:t.Tokens[index].End]
	}
	return nil
}

// Copy returns the text of a token.
func (t *Text) Copy(index int) string { return string(t.Raw(index)) }

// Unquoted returns the text of a token, without quotes if it is a string.
func (t *Text) Unquoted(index int) string {
	if t.Kind(index) == String {
		return strings.Trim(t.Copy(index), "\"'`")
	}
	return t.Copy(index)
}

// Is reports whether a token is one of the words.
func (t *Text) Is(index int, words ...string) bool {
	if t.Kind(index) != Word {
		return false
	}
	raw := t.Raw(index)
	return slices.ContainsFunc(words, func(word string) bool { return string(raw) == word })
}

// LineOf returns the line of a token, which must exist.
func (t *Text) LineOf(index int) int { return t.Line(int(t.Tokens[index].Start)) }

// Path reads words joined by dots, "::" or backslashes. It returns them as
// written, and the token after them.
func (t *Text) Path(index int) (path string, next int) {
	if t.Kind(index) != Word {
		return "", index
	}
	var joined strings.Builder
	joined.Write(t.Raw(index))
	for ; isPathSeparator(t.Kind(index+1)) && t.Kind(index+2) == Word; index += 2 {
		joined.Write(t.Raw(index + 1))
		joined.Write(t.Raw(index + 2))
	}
	return joined.String(), index + 1
}

func isPathSeparator(kind byte) bool { return kind == '.' || kind == Scope || kind == '\\' }

// PastAngles returns the token after the "<…>" at index, or index if there is
// none. As "<" may be a comparison, it gives up after a fixed number of steps.
func (t *Text) PastAngles(index int) int {
	const mostSteps = 128
	if t.Kind(index) != '<' {
		return index
	}
	depth := 0
	at := index
	for range mostSteps {
		switch t.Kind(at) {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return at + 1
			}
		case None, ';', ')', ']', '}':
			return index
		}
		at = t.Next(at)
	}
	return index
}
