package textfile

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

// Box is the checkbox that starts a line.
type Box struct {
	// Mark is the character in the box. It is a space for an empty box.
	Mark rune
	// Text is the rest of the line.
	Text []byte
}

// Done reports whether the box is ticked.
func (b Box) Done() bool { return strings.ContainsRune("xX✓✔✅", b.Mark) }

// Open reports whether the box is empty, or holds a sign such as "~". With a letter or a digit it is rather a tag or a footnote.
func (b Box) Open() bool { return !b.Done() && !unicode.IsLetter(b.Mark) && !unicode.IsDigit(b.Mark) }

// Box returns the checkbox that starts the line. A hidden line has none.
func (l MarkdownLine) Box() (Box, bool) {
	if l.Hidden() {
		return Box{}, false
	}
	return ParseBox(l.Text)
}

// ParseBox reads a line that starts with a box, which holds at most one character and is no link. It takes
// boxes as people type and editors save them: at any indent, after any bullet or none, in a heading, or escaped.
func ParseBox(line []byte) (Box, bool) {
	rest, isItem := cutBullets(line)
	for _, drawn := range drawnBoxes {
		if text, found := bytes.CutPrefix(rest, drawn.sign); found {
			return Box{Mark: drawn.mark, Text: trimSpace(text)}, true
		}
	}
	opened, found := bytes.CutPrefix(bytes.TrimPrefix(rest, []byte(`\`)), []byte("["))
	if !found {
		return Box{}, false
	}
	inside := trimSpace(opened)
	isBlank := len(inside) < len(opened)
	box := Box{Mark: ' '}
	if mark, size := utf8.DecodeRune(inside); mark != ']' && mark != '\\' {
		box.Mark = mark
		inside = trimSpace(inside[size:])
		isBlank = false
	}
	rest, found = bytes.CutPrefix(bytes.TrimPrefix(inside, []byte(`\`)), []byte("]"))
	box.Text = trimSpace(rest)
	switch {
	case !found:
		return Box{}, false
	case !isItem: // as in "[x]: address" or "[]string"
		return box, len(box.Text) > 0 && (isBlank || len(box.Text) < len(rest) && (box.Done() || box.Mark == '~' || box.Mark == '-'))
	default: // "[x](a)" and "[](a)" are links
		return box, isBlank || len(rest) == 0 || rest[0] != '(' && rest[0] != '['
	}
}

var drawnBoxes = []struct {
	sign []byte
	mark rune
}{{[]byte("☐"), ' '}, {[]byte("☑"), 'x'}, {[]byte("☒"), 'x'}}

// cutBullets steps over the quotation marks, bullets and hashes that start a line, and reports whether a bullet was among them.
func cutBullets(line []byte) (rest []byte, isItem bool) {
	for rest = trimSpace(line); ; {
		digits := 0
		for digits < len(rest) && rest[digits] >= '0' && rest[digits] <= '9' {
			digits++
		}
		markers := "-*+>#•◦‣–—"
		if digits > 0 {
			markers = ".)"
		}
		marker, size := utf8.DecodeRune(rest[digits:])
		if !strings.ContainsRune(markers, marker) {
			return rest, isItem
		}
		rest = rest[digits+size:]
		if len(rest) > 0 && rest[0] == '*' { // emphasis, as in "**[x]**"
			return rest, false
		}
		isItem = isItem || marker != '>' && marker != '#'
		rest = trimSpace(rest)
	}
}

// trimSpace also drops the invisible characters that pasted text brings.
func trimSpace(text []byte) []byte {
	return bytes.TrimLeftFunc(text, func(char rune) bool {
		return char == ' ' || char == '\t' || char > unicode.MaxASCII && (unicode.IsSpace(char) || unicode.Is(unicode.Cf, char))
	})
}

// Boxes counts the boxes of some Markdown, outside code and comments.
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
