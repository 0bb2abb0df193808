package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// LegendOption is the option that turns a drawing's legend off.
func LegendOption() sdk.Option {
	return sdk.Option{Name: "legend", Description: "Explain the colours, marks and lines", Default: "true", Choices: []string{"true", "false"}}
}

// Layout is a picture sorted into panels. The Uses fields say what its legend must explain.
type Layout struct {
	*sdk.Picture
	// Panels holds the groups that have nodes, alerts last if the picture is
	// staged, and then the nodes that are in no group.
	Panels []Panel

	UsesTone      [Tones]bool
	UsesStroke    [Strokes]bool
	UsesEmphasis  [Emphases]bool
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
	// Isolated nodes have no edge and do not stand out. In a staged picture none is isolated.
	Linked, Isolated []int
	// Wrapped says that the panel holds several stages, from its top down.
	Wrapped bool
}

// MaxFullSizeIsolated is how many isolated nodes a drawing has room to show in full.
const MaxFullSizeIsolated = 8

// IsolatedGroup returns the frame that sets a panel's isolated nodes apart.
func (p Panel) IsolatedGroup() sdk.Group {
	return sdk.Group{Title: "Not connected (" + strconv.Itoa(len(p.Isolated)) + ")"}
}

// NewLayout fails if the picture refers to a node or a group that it lacks.
func NewLayout(picture *sdk.Picture) (*Layout, error) {
	if err := validate(picture); err != nil {
		return nil, err
	}
	layout := &Layout{Picture: picture, linked: make([]bool, len(picture.Nodes))}
	heads := layout.dropEdgesShownByGroups()
	layout.findLayers()
	for i := range layout.Edges {
		edge := &layout.Edges[i]
		layout.linked[edge.From] = true
		layout.linked[edge.To] = true
		layout.UsesStroke[StrokeOf(edge)] = true
		layout.UsesEmphasis[EmphasisOf(edge)] = true
		layout.UsesChange[ChangeOf(edge.Change)] = true
	}
	panels := make([]Panel, len(picture.Groups)+1)
	for i, group := range picture.Groups {
		group.Title = safetext.Shorten(group.Title, HeadingWidth)
		panels[i+1] = Panel{Group: group, Number: i + 1}
	}
	metKinds := map[sdk.NodeKind]bool{}
	for i := range picture.Nodes {
		node := &picture.Nodes[i]
		if panel := &panels[node.Group]; layout.linked[i] || standsOut(node) || heads[i] || picture.Staged {
			panel.Linked = append(panel.Linked, i)
		} else {
			panel.Isolated = append(panel.Isolated, i)
		}
		layout.UsesTone[ToneOf(node)] = true
		layout.UsesChange[ChangeOf(node.Change)] = true
		layout.UsesFocus = layout.UsesFocus || node.Focus
		layout.UsesHighlight = layout.UsesHighlight || node.Highlighted
		if !metKinds[node.Kind] && node.Kind != sdk.KindMissing {
			metKinds[node.Kind] = true
			layout.kinds = append(layout.kinds, node.Kind)
		}
	}
	layout.UsesHighlight = layout.UsesHighlight || layout.UsesEmphasis[Highlighted]
	layout.Panels = slices.DeleteFunc(panels, func(panel Panel) bool { return len(panel.Linked)+len(panel.Isolated) == 0 })
	slices.SortStableFunc(layout.Panels, func(a, b Panel) int { return layout.order(a) - layout.order(b) })
	return layout, nil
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
func (l *Layout) dropEdgesShownByGroups() map[int]bool {
	heads := map[int]bool{}
	shown := func(edge sdk.PictureEdge) bool {
		head := edge.To
		if edge.Role != sdk.RoleHierarchy {
			if head = edge.From; l.Nodes[head].Kind != sdk.KindStage {
				return false
			}
		}
		group := l.Nodes[edge.From].Group
		if group == 0 || group != l.Nodes[edge.To].Group || l.Groups[group-1].Title != l.Nodes[head].ID ||
			edge.From == edge.To || EmphasisOf(&edge) != Normal {
			return false
		}
		heads[head] = true
		heads[edge.To] = true // A stage's tasks are not isolated.
		return true
	}
	if len(l.Groups) > 0 && slices.ContainsFunc(l.Edges, shown) {
		picture := *l.Picture
		picture.Edges = slices.DeleteFunc(slices.Clone(l.Edges), shown)
		l.Picture = &picture
	}
	return heads
}

func (l *Layout) order(panel Panel) int {
	switch {
	case panel.Number == 0:
		return 2
	case l.Staged && panel.Alert:
		return 1
	default:
		return 0
	}
}

// IsStage reports whether a panel is one of a staged picture's steps.
func (l *Layout) IsStage(panel Panel) bool { return l.Staged && l.order(panel) == 0 }

// Flow returns the way that arrows run. Stages start on the left, so their
// arrows, which point at earlier work, run leftwards.
func (l *Layout) Flow() sdk.Direction {
	switch l.Direction {
	case sdk.LeftToRight, sdk.RightToLeft, sdk.TopToBottom, sdk.BottomToTop:
		return l.Direction
	}
	switch {
	case l.Staged:
		return sdk.RightToLeft
	case l.Layered():
		return sdk.TopToBottom
	default:
		return sdk.LeftToRight
	}
}

// Name is [Name], without the start of the id that the node's frame shows: a task
// in the frame "cart/phase-1" is "T001", and a file in "src/cart" is "item.ts".
func (l *Layout) Name(node *sdk.PictureNode) (mark, id string) {
	if node.Group == 0 || l.Staged {
		return Name(node)
	}
	frame := l.Groups[node.Group-1].Title
	short := *node
	if rest, within := strings.CutPrefix(node.ID, frame+"/"); within && rest != "" {
		short.ID = rest
	} else if slash := strings.LastIndexByte(frame, '/'); slash > 0 && (node.Kind == sdk.KindTask || node.Kind == sdk.KindStage) {
		short.ID = cmp.Or(strings.TrimPrefix(node.ID, frame[:slash+1]), node.ID)
	}
	return Name(&short)
}

// HighlightName says what highlighted nodes and edges are.
func (l *Layout) HighlightName() string {
	return cmp.Or(safetext.Shorten(l.Highlight, TitleWidth), "highlighted")
}

// LegendKinds returns the kinds of node whose shapes a legend explains, which is
// none unless there are several to tell apart.
func (l *Layout) LegendKinds() []sdk.NodeKind {
	if len(l.kinds) < 2 {
		return nil
	}
	return l.kinds
}

// Grid splits isolated nodes into runs. Chained by invisible edges, the runs lie
// side by side as a block, where a layout engine would make one endless rank.
func (l *Layout) Grid(isolated []int) [][]int {
	// A node with its margins is about this many times as wide as it is high.
	const nodeAspect = 5
	length := math.Sqrt(float64(len(isolated)) / nodeAspect)
	if flow := l.Flow(); flow == sdk.TopToBottom || flow == sdk.BottomToTop {
		length *= nodeAspect
	}
	return slices.Collect(slices.Chunk(isolated, max(1, int(math.Round(length)))))
}

// CodeTooLarge is a warning: the program that lays a drawing out will refuse it, or take very long.
const CodeTooLarge sdk.Code = "drawing-too-large"

// TooLarge returns the warning, with the step that would shrink the picture most.
func (l *Layout) TooLarge(message string) sdk.Diagnostic {
	aroundOne := &sdk.Advice{
		Before: "draw what lies around one node, by naming it in ", Question: "render", Arguments: []sdk.Argument{{Name: "depth", Value: "1"}},
	}
	return sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: CodeTooLarge, Message: message,
		Fix: "ask about a smaller part of the graph", Advice: cmp.Or(l.Narrowing, aroundOne),
	}
}
