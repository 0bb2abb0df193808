package drawing

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

const (
	// A plan of this many stages fits a screen as it is.
	maxUnwrappedStages = 6
	// In a small plan, a stage with more nodes than this keeps a column to itself.
	maxThinStage = 2
	// A drawing has a screen's proportions at this many rows of nodes to a column.
	rowsPerColumn = 2.2
	// A first stage of this many nodes is never packed.
	maxUnpackedStage = 8
)

// Block is the part of the first stage that no edge touches, drawn under the stages.
type Block struct {
	sdk.Group
	// Rows run the way that the stages do.
	Rows [][]int
}

// Wrap keeps a staged picture from being an L, with a tall first stage and a long
// thin tail. Thin stages share columns, the block is taken out of the first, and
// implied edges are dropped.
func (l *Layout) Wrap() Block {
	stages := 0
	for stages < len(l.Panels) && l.IsStage(l.Panels[stages]) {
		stages++
	}
	if stages > 0 {
		l.dropImplied()
	}
	if stages == 0 || l.Board || l.Flow() != sdk.RightToLeft {
		return Block{}
	}
	title := l.Panels[0].Title
	isolated := l.takeIsolated(stages)
	if len(l.Panels[0].Linked) == 0 {
		l.Panels = l.Panels[1:]
		stages--
	} else {
		title += ", continued: nothing here waits on these"
	}
	if stages > maxUnwrappedStages {
		l.Panels = slices.Concat(l.wrapped(l.Panels[:stages]), l.Panels[stages:])
	}
	if len(isolated) == 0 {
		return Block{}
	}
	columns := max(2, len(l.Panels), int(math.Round(math.Sqrt(float64(len(isolated))/rowsPerColumn))))
	return Block{
		Group: sdk.Group{Title: title + " (" + strconv.Itoa(len(isolated)) + ")"},
		Rows:  slices.Collect(slices.Chunk(isolated, columns)),
	}
}

// takeIsolated removes the first stage's nodes that have no edge, if they make it the
// tallest. Work under way comes first, and work on hold last.
func (l *Layout) takeIsolated(stages int) (isolated []int) {
	first := &l.Panels[0]
	tallest := maxUnpackedStage
	for _, panel := range l.Panels[1:stages] {
		tallest = max(tallest, len(panel.Linked))
	}
	var kept []int
	for _, node := range first.Linked {
		if l.linked[node] || standsOut(&l.Nodes[node]) {
			kept = append(kept, node)
		} else {
			isolated = append(isolated, node)
		}
	}
	if len(first.Linked) <= tallest || len(isolated) <= maxThinStage {
		return nil
	}
	first.Linked = kept
	urgency := map[Tone]int{Active: 2, Ready: 1}
	slices.SortStableFunc(isolated, func(a, b int) int { return urgency[ToneOf(&l.Nodes[b])] - urgency[ToneOf(&l.Nodes[a])] })
	return isolated
}

// wrapped merges each run of thin stages into columns of about equal height.
func (l *Layout) wrapped(stages []Panel) (columns []Panel) {
	nodes := 0
	for _, stage := range stages {
		nodes += len(stage.Linked)
	}
	height := int(math.Sqrt(float64(nodes) * rowsPerColumn))
	thin := max(maxThinStage, height/5)
	l.wrappedIn = map[int]int{}
	for len(stages) > 0 {
		run := 0
		left := 0
		for run < len(stages) && len(stages[run].Linked) <= thin {
			left += len(stages[run].Linked)
			run++
		}
		taken := 1
		if run > 0 {
			share := ceiling(left, ceiling(left, height))
			for rows := len(stages[0].Linked); taken < run && rows < share; taken++ {
				rows += len(stages[taken].Linked)
			}
		}
		columns = append(columns, l.merged(stages[:taken]))
		stages = stages[taken:]
	}
	return columns
}

func ceiling(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }

func (l *Layout) merged(stages []Panel) Panel {
	if len(stages) == 1 {
		return stages[0]
	}
	first := stages[0]
	last := stages[len(stages)-1]
	column := Panel{Number: first.Number, Wrapped: true}
	column.Title = first.Title + " to " + last.Title
	if noun, number, _ := strings.Cut(first.Title, " "); strings.HasPrefix(last.Title, noun+" ") {
		column.Title = noun + "s " + number + " to" + last.Title[len(noun):] // as in "Phases 3 to 8"
	}
	for _, stage := range stages {
		column.Linked = append(column.Linked, l.Column(stage)...)
		l.wrappedIn[stage.Number] = column.Number
	}
	return column
}

// WrappedPanel returns the number of the wrapped panel that holds a node, or 0.
func (l *Layout) WrappedPanel(node int) int { return l.wrappedIn[l.Nodes[node].Group] }

// WithinColumn reports whether both ends of an edge are in one column of a staged picture.
func (l *Layout) WithinColumn(edge *sdk.PictureEdge) bool {
	panel := l.panelOf(edge.From)
	return l.Staged && panel > 0 && panel == l.panelOf(edge.To) && !l.Groups[panel-1].Alert
}

// panelOf returns the number of the panel that holds a node.
func (l *Layout) panelOf(node int) int {
	if wrapped := l.WrappedPanel(node); wrapped > 0 {
		return wrapped
	}
	return l.Nodes[node].Group
}
