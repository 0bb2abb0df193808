package inject

import (
	"iter"
	"strings"
)

// line is one line of a document, without its end.
type line struct {
	text, end string
	number    int
	// start and next are the offsets of this line and of the one after it.
	start, next int
}

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for start, number := 0, 1; start < len(text); number++ {
			current := line{text: text[start:], number: number, start: start}
			if length := strings.IndexAny(current.text, "\r\n"); length >= 0 {
				current.text, current.end = text[start:start+length], text[start+length:start+length+1]
				if strings.HasPrefix(text[start+length:], "\r\n") {
					current.end = "\r\n"
				}
			}
			start += len(current.text) + len(current.end)
			if current.next = start; !yield(current) {
				return
			}
		}
	}
}

// scanner follows as much of Markdown as it takes to tell code from prose.
type scanner struct {
	blocks []Block
	// open is the block whose closing marker is due.
	open  *Block
	fence *fence
	// inContainer says that an indented line belongs to a list item or the like,
	// and is no indented code.
	inContainer bool
}

// fence is an open code fence.
type fence struct {
	mark           string
	quotes, column int
	// nested fences may be closed only near their own column, others only near the edge.
	nested bool
}

const codeIndent = 4

func scan(text string) ([]Block, error) {
	var s scanner
	for current := range lines(text) {
		if current.number == 1 {
			current.text = strings.TrimPrefix(current.text, "\ufeff")
		}
		if err := s.take(current); err != nil {
			return nil, err
		}
	}
	if s.open != nil {
		return nil, errorAt(s.open.Line, "this marker is never closed; add <!-- /%[1]s -->, or {/* /%[1]s */} in MDX", name)
	}
	return s.blocks, nil
}

func (s *scanner) take(current line) error {
	margin, text := splitMargin(current.text)
	quotes := strings.Count(margin, ">")
	if s.fence != nil && quotes < s.fence.quotes {
		s.fence = nil // It ended with its quotation.
	}
	switch {
	case s.fence != nil && s.open != nil && startsMarker(text):
		// Output never holds a marker, so to go on could swallow the author's text.
		return errorAt(s.open.Line, "this marker is not closed before the code fence that holds line %d", current.number)
	case s.fence != nil:
		if s.fence.closedBy(margin, text) {
			s.fence = nil
		}
		return nil
	case text == "":
		return nil
	}
	indent := indentOf(margin)
	// MDX has no indented code.
	if indent >= codeIndent && !s.inContainer && s.open == nil && (text[0] != '{' || !startsMarker(text)) {
		return nil
	}
	if startsMarker(text) {
		s.inContainer = s.inContainer && indent > 0
		return s.takeMarker(current, margin, text)
	}
	content := afterBullets(text)
	if s.open == nil {
		s.inContainer = content != text || opensContainer(text) || s.inContainer && indent > 0
	}
	if mark := fenceMark(content); mark != "" && (mark[0] == '~' || !strings.Contains(content[len(mark):], "`")) {
		s.fence = &fence{mark: mark, quotes: quotes, column: indent + len(text) - len(content), nested: s.inContainer || s.open != nil || content != text}
	} else if hasInlineMarker(text) {
		return errorAt(current.number, "a marker must stand on a line of its own")
	}
	return nil
}

func (s *scanner) takeMarker(current line, margin, text string) error {
	found, err := parseMarker(text)
	switch {
	case err != nil:
		return &Error{Line: current.number, Cause: err}
	case found.closes && s.open == nil:
		return errorAt(current.number, "this closing marker has no opening one")
	case found.closes:
		s.open.end = current.start
		s.blocks, s.open = append(s.blocks, *s.open), nil
	case s.open != nil:
		return errorAt(s.open.Line, "this marker is not closed before the next one, on line %d", current.number)
	default:
		s.open = &Block{Line: current.number, Args: found.args, start: current.next, margin: margin, lineEnd: current.end}
	}
	return nil
}

func (f *fence) closedBy(margin, text string) bool {
	limit := codeIndent
	if f.nested {
		limit += f.column
	}
	mark := fenceMark(text)
	return strings.HasPrefix(mark, f.mark) && strings.TrimSpace(text[len(mark):]) == "" &&
		strings.Count(margin, ">") == f.quotes && indentOf(margin) < limit
}

// splitMargin splits off a line's indent and quotation marks.
func splitMargin(text string) (margin, rest string) {
	rest = strings.TrimLeft(text, " \t>")
	return text[:len(text)-len(rest)], rest
}

// indentOf counts the columns after a margin's last quotation mark.
func indentOf(margin string) int {
	if at := strings.LastIndexByte(margin, '>'); at >= 0 {
		margin = strings.TrimPrefix(margin[at+1:], " ")
	}
	return len(margin) + (codeIndent-1)*strings.Count(margin, "\t")
}

// afterBullets returns the content of a list item, or else the text.
func afterBullets(text string) string {
	for {
		rest, bullets := strings.TrimLeft(text, "0123456789"), ".)"
		if len(rest) == len(text) {
			bullets = "-+*"
		}
		if len(rest) < 2 || !strings.Contains(bullets, rest[:1]) || rest[1] != ' ' && rest[1] != '\t' {
			return text
		}
		text = strings.TrimLeft(rest[1:], " \t")
	}
}

// opensContainer knows MkDocs' admonitions and tabs, definitions, and elements.
func opensContainer(text string) bool {
	for _, opener := range [...]string{"!!! ", "???", `=== "`, ": "} {
		if strings.HasPrefix(text, opener) {
			return true
		}
	}
	return len(text) > 1 && text[0] == '<' && text[1] >= 'A' && text[1] <= 'Z'
}

// fenceMark returns the three or more backticks or tildes that lead a text.
func fenceMark(text string) string {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	return text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
}

// hasInlineMarker reports whether a marker stands amid prose, and not in a code
// span. A line with an unpaired backtick passes, as a span may go on past it.
func hasInlineMarker(text string) bool {
	if !strings.Contains(text, name) {
		return false
	}
	found, span := false, 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '`':
			run := len(text[i:]) - len(strings.TrimLeft(text[i:], "`"))
			if i += run - 1; span == 0 {
				span = run
			} else if span == run {
				span = 0
			}
		case span > 0:
		case text[i] == '\\':
			i++
		case startsMarker(text[i:]):
			found = true
		}
	}
	return found && span == 0
}
