package gsd

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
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
	// written is the number of a phase that is written after its milestone, as in "1-02".
	written string
	// retired says that the phase is struck through.
	retired   bool
	ticked    bool
	completed sdk.Date
	section   string
	// planBoxes counts the boxes of plans in the section.
	planBoxes sdk.Progress
	// tickedPlans holds the keys of those that are ticked.
	tickedPlans []string
	needs       []need
	unread      []sdk.Diagnostic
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
		if !line.Hidden() {
			p.readLine(line)
		}
	}
	p.closeSection(len(text))
	return p.parts
}

func (p *roadmapParser) readLine(line textfile.MarkdownLine) {
	text := strings.TrimSpace(string(line.Content))
	box, isBox := line.Box()
	switch _, summary, _ := strings.Cut(text, "<summary>"); {
	case line.Heading > 0:
		p.readHeading(line)
	case version(summary) != "":
		p.closeSection(line.Start)
		p.current = len(p.parts)
		p.parts = append(p.parts, part{milestone: version(summary), shipped: p.parts[0].shipped || saysShipped(summary)})
	case strings.HasPrefix(text, "</details>") && p.current > 0:
		p.closeSection(line.Start)
		p.current = 0
	case isBox:
		p.readBox(box, line.Number)
	case p.open != nil:
		p.readNeeds(text, line)
	}
	if at := strings.Index(text, "Phases "); at >= 0 && p.open == nil && saysShipped(text) {
		if found := grammar.All(text[at:]); len(found) > 0 && found[0].Last != "" {
			p.parts[p.current].spans = append(p.parts[p.current].spans, span{normalizeRange(found[0]), p.file, line.Number})
		}
	}
}

// readBox reads "[x] Phase 3: Name", and in that phase's section "[x] 03-01-PLAN.md".
func (p *roadmapParser) readBox(box textfile.Box, line int) {
	label := string(box.Text)
	if listed, isPhase := p.newEntry(label, line); isPhase {
		_, date, _ := strings.Cut(strings.ToLower(label), "completed ")
		listed.ticked = box.Done()
		listed.completed = specdir.Date(date)
		listed.title = boxTitle(listed.title)
		p.parts[p.current].entries = append(p.parts[p.current].entries, listed)
		return
	}
	phase, plan, _ := strings.Cut(p.inOwnTerms(strings.TrimLeft(label, " *`[")), "-")
	if p.open != nil && normalize(phase) == p.open.number && phrase.Number(plan) > 0 {
		p.open.planBoxes.Total++
		if box.Done() {
			p.open.planBoxes.Done++
			p.open.tickedPlans = append(p.open.tickedPlans, planKey(phase, plan[:phrase.Number(plan)]))
		}
	}
}

var prefixedNumber = lazy.Regexp(`\b[0-9]+-[0-9]{2}\b`)

// inOwnTerms applies [joinPrefix] to a text in the section of a phase such as "1-02". Elsewhere that would be a range.
func (p *roadmapParser) inOwnTerms(text string) string {
	if p.open == nil || p.open.written == "" {
		return text
	}
	return prefixedNumber().ReplaceAllStringFunc(text, joinPrefix)
}

func (p *roadmapParser) readHeading(line textfile.MarkdownLine) {
	level := line.Heading
	heading := line.Title()
	section, isPhase := p.newEntry(heading, line.Number)
	p.inList = false
	if isPhase || level <= p.openLevel {
		p.closeSection(line.Start)
	}
	switch {
	case isPhase:
		p.open = &section
		p.openAt = line.Start
		p.openLevel = level
	case p.open != nil:
	case version(heading) != "":
		p.milestone = version(heading)
		p.milestoneLevel = level
	case level <= p.milestoneLevel:
		p.milestone = ""
	}
}

func (p *roadmapParser) closeSection(end int) {
	if p.open != nil {
		p.open.section = string(p.text[p.openAt:end])
		p.parts[p.current].entries = append(p.parts[p.current].entries, *p.open)
		p.open = nil
	}
}

// newEntry reads "Phase 3: Name", after any emphasis or emoji.
func (p *roadmapParser) newEntry(text string, line int) (entry, bool) {
	retired := strings.HasPrefix(strings.TrimLeft(text, " *_"), "~~")
	text = strings.TrimLeftFunc(text, func(char rune) bool { return char > 'z' || strings.ContainsRune(" \t*_[", char) })
	if len(text) < len("Phase 1") || !strings.EqualFold(text[:len("Phase ")], "Phase ") {
		return entry{}, false
	}
	text = strings.TrimLeft(text[len("Phase "):], " ")
	written := ""
	if joined := joinPrefix(text); joined != text {
		written = text[:phrase.Number(joined)]
		text = joined
	}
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
		number: normalize(text[:length]), title: strings.TrimSpace(strings.Replace(title, "(INSERTED)", "", 1)),
		milestone: cmp.Or(p.parts[p.current].milestone, p.milestone), file: p.file, line: line, written: written, retired: retired,
	}, true
}

// boxTitle drops the goal and the count of plans that follow a title in the list.
func boxTitle(text string) string {
	text = strings.TrimLeft(text, "* ")
	for _, end := range [...]string{"**", "~~", " - ", " -- ", " — ", " ("} {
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

func normalizeRange(reference phrase.Reference) phrase.Reference {
	return phrase.Reference{First: normalize(reference.First), Last: normalize(reference.Last)}
}

// readNeeds reads "**Depends on**: Phase 2, Phase 3", up to the first full stop.
func (p *roadmapParser) readNeeds(text string, line textfile.MarkdownLine) {
	label, value, _ := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
	isLabel := phrase.IsLeadIn(label)
	switch value = strings.Trim(value, " *_"); {
	case isLabel && value == "":
		p.inList = true
		return
	case isLabel:
		p.inList = false
	case p.inList && line.Item:
		value = text
	default:
		p.inList = p.inList && text == ""
		return
	}
	sentence, _, _ := strings.Cut(withoutRemarks(p.inOwnTerms(value)), ". ")
	complete := true
	for index, clause := range strings.Split(sentence, ";") {
		if index > 0 && !isBareList(clause) {
			complete = complete && len(grammar.All(clause)) == 0
			continue
		}
		for found := range grammar.Find("Depends on " + clause) {
			complete = complete && !found.Unread()
			for _, target := range found.Targets {
				p.open.needs = append(p.open.needs, need{normalizeRange(target), line.Number})
			}
			break
		}
	}
	if !complete {
		p.open.unread = append(p.open.unread, specdir.UnreadDependency(p.file, line.Number, "Depends on: "+value, needsFix))
	}
}

const needsFix = `list the phases, as in "**Depends on**: Phase 2, Phase 3"`

func isBareList(clause string) bool {
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(clause)), func(word string) bool {
		return phrase.Number(word) == 0 && word != "and" && word != "," && !slices.Contains(grammar.Nouns, word)
	})
}

// withoutRemarks drops what is in brackets, where numbers are often versions.
func withoutRemarks(text string) string {
	depth := 0
	return strings.Map(func(char rune) rune {
		switch {
		case char == '(' || char == '（':
			depth++
		case depth == 0:
			return char
		case char == ')' || char == '）':
			depth--
		}
		return -1
	}, text)
}
