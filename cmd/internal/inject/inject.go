// Package inject finds the marked blocks of a Markdown or MDX document, and
// replaces what they hold. Every other byte stays as it is.
package inject

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
)

// Output is what a marker's command wrote.
type Output struct {
	Text string
	// Fence is the language of the code fence to put it in, or "markdown" for none.
	Fence string
}

// Error is a fault at one line of a document.
type Error struct {
	Line  int
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Errorf(format, args...)}
}

// Block is the text between an opening and a closing marker.
type Block struct {
	// Line is that of the opening marker, and Args is its command.
	Line int
	Args []string

	start, end int
	// margin and lineEnd are the opening marker's, and so those of every new line.
	margin, lineEnd string
}

// Document is a text whose markers are in order.
type Document struct {
	Blocks []Block
	text   []byte
}

// Parse finds the blocks of a text. A fault in a marker is an [*Error].
func Parse(text []byte) (*Document, error) {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) ||
		bytes.IndexByte(text[:min(len(text), 4)], 0) >= 0 {
		return nil, &Error{Line: 1, Cause: errors.New("the file is UTF-16, UTF-32 or not text; save it as UTF-8")}
	}
	blocks, err := scan(string(text))
	if err != nil {
		return nil, err
	}
	return &Document{Blocks: blocks, text: text}, nil
}

// Fill returns the text with one output in each block.
func (d *Document) Fill(outputs []Output) []byte {
	var filled bytes.Buffer
	filled.Grow(len(d.text))
	copied := 0
	for i, block := range d.Blocks {
		filled.Write(d.text[copied:block.start])
		filled.WriteString(block.content(outputs[i]))
		copied = block.end
	}
	filled.Write(d.text[copied:])
	return filled.Bytes()
}

func (b Block) content(output Output) string {
	var body []string
	for line := range lines(output.Text) {
		if _, text := splitMargin(line.text); startsMarker(text) {
			// An invisible word joiner keeps the text as it looks, and is no marker.
			line.text = strings.Replace(line.text, name, name[:1]+"\u2060"+name[1:], 1)
		}
		body = append(body, line.text)
	}
	if output.Fence == "markdown" {
		if bare := b.indented(body); b.holds(bare) {
			return bare
		}
	}
	fence := "```"
	for strings.Contains(output.Text, fence) {
		fence += "`"
	}
	return b.indented(append(append([]string{fence + language(output.Fence)}, body...), fence))
}

// indented sets blank lines around the body, without which some parsers take
// the closing marker for a part of it.
func (b Block) indented(body []string) string {
	blank := strings.TrimRight(b.margin, " \t") + b.lineEnd
	var text strings.Builder
	text.WriteString(blank)
	for _, line := range body {
		if line == "" {
			text.WriteString(blank)
		} else {
			text.WriteString(b.margin + line + b.lineEnd)
		}
	}
	return text.String() + blank
}

// holds reports whether bare Markdown leaves its block in order, which it does
// not with an open code fence, for one.
func (b Block) holds(content string) bool {
	const container = "- in which any indent is prose\n"
	blocks, err := scan(container + b.margin + "<!-- " + name + " x -->\n" + content + b.margin + "<!-- /" + name + " -->")
	return err == nil && len(blocks) == 1
}

// language keeps a plugin's word for its format from being more than a word.
func language(fence string) string {
	if fence == "" || strings.Trim(strings.ToLower(fence), "abcdefghijklmnopqrstuvwxyz0123456789+-_.#") != "" {
		return "text"
	}
	return fence
}
