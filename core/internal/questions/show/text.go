package show

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk/safetext"
)

// gapMark stands where text was cut.
const gapMark = "[…]"

// text is a body in pieces, some of which are kept.
type text struct {
	origin   *core.Part
	sections []*section
	// name is what the list of cuts calls it, and field is its place in the document.
	name  string
	field *string
}

// section is a heading and the blocks up to the next.
type section struct {
	// heading is as written, with its line end, and title is its words.
	heading, title string
	parent         *section
	level          int
	priority       priority
	file           string
	line           int
	blocks         []block
	kept           bool
}

// block is a paragraph, a list item or a fence, with the blank lines after it.
type block struct {
	text     string
	line     int
	priority priority
	kept     bool
}

func (t *text) reset() {
	for _, one := range t.sections {
		one.kept = false
		for i := range one.blocks {
			one.blocks[i].kept = false
		}
	}
}

// portion is the blocks of one priority.
type portion struct {
	*text
	priority priority
}

// take keeps blocks in reading order. Once a section has been cut short, later ones are kept whole or not at all.
func (p portion) take(room int) (took int) {
	cutShort := false
	for _, one := range p.sections {
		if cutShort && took+one.cost(p.priority) > room {
			continue
		}
		for i := range one.blocks {
			next := &one.blocks[i]
			if next.kept || next.priority != p.priority {
				continue
			}
			cost := one.headingCost() + len(next.text)
			if took+cost > room {
				cutShort = cutShort || one.kept
				break
			}
			took += cost
			next.kept = true
			for above := one; above != nil; above = above.parent {
				above.kept = true
			}
		}
	}
	return took
}

// headingCost is that of the headings which a block of this section would bring with it.
func (s *section) headingCost() (cost int) {
	for ; s != nil && !s.kept; s = s.parent {
		cost += len(s.heading)
	}
	return cost
}

func (s *section) cost(of priority) int {
	cost := s.headingCost()
	for _, one := range s.blocks {
		if !one.kept && one.priority == of {
			cost += len(one.text)
		}
	}
	return cost
}

// gap is what was cut from one file.
type gap struct {
	file   string
	line   int
	titles []string
}

func (t *text) write(cuts *[]cutRow) {
	var kept strings.Builder
	var gaps []gap
	inGap := false
	for _, one := range t.sections {
		if one.kept {
			kept.WriteString(one.heading)
			inGap = inGap && one.heading == ""
		}
		named := false
		for _, next := range one.blocks {
			if next.kept {
				kept.WriteString(next.text)
			} else if !named {
				gaps = one.noteGap(gaps, next.line)
				named = true
			}
			if !next.kept && !inGap && kept.Len() > 0 {
				kept.WriteString(markAfter(kept.String()))
			}
			inGap = !next.kept
		}
	}
	*t.field = strings.TrimRight(kept.String(), "\r\n")
	t.nameGaps(cuts, gaps)
}

// markAfter returns the mark as a paragraph of its own.
func markAfter(text string) string {
	ends := len(text) - len(strings.TrimRight(text, "\n"))
	return strings.Repeat("\n", max(2-ends, 0)) + gapMark + "\n\n"
}

func (s *section) noteGap(gaps []gap, line int) []gap {
	title := safetext.Truncate(s.title, 40)
	switch {
	case !s.kept && s.parent != nil && !s.parent.kept && s.parent.level > 1 && s.parent.hasText():
		return gaps // Its parent's name stands for it.
	case title == "" || s.level == 1:
		title = "the opening"
	}
	if !s.kept {
		line = s.line
	} else if slices.ContainsFunc(s.blocks, func(one block) bool { return one.kept }) {
		title = "part of " + title
	}
	if len(gaps) == 0 || gaps[len(gaps)-1].file != s.file {
		gaps = append(gaps, gap{file: s.file, line: line})
	}
	last := &gaps[len(gaps)-1]
	last.titles = append(last.titles, title)
	return gaps
}

func (s *section) hasText() bool { return len(s.blocks) > 0 }

func (t *text) nameGaps(cuts *[]cutRow, gaps []gap) {
	const (
		maxFiles  = 4
		maxTitles = 4
	)
	for i, one := range gaps {
		what := report.Some(one.titles, maxTitles)
		if i == maxFiles-1 && len(gaps) > maxFiles {
			what += "; and text in " + report.Count(len(gaps)-maxFiles, "more file")
		} else if i >= maxFiles {
			break
		}
		*cuts = append(*cuts, cutRow{What: t.name + ": " + what, Where: report.Place(t.origin.Path(one.file), one.line)})
	}
}
