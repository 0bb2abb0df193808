package textfile

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

// Box is the checkbox that starts a list item.
type Box struct {
	// Mark is the character in the box. It is a space for an empty box.
	Mark rune
	// Text is the rest of the line.
	Text []byte
}

// Done reports whether the box is ticked.
func (b Box) Done() bool { return b.Mark == 'x' || b.Mark == 'X' }

// Open reports whether the box is empty.
func (b Box) Open() bool { return b.Mark == ' ' }

// Box returns the checkbox that starts the line. A hidden line has none.
func (l MarkdownLine) Box() (Box, bool) {
	if l.Hidden() {
		return Box{}, false
	}
	return ParseBox(l.Text)
}

// ParseBox reads a list item whose box holds at most one character and is no link.
// It takes boxes as people type them: at any indent, and with spaces added or left out.
func ParseBox(line []byte) (Box, bool) {
	rest, isItem := cutBullets(line)
	if !isItem || !bytes.HasPrefix(rest, []byte("[")) {
		return Box{}, false
	}
	inside := trimSpace(rest[1:])
	isPadded := len(inside) < len(rest)-1
	box := Box{Mark: ' '}
	if mark, size := utf8.DecodeRune(inside); mark != ']' {
		box.Mark = mark
		inside = trimSpace(inside[size:])
	}
	rest, isClosed := bytes.CutPrefix(inside, []byte("]"))
	// "[ ](a)" is a box before a bracket, where "[x](a)" and "[](a)" are links.
	isBlank := box.Open() && isPadded
	isLink := len(rest) > 0 && (rest[0] == '(' || rest[0] == '[') && !isBlank
	if !isClosed || isLink {
		return Box{}, false
	}
	box.Text = trimSpace(rest)
	return box, true
}

// cutBullets steps over the quotation marks and bullets that start a line, and reports whether a bullet came last.
func cutBullets(line []byte) (rest []byte, isItem bool) {
	for rest = trimSpace(line); ; {
		digits := 0
		for digits < len(rest) && rest[digits] >= '0' && rest[digits] <= '9' {
			digits++
		}
		markers := "-*+>"
		if digits > 0 {
			markers = ".)"
		}
		if digits == len(rest) || bytes.IndexByte([]byte(markers), rest[digits]) < 0 {
			return rest, isItem
		}
		// Two markers with no space between them are emphasis or a dash, as in "**[x]**".
		if isItem && !isSpace(line[len(line)-len(rest)-1]) {
			return rest, false
		}
		isItem = rest[digits] != '>'
		rest = trimSpace(rest[digits+1:])
	}
}

// trimSpace also drops the invisible characters that pasted text brings.
func trimSpace(text []byte) []byte {
	return bytes.TrimLeftFunc(text, func(char rune) bool {
		return char == ' ' || char == '\t' || char > unicode.MaxASCII && (unicode.IsSpace(char) || unicode.Is(unicode.Cf, char))
	})
}

// Boxes counts the ticked and the empty boxes of some Markdown.
func Boxes(markdown []byte) (progress sdk.Progress) {
	for line := range MarkdownLines(markdown) {
		box, found := line.Box()
		if found && (box.Done() || box.Open()) {
			progress.Total++
		}
		if found && box.Done() {
			progress.Done++
		}
	}
	return progress
}
