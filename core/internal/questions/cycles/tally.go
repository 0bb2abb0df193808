package cycles

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
)

// tally gathers statistics on cycles that arrive shortest first. The cycles of
// one length count only once all of that length are known to have come.
type tally struct {
	request *request
	graph   *core.Graph

	// members numbers each vertex's file and area, when it is first met.
	members      []member
	files, areas numbering

	length         int
	total, pending counts
	// shortest is, for each vertex, the length of the first cycle through it.
	shortest []int32
	// throughCut counts the cycles through each arc to cut, by its two ends.
	throughCut []map[core.Vertex]int
}

type member struct {
	known           bool
	file, area      int32
	inArea, ignored bool
}

// byLength counts cycles of lengths 1 to 4, and longer ones in the last place.
type byLength [6]int

func (b *byLength) sum(from int) (total int) {
	for _, count := range b[from:] {
		total += count
	}
	return total
}

type counts struct {
	cycles, crossFile, crossArea int
	lengths                      byLength
	perArea                      []byLength
	rows                         []scoredCycle
	// weakest is the score that a row must beat, once rows is full.
	weakest int
}

type scoredCycle struct {
	members []core.Vertex
	score   int
}

// numbering interns names as small numbers, and collects the distinct ones of a cycle without allocating.
type numbering struct {
	numbers map[string]int32
	names   []string
	metIn   []int
	round   int
	// distinct lists the numbers met in this round.
	distinct []int32
}

func (n *numbering) of(name string) int32 {
	number, known := n.numbers[name]
	if !known {
		number = int32(len(n.names))
		n.numbers[name] = number
		n.names = append(n.names, name)
		n.metIn = append(n.metIn, 0)
	}
	return number
}

func (n *numbering) begin() {
	n.round++
	n.distinct = n.distinct[:0]
}

func (n *numbering) meet(number int32) {
	if n.metIn[number] != n.round {
		n.metIn[number] = n.round
		n.distinct = append(n.distinct, number)
	}
}

func newTally(graph *core.Graph, request *request) *tally {
	return &tally{
		request: request, graph: graph, members: make([]member, graph.Len()), shortest: make([]int32, graph.Len()),
		files: numbering{numbers: map[string]int32{}}, areas: numbering{numbers: map[string]int32{}},
		throughCut: make([]map[core.Vertex]int, graph.Len()),
	}
}

// filter reports whether a cycle or a group passes the filters, and counts its
// files. It leaves its areas in t.areas.distinct.
func (t *tally) filter(vertices []core.Vertex) (files int, passes bool) {
	t.files.begin()
	t.areas.begin()
	inArea := false
	ignored := !t.request.keepIgnored
	for _, v := range vertices {
		one := &t.members[v]
		if !one.known {
			node := t.graph.Node(v)
			*one = member{
				known: true, file: t.files.of(t.graph.File(v)), area: t.areas.of(view.AreaName(node.Area)),
				inArea: view.InAreas(node, t.request.areaPrefixes), ignored: node.Ignored,
			}
		}
		t.files.meet(one.file)
		t.areas.meet(one.area)
		inArea = inArea || one.inArea
		ignored = ignored && one.ignored
	}
	files = len(t.files.distinct)
	return files, inArea && !ignored && len(vertices) >= t.request.minLength() &&
		(files > 1 || !t.request.crossFileOnly) && (len(t.areas.distinct) > 1 || !t.request.crossAreaOnly)
}

// cyclesThrough counts the cycles that were seen to run through a cut.
func (t *tally) cyclesThrough(cut core.Arc) int { return t.throughCut[cut.From][cut.To] }

func (t *tally) watchCuts(cuts []core.Arc) {
	for _, cut := range cuts {
		if t.throughCut[cut.From] == nil {
			t.throughCut[cut.From] = map[core.Vertex]int{}
		}
		t.throughCut[cut.From][cut.To] = 0
	}
}

func (t *tally) add(cycle []core.Vertex) {
	if len(cycle) != t.length {
		t.commit()
		t.length = len(cycle)
	}
	files, passes := t.filter(cycle)
	if !passes {
		return
	}
	pending := &t.pending
	bucket := min(len(cycle), len(byLength{})-1)
	pending.cycles++
	pending.lengths[bucket]++
	pending.crossFile += min(files-1, 1)
	pending.crossArea += min(len(t.areas.distinct)-1, 1)
	pending.perArea = append(pending.perArea, make([]byLength, len(t.areas.names)-len(pending.perArea))...)
	for _, area := range t.areas.distinct {
		pending.perArea[area][bucket]++
	}
	previous := cycle[len(cycle)-1]
	for _, v := range cycle {
		t.shortest[v] = cmp.Or(t.shortest[v], int32(len(cycle)))
		if _, isCut := t.throughCut[previous][v]; isCut {
			t.throughCut[previous][v]++
		}
		previous = v
	}
	t.considerRow(cycle, files)
}

func (t *tally) considerRow(cycle []core.Vertex, files int) {
	limit := t.request.rowLimit()
	pending := &t.pending
	score := -len(cycle)
	switch t.request.sortBy {
	case "file_count":
		score = files
	case "entity_count":
		score = len(cycle)
	}
	if !t.request.wantsRows() || limit == 0 || pending.weakest != 0 && score <= pending.weakest {
		return
	}
	pending.rows = append(pending.rows, scoredCycle{members: slices.Clone(cycle), score: score})
	if len(pending.rows)/2 >= limit {
		pending.rows = bestRows(pending.rows, limit)
		pending.weakest = pending.rows[limit-1].score
	}
}

func bestRows(rows []scoredCycle, limit int) []scoredCycle {
	slices.SortStableFunc(rows, func(a, b scoredCycle) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.members[0], b.members[0]))
	})
	return rows[:min(len(rows), limit)]
}

func (t *tally) commit() {
	total := &t.total
	pending := t.pending
	total.cycles += pending.cycles
	total.crossFile += pending.crossFile
	total.crossArea += pending.crossArea
	total.perArea = append(total.perArea, make([]byLength, len(t.areas.names)-len(total.perArea))...)
	for bucket := range total.lengths {
		total.lengths[bucket] += pending.lengths[bucket]
		for area := range pending.perArea {
			total.perArea[area][bucket] += pending.perArea[area][bucket]
		}
	}
	total.rows = bestRows(append(total.rows, pending.rows...), t.request.rowLimit())
	t.pending = counts{}
}

// finish drops a last length that was not counted in full.
func (t *tally) finish(countedTo int) {
	if t.length > countedTo {
		t.pending = counts{}
	}
	t.commit()
	for v, length := range t.shortest {
		if int(length) > countedTo {
			t.shortest[v] = 0
		}
	}
}

// areaRow is one area's share of the cycles.
type areaRow struct {
	name    string
	lengths byLength
	files   int
}

// coverage counts what the cycles run through. Areas with most cycles are first.
func (t *tally) coverage() (entities, files int, areas []areaRow) {
	seen := map[[2]int32]bool{}
	filesOf := make([]int, len(t.areas.names))
	t.files.begin()
	for v, length := range t.shortest {
		if one := t.members[v]; length > 0 {
			entities++
			t.files.meet(one.file)
			if !seen[[2]int32{one.area, one.file}] {
				seen[[2]int32{one.area, one.file}] = true
				filesOf[one.area]++
			}
		}
	}
	for area, lengths := range t.total.perArea {
		if name := t.areas.names[area]; name != "" && lengths.sum(0) > 0 {
			areas = append(areas, areaRow{name: name, lengths: lengths, files: filesOf[area]})
		}
	}
	slices.SortFunc(areas, func(a, b areaRow) int {
		return cmp.Or(cmp.Compare(b.lengths.sum(0), a.lengths.sum(0)), cmp.Compare(a.name, b.name))
	})
	return entities, len(t.files.distinct), areas
}
