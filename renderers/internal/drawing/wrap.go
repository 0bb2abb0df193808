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
func (s *Survey) Wrap() Block {
	stages := 0
	for stages < len(s.Panels) && s.IsStage(s.Panels[stages]) {
		stages++
	}
	if stages > 0 {
		s.dropImplied()
	}
	if stages == 0 || s.Flow() != sdk.RightToLeft {
		return Block{}
	}
	title := s.Panels[0].Title
	loose := s.takeLoose(stages)
	if len(s.Panels[0].Linked) == 0 {
		s.Panels = s.Panels[1:]
		stages = stages-1
	} else {
		title += ", continued: nothing here waits on these"
	}
	if stages > maxUnwrappedStages {
		s.Panels = slices.Concat(s.wrapped(s.Panels[:stages]), s.Panels[stages:])
	}
	if len(loose) == 0 {
		return Block{}
	}
	columns := max(2, len(s.Panels), int(math.Round(math.Sqrt(float64(len(loose))/rowsPerColumn))))
	return Block{
		Group: sdk.Group{Title: title + " (" + strconv.Itoa(len(loose)) + ")"},
		Rows:  slices.Collect(slices.Chunk(loose, columns)),
	}
}

// takeLoose removes the first stage's nodes that have no edge, if they make it the
// tallest. Work under way comes first, and work on hold last.
func (s *Survey) takeLoose(stages int) (loose []int) {
	first := &s.Panels[0]
	tallest := maxUnpackedStage
	for _, panel := range s.Panels[1:stages] {
		tallest = max(tallest, len(panel.Linked))
	}
	var kept []int
	for _, node := range first.Linked {
		if s.linked[node] || standsOut(&s.Nodes[node]) {
			kept = append(kept, node)
		} else {
			loose = append(loose, node)
		}
	}
	if len(first.Linked) <= tallest || len(loose) <= maxThinStage {
		return nil
	}
	first.Linked = kept
	urgency := map[Tone]int{Active: 2, Ready: 1}
	slices.SortStableFunc(loose, func(a, b int) int { return urgency[ToneOf(&s.Nodes[b])] - urgency[ToneOf(&s.Nodes[a])] })
	return loose
}

// wrapped merges each run of thin stages into columns of about equal height.
func (s *Survey) wrapped(stages []Panel) (columns []Panel) {
	nodes := 0
	for _, stage := range stages {
		nodes += len(stage.Linked)
	}
	height := int(math.Sqrt(float64(nodes) * rowsPerColumn))
	thin := max(maxThinStage, height/5)
	s.wrappedIn = map[int]int{}
	for len(stages) > 0 {
		run := 0
		left := 0
		for run < len(stages) && len(stages[run].Linked) <= thin {
			run = run+1
			left = left+len(stages[run].Linked)
		}
		taken := 1
		if run > 0 {
			share := ceiling(left, ceiling(left, height))
			for rows := len(stages[0].Linked); taken < run && rows < share; taken++ {
				rows += len(stages[taken].Linked)
			}
		}
		columns = append(columns, s.merged(stages[:taken]))
		stages = stages[taken:]
	}
	return columns
}

func ceiling(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }

func (s *Survey) merged(stages []Panel) Panel {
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
		column.Linked = append(column.Linked, s.Column(stage)...)
		s.wrappedIn[stage.Number] = column.Number
	}
	return column
}

// WrappedPanel returns the number of the wrapped panel that holds a node, or 0.
func (s *Survey) WrappedPanel(node int) int { return s.wrappedIn[s.Nodes[node].Group] }

// WithinColumn reports whether both ends of an edge are in one column of a staged picture.
func (s *Survey) WithinColumn(edge *sdk.PictureEdge) bool {
	panel := s.panelOf(edge.From)
	return s.Staged && panel > 0 && panel == s.panelOf(edge.To) && !s.Groups[panel-1].Alert
}

// panelOf returns the number of the panel that holds a node.
func (s *Survey) panelOf(node int) int {
	if wrapped := s.WrappedPanel(node); wrapped > 0 {
		return wrapped
	}
	return s.Nodes[node].Group
}
