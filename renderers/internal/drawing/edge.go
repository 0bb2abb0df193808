package drawing

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// Stroke is what an edge's line and arrowhead say about it.
type Stroke uint8

// The strokes, in the legend's order.
const (
	DependsOn Stroke = iota
	Follows
	Imports
	Uses
	Inherits
	TypeOnly
	Lazy
	ChildOf
	Related
	Mentions
	// Strokes is how many there are.
	Strokes
)

// Name is what a label calls the stroke.
func (s Stroke) Name() string {
	return [Strokes]string{
		DependsOn: "depends on", Follows: "follows", Imports: "imports", Uses: "uses", Inherits: "inherits",
		TypeOnly: "type only", Lazy: "lazy", ChildOf: "child of", Related: "related", Mentions: "mentions",
	}[s]
}

// Meaning is the stroke's name, and what the name alone does not say.
func (s Stroke) Meaning() string {
	switch s {
	case Follows:
		return "follows (implied order)"
	case Uses:
		return "uses (no import)"
	default:
		return s.Name()
	}
}

// StrokeOf returns an edge's stroke. A source's own kinds borrow one by role,
// and are told apart by their [Label].
func StrokeOf(edge *sdk.PictureEdge) Stroke {
	switch {
	case edge.Role == sdk.RoleHierarchy:
		return ChildOf
	case edge.Kind == sdk.Mentions:
		return Mentions
	case edge.Role != sdk.RoleDependency:
		return Related
	case edge.Kind == sdk.Follows:
		return Follows
	case edge.Kind == sdk.Uses:
		return Uses
	case edge.Marks.Any(sdk.MarkTypeOnly):
		return TypeOnly
	case edge.Marks.Any(sdk.MarkLazy):
		return Lazy
	case edge.Kind == sdk.Imports:
		return Imports
	case edge.Kind == sdk.Inherits:
		return Inherits
	default:
		return DependsOn
	}
}

// KindName returns an edge's kind in words, if its stroke does not tell it.
func KindName(edge *sdk.PictureEdge) string {
	const width = 32
	implied := [Strokes]sdk.EdgeKind{
		DependsOn: sdk.DependsOn, Imports: sdk.Imports, Inherits: sdk.Inherits, TypeOnly: sdk.Imports,
		Lazy: sdk.Imports, ChildOf: sdk.ChildOf, Related: sdk.Related, Mentions: sdk.Mentions, Follows: sdk.Follows, Uses: sdk.Uses,
	}
	if edge.Kind == implied[StrokeOf(edge)] {
		return ""
	}
	return strings.ReplaceAll(safetext.Shorten(string(edge.Kind), width), "_", " ")
}

const (
	// CutLabel marks an edge whose removal is advised.
	CutLabel = "✂ cut"
	// WaivedLabel marks a dependency that is not waited for.
	WaivedLabel = "waived"
)

// Label returns the words on an edge, which most have none of. The stroke's
// name is among them if spelled is set.
func Label(edge *sdk.PictureEdge, spelled bool) string {
	var words []string
	if edge.Cut {
		words = append(words, CutLabel)
	}
	if change := ChangeOf(edge.Change); change != Unchanged {
		words = append(words, change.Name())
	}
	if edge.Marks.Any(sdk.MarkWaived) {
		words = append(words, WaivedLabel)
	}
	kind := KindName(edge)
	stroke := StrokeOf(edge)
	switch {
	case spelled && kind != "" && (stroke == TypeOnly || stroke == Lazy):
		words = append(words, kind, stroke.Name())
	case spelled:
		words = append(words, cmp.Or(kind, stroke.Name()))
	case kind != "":
		words = append(words, kind)
	}
	if edge.Count > 1 {
		words = append(words, "×"+strconv.Itoa(edge.Count))
	}
	return strings.Join(words, ", ")
}

// Emphasis is why an edge stands out.
type Emphasis uint8

// The emphases, weakest first.
const (
	Normal Emphasis = iota
	InCycle
	Highlighted
	AddedEdge
	RemovedEdge
	Cut
	// Emphases is how many there are.
	Emphases
)

// EmphasisOf returns an edge's strongest emphasis.
func EmphasisOf(edge *sdk.PictureEdge) Emphasis {
	switch {
	case edge.Cut:
		return Cut
	case edge.Change == sdk.Removed:
		return RemovedEdge
	case edge.Change == sdk.Added:
		return AddedEdge
	case edge.Highlighted:
		return Highlighted
	case edge.InCycle:
		return InCycle
	default:
		return Normal
	}
}

// Color returns the colour of an edge with this emphasis.
func (s Emphasis) Color() string {
	return [Emphases]string{Muted, CycleColor, HighlightColor, Added.Color(), Removed.Color(), AlertColor}[s]
}
