package inject

import (
	"iter"
	"strings"

	"github.com/spectool/spectool/sdk/textfile"
)

// line is one line of a document. Its text has no line end.
type line struct {
	textfile.MarkdownLine
	text, end string
}

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for current := range textfile.MarkdownLines([]byte(text)) {
			end := current.Start + len(current.Text)
			if !yield(line{current, text[current.Start:end], text[end:current.Next]}) {
				return
			}
		}
	}
}

// scanner finds the markers that stand outside code.
type scanner struct {
	blocks []Block
	// open is the block whose closing marker is due.
	open *Block
	// inContainer says that an indented line belongs to a list item or the like,
	// and is no indented code.
	inContainer bool
}

const codeIndent = 4

func scan(text string) ([]Block, error) {
	var s scanner
	for current := range lines(text) {
		if current.Number == 1 {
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
	indent := indentOf(margin)
	switch {
	case current.Fenced && s.open != nil && startsMarker(text):
		// Output never holds a marker, so to go on could swallow the author's text.
		return errorAt(s.open.Line, "this marker is not closed before the code fence that holds line %d", current.Number)
	case text == "":
		return nil
	case indent >= codeIndent && !s.inContainer && s.open == nil && (text[0] != '{' || !startsMarker(text)):
		return nil // MDX has no indented code.
	}
	if s.open == nil || startsMarker(text) {
		s.inContainer = current.Item || !current.Fenced && opensContainer(text) || s.inContainer && indent > 0
	}
	switch {
	case current.Fenced:
	case startsMarker(text):
		return s.takeMarker(current, margin, text)
	case hasInlineMarker(text):
		return errorAt(current.Number, "a marker must stand on a line of its own")
	}
	return nil
}

func (s *scanner) takeMarker(current line, margin, text string) error {
	found, err := parseMarker(text)
	switch {
	case err != nil:
		return &Error{Line: current.Number, Cause: err}
	case found.closes && s.open == nil:
		return errorAt(current.Number, "this closing marker has no opening one")
	case found.closes:
		s.open.end = current.Start
		s.blocks = append(s.blocks, *s.open)
		s.open = nil
	case s.open != nil:
		return errorAt(s.open.Line, "this marker is not closed before the next one, on line %d", current.Number)
	default:
		s.open = &Block{Line: current.Number, Args: found.args, start: current.Next, margin: margin, lineEnd: current.end}
	}
	return nil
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

// opensContainer knows MkDocs' admonitions and tabs, definitions, and elements.
func opensContainer(text string) bool {
	for _, opener := range [...]string{"!!! ", "???", `=== "`, ": "} {
		if strings.HasPrefix(text, opener) {
			return true
		}
	}
	return len(text) > 1 && text[0] == '<' && text[1] >= 'A' && text[1] <= 'Z'
}

// hasInlineMarker reports whether a marker stands amid prose, and not in a code
// span. A line with an unpaired backtick passes, as a span may go on past it.
func hasInlineMarker(text string) bool {
	if !strings.Contains(text, name) {
		return false
	}
	text = textfile.OutsideCode(text)
	for at := range text {
		if startsMarker(text[at:]) {
			return !strings.Contains(text, "`")
		}
	}
	return false
}
