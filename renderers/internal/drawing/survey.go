package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
)

// LegendOption is the option that turns a drawing's legend off.
func LegendOption() sdk.Option {
	return sdk.Option{Name: "legend", Description: "Explain the colours, marks and lines", Default: "true", Choices: []string{"true", "false"}}
}

// Survey is a picture sorted into panels, with a note of what it uses.
type Survey struct {
	*sdk.Picture
	// Panels holds the groups that have nodes, alerts last if the picture is
	// staged, and then the nodes that are in no group.
	Panels []Panel

	UsesTone      [Tones]bool
	UsesStroke    [Strokes]bool
	UsesStress    [Stresses]bool
	UsesChange    [Changes]bool
	UsesFocus     bool
	UsesHighlight bool

	// kinds lists the kinds of node, as first met, but for missing ones.
	kinds  []sdk.NodeKind
	linked []bool
	// wrappedIn holds, by group, the number of the wrapped panel that took it in.
	wrappedIn map[int]int
	layers    *layers
}

// Panel is the nodes of one group, or of none.
type Panel struct {
	sdk.Group
	// Number is the nodes' [sdk.PictureNode.Group].
	Number int
	// Loose nodes have no edge and do not stand out. In a staged picture none is loose.
	Linked, Loose []int
	// Wrapped says that the panel holds several stages, from its top down.
	Wrapped bool
}

// MaxFullSizeLoose is how many loose nodes a drawing has room to show in full.
const MaxFullSizeLoose = 8

// LooseGroup returns the frame that sets a panel's loose nodes apart.
func (p Panel) LooseGroup() sdk.Group {
	return sdk.Group{Title: "Not connected (" + strconv.Itoa(len(p.Loose)) + ")"}
}

// NewSurvey fails if the picture refers to a node or a group that it lacks.
func NewSurvey(picture *sdk.Picture) (*Survey, error) {
	if err := validate(picture); err != nil {
		return nil, err
	}
	survey := &Survey{Picture: picture, linked: make([]bool, len(picture.Nodes))}
	heads := survey.dropEdgesShownByGroups()
	survey.findLayers()
	for i := range survey.Edges {
		edge := &survey.Edges[i]
		survey.linked[edge.From] = true
		survey.linked[edge.To] = true
		survey.UsesStroke[StrokeOf(edge)] = true
		survey.UsesStress[StressOf(edge)] = true
		survey.UsesChange[ChangeOf(edge.Change)] = true
	}
	panels := make([]Panel, len(picture.Groups)+1)
	for i, group := range picture.Groups {
		group.Title = plain.Shorten(group.Title, HeadingWidth)
		panels[i+1] = Panel{Group: group, Number: i + 1}
	}
	metKinds := map[sdk.NodeKind]bool{}
	for i := range picture.Nodes {
		node := &picture.Nodes[i]
		if panel := &panels[node.Group]; survey.linked[i] || standsOut(node) || heads[i] || picture.Staged {
			panel.Linked = append(panel.Linked, i)
		} else {
			panel.Loose = append(panel.Loose, i)
		}
		survey.UsesTone[ToneOf(node)] = true
		survey.UsesChange[ChangeOf(node.Change)] = true
		survey.UsesFocus = survey.UsesFocus || node.Focus
		survey.UsesHighlight = survey.UsesHighlight || node.Highlighted
		if !metKinds[node.Kind] && node.Kind != sdk.KindMissing {
			metKinds[node.Kind] = true
			survey.kinds = append(survey.kinds, node.Kind)
		}
	}
	survey.UsesHighlight = survey.UsesHighlight || survey.UsesStress[Highlighted]
	survey.Panels = slices.DeleteFunc(panels, func(panel Panel) bool { return len(panel.Linked)+len(panel.Loose) == 0 })
	slices.SortStableFunc(survey.Panels, func(a, b Panel) int { return survey.order(a) - survey.order(b) })
	return survey, nil
}

func validate(picture *sdk.Picture) error {
	for i := range picture.Edges {
		if edge := &picture.Edges[i]; min(edge.From, edge.To) < 0 || max(edge.From, edge.To) >= len(picture.Nodes) {
			return fmt.Errorf("the picture has %d nodes, and an edge from node %d to node %d", len(picture.Nodes), edge.From, edge.To)
		}
	}
	for i := range picture.Nodes {
		if node := &picture.Nodes[i]; node.Group < 0 || node.Group > len(picture.Groups) {
			return fmt.Errorf("the picture has %d groups, and node %q is in group %d", len(picture.Groups), node.ID, node.Group)
		}
	}
	return nil
}

func standsOut(node *sdk.PictureNode) bool {
	return node.Focus || node.Highlighted || node.Change != ""
}

// dropEdgesShownByGroups leaves out the edges between a parent or a stage and its
// members, where one frame holds them all under its name. It returns the nodes
// that are to be drawn as if they still had them.
func (s *Survey) dropEdgesShownByGroups() map[int]bool {
	heads := map[int]bool{}
	shown := func(edge sdk.PictureEdge) bool {
		head := edge.To
		if edge.Role != sdk.RoleHierarchy {
			if head = edge.From; s.Nodes[head].Kind != sdk.KindStage {
				return false
			}
		}
		group := s.Nodes[edge.From].Group
		if group == 0 || group != s.Nodes[edge.To].Group || s.Groups[group-1].Title != s.Nodes[head].ID ||
			edge.From == edge.To || StressOf(&edge) != Unstressed {
			return false
		}
		heads[head] = true
		heads[edge.To] = true // A stage's tasks are not loose.
		return true
	}
	if len(s.Groups) > 0 && slices.ContainsFunc(s.Edges, shown) {
		picture := *s.Picture
		picture.Edges = slices.DeleteFunc(slices.Clone(s.Edges), shown)
		s.Picture = &picture
	}
	return heads
}

func (s *Survey) order(panel Panel) int {
	switch {
	case panel.Number == 0:
		return 2
	case s.Staged && panel.Alert:
		return 1
	default:
		return 0
	}
}

// IsStage reports whether a panel is one of a staged picture's steps.
func (s *Survey) IsStage(panel Panel) bool { return s.Staged && s.order(panel) == 0 }

// Flow returns the way that arrows run. Stages start on the left, so their
// arrows, which point at earlier work, run leftwards.
func (s *Survey) Flow() sdk.Direction {
	switch s.Direction {
	case sdk.LeftToRight, sdk.RightToLeft, sdk.TopToBottom, sdk.BottomToTop:
		return s.Direction
	}
	switch {
	case s.Staged:
		return sdk.RightToLeft
	case s.Layered():
		return sdk.TopToBottom
	default:
		return sdk.LeftToRight
	}
}

// Name is [Name], without the start of the id that the node's frame shows: a task
// in the frame "cart/phase-1" is "T001", and a file in "src/cart" is "item.ts".
func (s *Survey) Name(node *sdk.PictureNode) (mark, id string) {
	if node.Group == 0 || s.Staged {
		return Name(node)
	}
	frame := s.Groups[node.Group-1].Title
	short := *node
	if rest, within := strings.CutPrefix(node.ID, frame+"/"); within && rest != "" {
		short.ID = rest
	} else if slash := strings.LastIndexByte(frame, '/'); slash > 0 && (node.Kind == sdk.KindTask || node.Kind == sdk.KindStage) {
		short.ID = cmp.Or(strings.TrimPrefix(node.ID, frame[:slash+1]), node.ID)
	}
	return Name(&short)
}

// HighlightName says what highlighted nodes and edges are.
func (s *Survey) HighlightName() string {
	return cmp.Or(plain.Shorten(s.Highlight, TitleWidth), "highlighted")
}

// LegendKinds returns the kinds of node whose shapes a legend explains, which is
// none unless there are several to tell apart.
func (s *Survey) LegendKinds() []sdk.NodeKind {
	if len(s.kinds) < 2 {
		return nil
	}
	return s.kinds
}

// Grid splits loose nodes into runs. Chained by invisible edges, the runs lie
// side by side as a block, where a layout engine would make one endless rank.
func (s *Survey) Grid(loose []int) [][]int {
	// A node with its margins is about this many times as wide as it is high.
	const nodeAspect = 5
	length := math.Sqrt(float64(len(loose)) / nodeAspect)
	if flow := s.Flow(); flow == sdk.TopToBottom || flow == sdk.BottomToTop {
		length *= nodeAspect
	}
	return slices.Collect(slices.Chunk(loose, max(1, int(math.Round(length)))))
}
