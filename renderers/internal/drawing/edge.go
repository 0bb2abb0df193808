package drawing

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
)

// Stroke is what an edge's line and arrowhead say about it.
type Stroke uint8

// The strokes, in the legend's order.
const (
	DependsOn Stroke = iota
	Imports
	Inherits
	TypeOnly
	Lazy
	ChildOf
	Related
	Mentions
	// Strokes is how many there are.
	Strokes
)

// Name is what a legend calls the stroke.
func (s Stroke) Name() string {
	return [Strokes]string{"depends on", "imports", "inherits", "type only", "lazy", "child of", "related", "mentions"}[s]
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
		Lazy: sdk.Imports, ChildOf: sdk.ChildOf, Related: sdk.Related, Mentions: sdk.Mentions,
	}
	if edge.Kind == implied[StrokeOf(edge)] {
		return ""
	}
	return strings.ReplaceAll(plain.Shorten(string(edge.Kind), width), "_", " ")
}

// CutLabel marks an edge whose removal is advised.
const CutLabel = "✂ cut"

// Label returns the words on an edge, which most have none of. The stroke's
// name is among them if spelled is set.
func Label(edge *sdk.PictureEdge, spelled bool) string {
	var words []string
	if edge.Cut {
		words = append(words, CutLabel)
	}
	kind, stroke := KindName(edge), StrokeOf(edge)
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

// Stress is why an edge stands out.
type Stress uint8

// The stresses, weakest first.
const (
	Unstressed Stress = iota
	InCycle
	Highlighted
	Cut
	// Stresses is how many there are.
	Stresses
)

// StressOf returns an edge's strongest stress.
func StressOf(edge *sdk.PictureEdge) Stress {
	switch {
	case edge.Cut:
		return Cut
	case edge.Highlighted:
		return Highlighted
	case edge.InCycle:
		return InCycle
	default:
		return Unstressed
	}
}

// Color returns the colour of an edge with this stress.
func (s Stress) Color() string {
	return [Stresses]string{Muted, CycleColor, HighlightColor, AlertColor}[s]
}
