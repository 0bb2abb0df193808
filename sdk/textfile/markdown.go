package textfile

import (
	"bytes"
	"iter"
	"slices"
)

// MarkdownLine is a line of Markdown, and what CommonMark makes of it.
type MarkdownLine struct {
	// Number counts from 1. Text has no line end.
	Number int
	Text   []byte
	// Start and Next are the offsets of this line and of the one after it.
	Start, Next int
	// Content is Text after its indent, quotation marks and bullets.
	Content []byte
	// Item says that the line starts a list item.
	Item bool
	// Fenced says that the line is a code fence, or lies within one.
	Fenced bool
	// Comment says that the line belongs to an HTML comment that starts a line.
	Comment bool
	// Closes says that the line ends a code fence or a comment.
	Closes bool
	// Heading is the level of a heading such as "## Design", or 0. One in a quotation, or after a bullet, is no heading of the document.
	Heading int
}

// Hidden reports whether the line is code or a comment, and so says nothing about the work.
func (l MarkdownLine) Hidden() bool { return l.Fenced || l.Comment }

// Title returns the words of a heading, or "" for any other line.
func (l MarkdownLine) Title() string {
	if l.Heading == 0 {
		return ""
	}
	title := bytes.TrimSpace(l.Content[l.Heading:])
	// A heading may also end with hashes, as in "# Title #".
	if open := bytes.TrimRight(title, "#"); bytes.HasSuffix(open, []byte(" ")) {
		title = bytes.TrimSpace(open)
	}
	return WithoutComments(string(title))
}

// Prose yields the lines of Markdown that are outside code fences, each with its
// number from 1 and without its line end.
func Prose(markdown []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for line := range MarkdownLines(markdown) {
			if !line.Fenced && !yield(line.Number, line.Text) {
				return
			}
		}
	}
}

// MarkdownLines yields every line. It departs from CommonMark in two ways: a fence
// may be indented by any amount, as in MkDocs and MDX, and a tag hides no fence.
func MarkdownLines(markdown []byte) iter.Seq[MarkdownLine] {
	return func(yield func(MarkdownLine) bool) {
		var state blocks
		feed := -1
		carriage := -1
		// The next of each kind of line end is remembered, so that its absence costs one search.
		seek := func(known, start int, end byte) int {
			if known >= start {
				return known
			} else if at := bytes.IndexByte(markdown[start:], end); at >= 0 {
				return start + at
			}
			return len(markdown)
		}
		for line := (MarkdownLine{}); line.Next < len(markdown); {
			start := line.Next
			feed = seek(feed, start, '\n')
			carriage = seek(carriage, start, '\r')
			end := min(feed, carriage)
			line = MarkdownLine{Number: line.Number + 1, Text: markdown[start:end], Start: start, Next: min(end+1, len(markdown))}
			if carriage+1 == feed {
				line.Next = min(feed+1, len(markdown))
			}
			state.take(&line)
			if !yield(line) {
				return
			}
		}
	}
}

const (
	// codeIndent is the indent from which a line starts no block.
	codeIndent = 4
	// quotation stands for a block quote among the widths of list items.
	quotation = 0
	// maxContainers keeps the cost of a blank line bounded.
	maxContainers = 100
)

// blocks is what is open after the lines so far.
type blocks struct {
	// containers holds the indent that each list item needs, or quotation.
	containers []int
	// emptyItem says that the last container is a list item with nothing in it yet.
	emptyItem          bool
	paragraph, comment bool
	fence              []byte
	fenceIndent        int
}

func (b *blocks) take(line *MarkdownLine) {
	at := cursor{rest: line.Text}
	if line.Start == 0 {
		at.rest = bytes.TrimPrefix(at.rest, []byte("\ufeff"))
	}
	at.advance(0)
	continued := b.continued(&at)
	inside := continued == len(b.containers)
	b.emptyItem = false
	line.Content = at.rest
	switch {
	case inside && b.fence != nil && (b.fenceIndent < codeIndent || at.indent() >= codeIndent || len(at.rest) == 0):
		line.Fenced = true
		if line.Closes = b.closesFence(at); line.Closes {
			b.fence = nil
		}
		return
	case inside && b.comment:
		line.Comment = true
		line.Closes = bytes.Contains(at.rest, []byte("-->"))
		b.comment = !line.Closes
		return
	}
	opened := b.open(&at, continued, line)
	line.Content = at.rest
	isText := b.leaf(at, line, inside && !opened && b.paragraph)
	// A paragraph goes on even where its containers do not.
	if !opened && (!isText || !b.paragraph) {
		b.containers = b.containers[:continued]
	}
	b.paragraph = isText && (at.indent() < codeIndent || b.paragraph && !opened)
}

// continued steps over the containers that go on in this line, and counts them.
func (b *blocks) continued(at *cursor) int {
	for index, width := range b.containers {
		switch {
		case width == quotation:
			if !at.takeQuotation() {
				return index
			}
		case len(at.rest) == 0:
			if b.emptyItem && index == len(b.containers)-1 {
				return index
			}
		case at.indent() < width:
			return index
		default:
			at.margin += width
		}
		at.depth++
	}
	return len(b.containers)
}

// open steps over the containers that start in this line.
func (b *blocks) open(at *cursor, continued int, line *MarkdownLine) (opened bool) {
	interrupts := b.paragraph && continued == len(b.containers)
	for depth := continued; depth < maxContainers; depth++ {
		width := quotation
		if !at.takeQuotation() {
			if width = at.takeBullet(interrupts && !opened); width == 0 {
				break
			}
			line.Item = true
		}
		b.containers = append(b.containers[:depth], width)
		at.depth++
		opened = true
		b.emptyItem = width != quotation && len(at.rest) == 0
	}
	return opened
}

// leaf starts a fence, a comment or a heading, or reports that the line may be a paragraph's.
func (b *blocks) leaf(at cursor, line *MarkdownLine, belowParagraph bool) (isText bool) {
	b.fence = nil
	b.comment = false
	if len(at.rest) == 0 {
		return false
	}
	first := at.rest[0]
	run := runOf(at.rest)
	switch after := at.rest[run:]; {
	case run >= 3 && (first == '~' || first == '`' && bytes.IndexByte(after, '`') < 0):
		b.fence = at.rest[:run]
		b.fenceIndent = at.indent()
		line.Fenced = true
	case at.indent() >= codeIndent:
		return true
	case bytes.HasPrefix(at.rest, []byte("<!--")):
		line.Comment = true
		line.Closes = bytes.Contains(at.rest, []byte("-->"))
		b.comment = !line.Closes
	case first == '#' && run <= 6 && (len(after) == 0 || isSpace(after[0])):
		if !line.Item && !slices.Contains(b.containers[:at.depth], quotation) {
			line.Heading = run
		}
	case belowParagraph && (first == '=' || first == '-') && isBlank(after):
	default:
		return !isThematicBreak(at.rest)
	}
	return false
}

func (b *blocks) closesFence(at cursor) bool {
	limit := codeIndent
	if b.fenceIndent >= codeIndent {
		limit += b.fenceIndent
	}
	return at.indent() < limit && bytes.HasPrefix(at.rest, b.fence) && isBlank(at.rest[runOf(at.rest):])
}

// cursor is a place in a line, at a character that is no space.
type cursor struct {
	rest []byte
	// column is that of rest, and margin is where the innermost container's content starts.
	column, margin int
	// depth counts the containers that were stepped over.
	depth int
}

func (c *cursor) indent() int { return c.column - c.margin }

// advance steps over some characters, and the space after them.
func (c *cursor) advance(count int) {
	c.column += count
	for c.rest = c.rest[count:]; len(c.rest) > 0 && isSpace(c.rest[0]); c.rest = c.rest[1:] {
		c.column++
		if c.rest[0] == '\t' {
			c.column = (c.column + 3) &^ 3
		}
	}
}

func (c *cursor) takeQuotation() bool {
	if len(c.rest) == 0 || c.rest[0] != '>' || c.indent() >= codeIndent {
		return false
	}
	after := c.column + 1
	c.advance(1)
	c.margin = min(after+1, c.column)
	return true
}

// takeBullet returns the indent that the item's further lines need, or 0 for no item.
func (c *cursor) takeBullet(interrupts bool) (width int) {
	digits := 0
	for digits < min(len(c.rest), 9) && c.rest[digits]-'0' <= 9 {
		digits++
	}
	if digits == len(c.rest) || c.indent() >= codeIndent {
		return 0
	}
	mark := c.rest[digits]
	after := c.rest[digits+1:]
	switch {
	case digits == 0 && mark != '-' && mark != '+' && mark != '*', digits > 0 && mark != '.' && mark != ')':
		return 0
	case len(after) > 0 && !isSpace(after[0]), isThematicBreak(c.rest):
		return 0
	case interrupts && (isBlank(after) || digits > 0 && string(bytes.TrimLeft(c.rest[:digits], "0")) != "1"):
		return 0
	}
	before := c.margin
	end := c.column + digits + 1
	c.advance(digits + 1)
	c.margin = c.column
	if len(c.rest) == 0 || c.column-end > codeIndent {
		c.margin = end + 1
	}
	return c.margin - before
}

func isThematicBreak(text []byte) bool {
	count := 0
	for _, char := range text {
		if char == text[0] && (char == '-' || char == '*' || char == '_') {
			count++
		} else if !isSpace(char) {
			return false
		}
	}
	return count >= 3
}

// runOf counts how often a text's first byte stands at its start.
func runOf(text []byte) (length int) {
	for length < len(text) && text[length] == text[0] {
		length++
	}
	return length
}

func isSpace(char byte) bool   { return char == ' ' || char == '\t' }
func isBlank(text []byte) bool { return len(bytes.TrimLeft(text, " \t")) == 0 }
