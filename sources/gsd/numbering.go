package gsd

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/specdir"
)

// numbering is a run of milestones in which no number stands for two phases.
type numbering struct {
	// prefix starts each id. The current numbering has none.
	prefix string
	phases map[string]*phase
	// plans gives the id of a plan by its key, and planIDs holds all that are in use.
	plans   map[string]string
	planIDs map[string]bool
	shipped []span
	// order holds the numbers of the phases, and once settled, from the lowest.
	order []string
	// unreadable says that the roadmap or the plans could not be read, so that no state is known.
	unreadable bool
}

func newNumbering(prefix string) *numbering {
	return &numbering{prefix: prefix, phases: map[string]*phase{}, plans: map[string]string{}, planIDs: map[string]bool{}}
}

func (n *numbering) add(found *phase) {
	found.numbering, n.phases[found.number], n.order = n, found, append(n.order, found.number)
}

// merge lets a later roadmap's section win over an earlier one's, and a section over a box.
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
		merged.ticked, merged.completed = known.ticked || entry.ticked, cmp.Or(known.completed, entry.completed)
		merged.milestone = cmp.Or(known.milestone, entry.milestone)
		known.entry = merged
	}
}

func (n *numbering) addFolder(reader *specdir.Reader, folder specdir.Folder, number, slug, milestone string) {
	known := n.phases[normal(number)]
	if known == nil {
		at := slices.IndexFunc(folder.Entries, func(entry fs.DirEntry) bool { return path.Ext(entry.Name()) == ".md" })
		if at < 0 {
			return
		}
		known = &phase{shipped: milestone != "", entry: entry{
			number: normal(number), title: strings.ReplaceAll(slug, "-", " "), file: folder.Path + "/" + folder.Entries[at].Name(), line: 1,
		}}
		n.add(known)
	}
	known.milestone, known.folders = cmp.Or(milestone, known.milestone), append(known.folders, folder)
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
