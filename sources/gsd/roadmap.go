package gsd

import (
	"cmp"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/phrase"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// part is what a roadmap says of its current phases, or of those of one milestone
// that it has folded away.
type part struct {
	milestone string
	shipped   bool
	entries   []entry
	spans     []span
}

// entry is a phase's box, or its section.
type entry struct {
	number, title, milestone string
	file                     string
	line                     int
	ticked                   bool
	completed                sdk.Date
	section                  string
	// planBoxes counts the boxes of plans in the section.
	planBoxes sdk.Progress
	needs     []need
	unread    []sdk.Diagnostic
}

type need struct {
	phrase.Reference
	line int
}

// span is a range of phases that a line calls shipped.
type span struct {
	phrase.Reference
	file string
	line int
}

var grammar = phrase.Grammar{Reference: phrase.Number, Nouns: []string{"phase", "phases"}, Numeric: true}

type roadmapParser struct {
	file  string
	text  []byte
	parts []part
	// current is the index of the part that is being read.
	current int
	// milestone is that of the nearest heading above, which has milestoneLevel.
	milestone      string
	milestoneLevel int
	// open is the section that is being read, which starts at openAt.
	open              *entry
	openAt, openLevel int
	// inList says that the line above is a bare "Depends on:", or an item below one.
	inList bool
}

// parseRoadmap returns the current part first. In an archived roadmap all parts are shipped.
func parseRoadmap(file string, text []byte, archived string) []part {
	p := roadmapParser{file: file, text: text, parts: []part{{milestone: archived, shipped: archived != ""}}}
	for line := range textfile.MarkdownLines(text) {
		if !line.Fenced && !line.Comment {
			p.readLine(line)
		}
	}
	p.closeSection(len(text))
	return p.parts
}

func (p *roadmapParser) readLine(line textfile.MarkdownLine) {
	text := strings.TrimSpace(string(line.Content))
	level, heading := specdir.Heading(text)
	switch _, summary, _ := strings.Cut(text, "<summary>"); {
	case level > 0:
		p.readHeading(level, heading, line)
	case version(summary) != "":
		p.closeSection(line.Start)
		p.current = len(p.parts)
		p.parts = append(p.parts, part{milestone: version(summary), shipped: p.parts[0].shipped || saysShipped(summary)})
	case strings.HasPrefix(text, "</details>") && p.current > 0:
		p.closeSection(line.Start)
		p.current = 0
	case line.Item && len(text) > len("[x]") && text[0] == '[' && text[2] == ']':
		p.readBox(text, line.Number)
	case p.open != nil:
		p.readNeeds(text, line)
	}
	if at := strings.Index(text, "Phases "); at >= 0 && p.open == nil && saysShipped(text) {
		if found := grammar.All(text[at:]); len(found) > 0 && found[0].Last != "" {
			p.parts[p.current].spans = append(p.parts[p.current].spans, span{normalRange(found[0]), p.file, line.Number})
		}
	}
}

// readBox reads "[x] Phase 3: Name", and in that phase's section "[x] 03-01-PLAN.md".
func (p *roadmapParser) readBox(text string, line int) {
	ticked, label := text[1] == 'x' || text[1] == 'X', text[len("[x]"):]
	if box, isPhase := p.newEntry(label, line); isPhase {
		_, date, _ := strings.Cut(strings.ToLower(text), "completed ")
		box.ticked, box.completed, box.title = ticked, specdir.Date(date), boxTitle(box.title)
		p.parts[p.current].entries = append(p.parts[p.current].entries, box)
		return
	}
	phase, plan, _ := strings.Cut(strings.TrimLeft(label, " *`["), "-")
	if p.open != nil && normal(phase) == p.open.number && phrase.Number(plan) > 0 {
		p.open.planBoxes.Total++
		if ticked {
			p.open.planBoxes.Done++
		}
	}
}

func (p *roadmapParser) readHeading(level int, heading string, line textfile.MarkdownLine) {
	section, isPhase := p.newEntry(heading, line.Number)
	p.inList = false
	if isPhase || level <= p.openLevel {
		p.closeSection(line.Start)
	}
	switch {
	case isPhase:
		p.open, p.openAt, p.openLevel = &section, line.Start, level
	case p.open != nil:
	case version(heading) != "":
		p.milestone, p.milestoneLevel = version(heading), level
	case level <= p.milestoneLevel:
		p.milestone = ""
	}
}

func (p *roadmapParser) closeSection(end int) {
	if p.open != nil {
		p.open.section = string(p.text[p.openAt:end])
		p.parts[p.current].entries, p.open = append(p.parts[p.current].entries, *p.open), nil
	}
}

// newEntry reads "Phase 3: Name", after any emphasis or emoji.
func (p *roadmapParser) newEntry(text string, line int) (entry, bool) {
	text = strings.TrimLeftFunc(text, func(char rune) bool { return char > 'z' || strings.ContainsRune(" \t*_[", char) })
	if len(text) < len("Phase 1") || !strings.EqualFold(text[:len("Phase ")], "Phase ") {
		return entry{}, false
	}
	text = strings.TrimLeft(text[len("Phase "):], " ")
	length := phrase.Number(text)
	rest := strings.TrimLeft(text[length:], " *")
	if strings.HasPrefix(rest, "(") {
		_, rest, _ = strings.Cut(rest, ")")
	}
	title := strings.TrimLeft(rest, " :：-–—")
	if length == 0 || len(title) == len(rest) || strings.HasPrefix(text[length:], "-") {
		return entry{}, false
	}
	return entry{
		number: normal(text[:length]), title: strings.TrimSpace(strings.Replace(title, "(INSERTED)", "", 1)),
		milestone: cmp.Or(p.parts[p.current].milestone, p.milestone), file: p.file, line: line,
	}, true
}

// boxTitle drops the goal and the count of plans that follow a title in the list.
func boxTitle(text string) string {
	text = strings.TrimLeft(text, "* ")
	for _, end := range [...]string{"**", " - ", " -- ", " — ", " ("} {
		text, _, _ = strings.Cut(text, end)
	}
	return text
}

// version finds a word such as "v1.2".
func version(text string) string {
	for word := range strings.FieldsFuncSeq(text, func(char rune) bool { return strings.ContainsRune(" *(>[", char) }) {
		if length := phrase.Number(word[1:]); word[0] == 'v' && length > 0 {
			return word[:1+length]
		}
	}
	return ""
}

func saysShipped(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "shipped") || strings.Contains(text, "✅")
}

func normalRange(reference phrase.Reference) phrase.Reference {
	return phrase.Reference{First: normal(reference.First), Last: normal(reference.Last)}
}
