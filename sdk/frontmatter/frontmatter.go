// Package frontmatter reads the YAML block at the top of a Markdown file. Every
// scalar stays text, so 010 is never octal, and each has its line.
package frontmatter

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// ErrUnclosed marks the error for a block that has no closing line. With only
// the head of a file, it means that more must be read.
var ErrUnclosed = errors.New("unclosed frontmatter")

// Document is a file's top-level frontmatter fields. The zero value is ready
// for [Document.Parse].
type Document struct {
	// Found says whether the file has a frontmatter block.
	Found  bool
	Fields []Field
	// Body is the text after the block, and BodyLine the number of its first line.
	Body     []byte
	BodyLine int

	// block is the YAML as written, which starts at firstLine.
	block     string
	firstLine int
}

// Field is one key with its value.
type Field struct {
	Key   string
	Line  int
	Shape Shape
	// Values holds one scalar, or the items of a list that are not null.
	Values []Scalar
}

// Shape is the form of a field's value.
type Shape uint8

// The shapes of a value.
const (
	// ShapeNull is an absent, empty or null value.
	ShapeNull Shape = iota
	ShapeScalar
	// ShapeList is a list of scalars.
	ShapeList
	// ShapeNested is a mapping, or a list that holds more than scalars.
	ShapeNested
)

// Scalar is a value as written, without its quotes.
type Scalar struct {
	Text string
	Line int
}

// Get returns the field with this key, in any letter case, or the zero Field.
func (d *Document) Get(key string) Field {
	for _, field := range d.Fields {
		if strings.EqualFold(field.Key, key) {
			return field
		}
	}
	return Field{}
}

// Text returns a scalar field's text without space around it, or "".
func (f Field) Text() string {
	if f.Shape != ShapeScalar {
		return ""
	}
	return strings.TrimSpace(f.Values[0].Text)
}

// Parse reads text that has been through [textfile.Decode]. It reuses the space
// of the document's earlier slices; strings stay valid. An error suits
// [textfile.Problem], and leaves Body set if the block's end was found.
func (d *Document) Parse(text []byte, limits sdk.Limits) error {
	*d = Document{Fields: d.Fields[:0], Body: text, BodyLine: 1}
	block, firstLine, err := d.split(text, limits)
	if err != nil || !d.Found {
		return err
	}
	return d.parseBlock(block, firstLine, limits)
}

// ParseYAML is [Document.Parse] for a file that is all YAML, such as a config.
func (d *Document) ParseYAML(text []byte, limits sdk.Limits) error {
	*d = Document{Found: true, Fields: d.Fields[:0]}
	if len(text) > limits.Of(sdk.LimitFrontmatterBytes) {
		return limits.Exceeded(sdk.LimitFrontmatterBytes)
	}
	return d.parseBlock(text, 1, limits)
}

func (d *Document) parseBlock(block []byte, firstLine int, limits sdk.Limits) error {
	d.block = string(block)
	d.firstLine = firstLine
	if !d.parseSimple(d.block, firstLine) {
		d.Fields = d.Fields[:0]
		if conflict, ok := errors.AsType[*textfile.SyntaxError](textfile.Conflict(block)); ok {
			conflict.Line += firstLine - 1
			return conflict
		}
		if err := d.parseWithLibrary(block, firstLine, limits); err != nil {
			return err
		}
	}
	return d.repeatedKey()
}

// split finds the block between two "---" lines, and the number of its first line.
func (d *Document) split(text []byte, limits sdk.Limits) (block []byte, firstLine int, err error) {
	offset := 0
	number := 0
	start := 0
	for line := range bytes.Lines(text) {
		number++
		offset += len(line)
		switch {
		case d.Found && isDelimiter(line):
			d.Body = text[offset:]
			d.BodyLine = number + 1
			return text[start : offset-len(line)], firstLine, nil
		case d.Found:
			if offset-start > limits.Of(sdk.LimitFrontmatterBytes) {
				d.Body = nil
				return nil, 0, limits.Exceeded(sdk.LimitFrontmatterBytes)
			}
		case string(bytes.TrimSpace(line)) == "---":
			d.Found = true
			start = offset
			firstLine = number + 1
		case bytes.HasPrefix(line, []byte("<<<<<<<")):
			return nil, 0, textfile.Conflict(text)
		case len(bytes.TrimSpace(line)) > 0:
			return nil, 0, nil
		}
	}
	if !d.Found {
		return nil, 0, nil
	}
	cause := &textfile.SyntaxError{Line: firstLine - 1, Cause: `the frontmatter that starts here has no closing "---" line`}
	return nil, 0, fmt.Errorf("%w: %w", ErrUnclosed, cause)
}

func isDelimiter(line []byte) bool {
	return len(line) >= 3 && (string(line[:3]) == "---" || string(line[:3]) == "...") && len(bytes.TrimSpace(line[3:])) == 0
}

func (d *Document) repeatedKey() error {
	seen := map[string]bool{}
	for _, field := range d.Fields {
		key := strings.ToLower(field.Key)
		if seen[key] {
			return &textfile.SyntaxError{Line: field.Line, Cause: fmt.Sprintf("the key %q is repeated", field.Key)}
		}
		seen[key] = true
	}
	return nil
}
