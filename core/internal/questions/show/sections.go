package show

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// priority says how much some text helps to start on the work. The lowest is kept first.
type priority uint8

const (
	// criteria say when the work is done. Unticked boxes are among them.
	criteria priority = iota
	summary
	requirements
	detail
	background
)

// headingWords gives a section its priority by its heading. The first match wins.
var headingWords = []struct {
	priority priority
	words    []string
}{
	{criteria, []string{"acceptance", "criteria", "definition of done", "done when", "must have", "must-have"}},
	{background, []string{
		"background", "history", "changelog", "change log", "alternative", "reference", "research", "appendix", "rationale", "prior art", "notes",
		"comments", "evidence", "glossary", "clarification", "future", "copyright", "see also", "related", "quick commands", "traceability",
	}},
	{requirements, []string{"requirement", "scenario", "user stor", "scope", "non-goal", "boundaries", "constraint", "test strategy"}},
	{summary, []string{
		"overview", "summary", "description", "goal", "problem", "why", "what changes", "objective", "purpose", "introduction", "abstract",
	}},
}

// priorityOf returns what a heading says of its section, or else the priority of the section above.
func priorityOf(title string, above priority) priority {
	title = strings.ToLower(title)
	for _, kind := range headingWords {
		if slices.ContainsFunc(kind.words, func(word string) bool { return strings.Contains(title, word) }) {
			// An overview of a design, or of one requirement, sums up only that.
			if kind.priority != summary || above == detail || above == requirements && title == "introduction" {
				return kind.priority
			}
		}
	}
	return above
}

// divide cuts a body into sections and blocks, which together are all of it.
func divide(origin *core.Part, body []sdk.Passage) *text {
	divided := &text{origin: origin}
	for i, passage := range body {
		isSide := passage.File != body[0].File && priorityOf(passage.Title, detail) > requirements
		reader := divider{text: divided, passage: passage, isSide: isSide}
		reader.read(i+1 < len(body))
	}
	// A heading with nothing below it is kept as any text is.
	for i, one := range divided.sections {
		if isLeaf := i+1 == len(divided.sections) || divided.sections[i+1].parent != one; isLeaf && !one.hasText() {
			one.blocks = []block{{line: one.line, priority: background}}
		}
	}
	divided.ensureSummary()
	return divided
}

// ensureSummary lets the first prose stand in, in a text that has no heading for it.
func (t *text) ensureSummary() {
	if slices.ContainsFunc(t.sections, func(one *section) bool { return one.priority == summary && one.hasText() }) {
		return
	}
	const enough = 600
	size := 0
	for _, one := range t.sections {
		for i := range one.blocks {
			if next := &one.blocks[i]; size < enough && next.priority == detail {
				next.priority = summary
				size += len(next.text)
			}
		}
	}
}

type divider struct {
	*text
	passage sdk.Passage
	// isSide says that the passage is a further file, such as a design, whose headings do not speak of the work as a whole.
	isSide  bool
	source  string
	current *section
	// start is the offset of the last block or heading, and inHeading says which it is.
	start     int
	inHeading bool
}

func (d *divider) read(hasNext bool) {
	const longestBlock = 600
	d.source = strings.TrimRight(d.passage.Text, "\r\n") + "\n"
	if hasNext {
		d.source += "\n"
	}
	d.current = &section{title: d.passage.Title, priority: priorityOf(d.passage.Title, detail), file: d.passage.File, line: d.passage.Line}
	if d.passage.Title != "" && !strings.HasPrefix(strings.TrimSpace(d.source), "# ") {
		d.current.heading = "## " + d.passage.Title + "\n\n"
	}
	d.sections = append(d.sections, d.current)
	var previous textfile.MarkdownLine
	for line := range textfile.MarkdownLines([]byte(d.source)) {
		isBlank := len(bytes.TrimSpace(line.Text)) == 0
		switch {
		case line.Heading > 0:
			d.openSection(line)
		case isBlank && line.Number > 1, line.Fenced && previous.Fenced, line.Comment && previous.Comment:
		case line.Number > 1 && isShortComment(line): // Cutting it would save less than saying so costs.
		case line.Number == 1 || d.inHeading || line.Item && len(line.Text)-len(line.Content) <= len("10. "),
			len(previous.Text) == 0 && line.Text[0] != ' ' && line.Text[0] != '\t', line.Start-d.start > longestBlock && !previous.Fenced:
			d.openBlock(line)
		}
		if box, isBox := line.Box(); isBox && box.Open() && !d.inHeading {
			if last := &d.current.blocks[len(d.current.blocks)-1]; d.isSide {
				last.priority = requirements
			} else {
				last.priority = criteria
			}
		}
		previous = line
	}
	d.close(len(d.source))
}

func isShortComment(line textfile.MarkdownLine) bool {
	const longest = 100
	return line.Comment && len(line.Text) <= longest && bytes.Contains(line.Text, []byte("-->"))
}

func (d *divider) openSection(line textfile.MarkdownLine) {
	level := line.Heading
	d.close(line.Start)
	parent := d.current
	for parent.parent != nil && parent.level >= level {
		parent = parent.parent
	}
	title := strings.Trim(line.Title(), "#* \t")
	d.current = &section{
		title: title, parent: parent, level: level, priority: parent.priority, file: d.passage.File, line: view.LineOf(d.passage, line),
	}
	if level > 1 || line.Number > 2 { // The words of a document's title say nothing of its priority.
		d.current.priority = priorityOf(title, parent.priority)
	}
	if d.isSide || d.current.priority == summary && parent.level > 1 && parent.priority != summary {
		d.current.priority = max(d.current.priority, detail)
	}
	d.sections = append(d.sections, d.current)
	d.inHeading = true
}

func (d *divider) openBlock(line textfile.MarkdownLine) {
	d.close(line.Start)
	opened := block{line: view.LineOf(d.passage, line), priority: d.current.priority}
	switch box, _ := line.Box(); {
	case line.Comment && !isShortComment(line):
		opened.priority = background
	case box.Done() && opened.priority == criteria:
		opened.priority = requirements
	}
	d.current.blocks = append(d.current.blocks, opened)
	d.inHeading = false
}

// close ends the heading or the block that is open.
func (d *divider) close(end int) {
	written := d.source[d.start:end]
	switch blocks := d.current.blocks; {
	case written == "":
	case d.inHeading:
		d.current.heading = written
	default:
		d.current.blocks = slices.Replace(blocks, len(blocks)-1, len(blocks), splitLong(blocks[len(blocks)-1], written)...)
	}
	d.start = end
}

// splitLong divides a very long line, so that its start can be kept.
func splitLong(like block, written string) (blocks []block) {
	const longest = 1200
	for len(written) > longest && !strings.Contains(written[:longest], "\n") {
		end := strings.LastIndex(written[:longest], ". ") + len(". ")
		if end < longest/4 {
			for end = longest; end > longest-utf8.UTFMax && !utf8.RuneStart(written[end]); {
				end--
			}
		}
		like.text = written[:end]
		written = written[end:]
		blocks = append(blocks, like)
	}
	like.text = written
	return append(blocks, like)
}
