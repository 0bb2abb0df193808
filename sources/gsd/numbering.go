package gsd

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// numbering is a run of milestones in which no number stands for two phases.
type numbering struct {
	// folder holds the roadmap. milestone is empty for the current numbering.
	folder, workstream, milestone string
	// prefix starts each id. The current numbering of the main roadmap has none.
	prefix string
	phases map[string]*phase
	// plans gives the id of a plan by its key, and planIDs holds all that are in use.
	plans   map[string]string
	planIDs map[string]bool
	// summaries holds the key of each plan that has a summary, even if its own file is gone.
	summaries map[string]bool
	shipped   []span
	// order holds the numbers of the phases, and once settled, from the lowest.
	order []string
	// unreadable says that the roadmap or the plans could not be read, so that no state is known.
	unreadable bool
}

// idOf returns the id of the phase with a number, whether or not there is one.
func (n *numbering) idOf(number string) string {
	if n.isPrefixed(number) {
		return n.prefix + n.phases[number].written
	}
	return n.prefix + number
}

// isPrefixed reports whether the roadmap writes a phase after its milestone, as in "1-02".
func (n *numbering) isPrefixed(number string) bool {
	return n.phases[number] != nil && n.phases[number].written != ""
}

var milestonePrefix = lazy.Regexp(`^((?:[A-Z]+-)?[0-9]+)-([0-9]{2})`)

// joinPrefix gives a name that starts with "1-02" the start "1.02", by which such a phase is known here.
func joinPrefix(name string) string { return milestonePrefix().ReplaceAllString(name, "$1.$2") }

func (n *numbering) add(found *phase) {
	found.numbering = n
	n.phases[found.number] = found
	n.order = append(n.order, found.number)
}

// merge adds the phases of a part. Of several entries for one phase, the first with a section gives its text.
func (n *numbering) merge(part part) {
	const maxSpans = 200 // each is tried for every phase
	n.shipped = append(n.shipped, part.spans[:min(len(part.spans), maxSpans-len(n.shipped))]...)
	for _, entry := range part.entries {
		known := n.phases[entry.number]
		if known == nil {
			n.add(&phase{entry: entry, inRoadmap: true, shipped: part.shipped})
			continue
		}
		merged := known.entry
		if merged.section == "" && entry.section != "" {
			merged = entry
		}
		merged.ticked = known.ticked || entry.ticked
		merged.retired = known.retired || entry.retired
		merged.completed = cmp.Or(known.completed, entry.completed)
		merged.milestone = cmp.Or(known.milestone, entry.milestone)
		known.entry = merged
	}
}

func (n *numbering) addFolder(reader *specdir.Reader, folder specdir.Folder, number, slug, milestone string) {
	known := n.phases[normalize(number)]
	if known == nil {
		at := slices.IndexFunc(folder.Entries, func(entry fs.DirEntry) bool { return path.Ext(entry.Name()) == ".md" })
		if at < 0 {
			return
		}
		known = &phase{shipped: milestone != "", entry: entry{
			number: normalize(number), title: strings.ReplaceAll(slug, "-", " "), file: folder.Path + "/" + folder.Entries[at].Name(), line: 1,
		}}
		n.add(known)
	}
	known.milestone = cmp.Or(milestone, known.milestone)
	known.folders = append(known.folders, folder)
	known.findPlans(reader, folder, number)
}

// settle returns the phases in order. It adds those that another needs, and of
// which only a line such as "Phases 1-4, shipped" is left.
func (n *numbering) settle() (phases []*phase) {
	for _, number := range n.order {
		known := n.phases[number]
		known.shipped = known.shipped || !known.inRoadmap && n.shippedSpan(number) != nil
		for _, need := range known.needs {
			if span := n.shippedSpan(need.First); n.phases[need.First] == nil && span != nil {
				n.add(&phase{shipped: true, entry: entry{number: need.First, file: span.file, line: span.line}})
			}
		}
	}
	slices.SortFunc(n.order, compareNumbers)
	for _, number := range n.order {
		phases = append(phases, n.phases[number])
	}
	return phases
}

func (n *numbering) shippedSpan(number string) *span {
	for i, span := range n.shipped {
		if compareNumbers(span.First, number) <= 0 && compareNumbers(number, span.Last) <= 0 {
			return &n.shipped[i]
		}
	}
	return nil
}

const digits = "0123456789"

// normalize gives "03" and "02.1a" the spellings "3" and "2.1A".
func normalize(number string) string {
	parts := strings.Split(strings.ToUpper(number), ".")
	for i, part := range parts {
		for len(part) > 1 && part[0] == '0' && strings.IndexByte(digits, part[1]) >= 0 {
			part = part[1:]
		}
		parts[i] = part
	}
	return strings.Join(parts, ".")
}

func isNumber(text string) bool { return text != "" && phrase.Number(text) == len(text) }

// compareNumbers orders phases or versions, so that "2" comes before "2.1", and that before "10".
func compareNumbers(a, b string) int {
	for a != "" && b != "" {
		lengthA := len(a) - len(strings.TrimLeft(a, digits))
		lengthB := len(b) - len(strings.TrimLeft(b, digits))
		length := max(1, lengthA)
		if lengthA != lengthB {
			return cmp.Compare(lengthA, lengthB)
		} else if a[:length] != b[:length] {
			return cmp.Compare(a[:length], b[:length])
		}
		a = a[length:]
		b = b[length:]
	}
	return cmp.Compare(a, b)
}

// cutPhaseNumber splits a folder's name, which may start with the project's code, as "CK-03-search" does.
func cutPhaseNumber(name string) (number, slug string) {
	code, rest, found := strings.Cut(name, "-")
	if found && phrase.Number(name) == 0 && (code == strings.ToUpper(code) || code == "phase") {
		name = rest
	}
	length := phrase.Number(name)
	return name[:length], strings.TrimLeft(name[length:], "-_ ")
}
