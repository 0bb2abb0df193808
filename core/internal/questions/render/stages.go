package render

import (
	"cmp"
	"context"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/digraph"
)

// frameTasks returns a picture in which each task is framed with its stage, or else
// with its parent. A barrier has an edge to each task on either side of it, and is
// drawn as one arrow between two stages.
func frameTasks(ctx context.Context, picture sdk.Picture) sdk.Picture {
	picture.Nodes = slices.Clone(picture.Nodes)
	f := frames{Picture: &picture, heads: map[int]int{}, sizes: map[int]int{}}
	for _, edge := range picture.Edges {
		if f.is(edge.From, sdk.KindStage) && f.is(edge.To, sdk.KindTask) && edge.Kind == sdk.Follows {
			f.put(edge.To, edge.From)
		}
	}
	for _, edge := range picture.Edges {
		if f.is(edge.From, sdk.KindTask) && f.is(edge.To, sdk.KindSpec) && edge.Role == sdk.RoleHierarchy {
			f.put(edge.From, edge.To)
		}
	}
	for _, edge := range picture.Edges { // A subtask joins its parent.
		head, framed := f.heads[edge.To]
		if framed && edge.Role == sdk.RoleHierarchy && f.is(head, sdk.KindSpec) && f.is(edge.From, sdk.KindTask) {
			f.put(edge.From, head)
		}
	}
	f.group()
	picture.Direction = cmp.Or(picture.Direction, sdk.RightToLeft) // The first work is then on the left, as in a plan.
	edges := f.lift(picture.Edges, func(edge *sdk.PictureEdge) *int { return &edge.From })
	edges = f.lift(edges, func(edge *sdk.PictureEdge) *int { return &edge.To })
	picture.Edges = f.withoutParents(withoutImplied(ctx, len(picture.Nodes), edges, f.isMembership))
	return picture
}

type frames struct {
	*sdk.Picture
	// heads has the stage or spec that each task is framed with, and sizes counts each head's tasks.
	heads, sizes map[int]int
}

func (f frames) is(node int, kind sdk.NodeKind) bool { return f.Nodes[node].Kind == kind }

func (f frames) put(task, head int) {
	if _, framed := f.heads[task]; !framed {
		f.heads[task] = head
		f.sizes[head]++
	}
}

// stageOf returns the stage that a task is framed with.
func (f frames) stageOf(task int) (stage int, staged bool) {
	stage, framed := f.heads[task]
	return stage, framed && f.is(stage, sdk.KindStage)
}

func (f frames) isMembership(edge sdk.PictureEdge) bool {
	stage, staged := f.stageOf(edge.To)
	return staged && stage == edge.From
}

// group names each frame for its head, which tells a renderer that the frame shows the head's edges.
func (f frames) group() {
	for i := range f.Nodes {
		if f.sizes[i] > 0 {
			f.Groups = append(f.Groups, sdk.Group{Title: f.Nodes[i].ID})
			f.Nodes[i].Group = len(f.Groups)
		}
	}
	for task, head := range f.heads {
		f.Nodes[task].Group = f.Nodes[head].Group
	}
}

// lift moves one end of the implied orders that all of a stage's tasks share to the stage.
func (f frames) lift(edges []sdk.PictureEdge, end func(*sdk.PictureEdge) *int) (kept []sdk.PictureEdge) {
	type ends struct{ from, to int }
	sharing := map[ends]int{}
	drawn := map[ends]bool{}
	lifted := func(edge sdk.PictureEdge) (_ sdk.PictureEdge, lifts bool) {
		stage, staged := f.stageOf(*end(&edge))
		*end(&edge) = stage
		return edge, staged && edge.Kind == sdk.Follows && f.Nodes[edge.From].Group != f.Nodes[edge.To].Group
	}
	for _, edge := range edges {
		if moved, lifts := lifted(edge); lifts {
			sharing[ends{moved.From, moved.To}]++
		}
		drawn[ends{edge.From, edge.To}] = true
	}
	for _, edge := range edges {
		moved, lifts := lifted(edge)
		switch pair := (ends{moved.From, moved.To}); {
		case !lifts || sharing[pair] < f.sizes[*end(&moved)]:
			kept = append(kept, edge)
		case !drawn[pair]:
			kept = append(kept, moved)
			drawn[pair] = true
		}
	}
	return kept
}

// withoutImplied drops the implied orders that a longer chain gives too.
func withoutImplied(ctx context.Context, nodes int, edges []sdk.PictureEdge, isKept func(sdk.PictureEdge) bool) []sdk.PictureEdge {
	const budget = 10_000_000
	pairOf := func(edge sdk.PictureEdge) digraph.Edge {
		return digraph.Edge{From: int32(edge.From), To: int32(edge.To)}
	}
	pairs := list.Map(list.Filter(edges, func(edge sdk.PictureEdge) bool { return edge.Role == sdk.RoleDependency }), pairOf)
	marks, _ := digraph.Implied(ctx, nodes, pairs, budget)
	implied := map[digraph.Edge]bool{}
	for i, marked := range marks {
		implied[pairs[i]] = marked
	}
	return slices.DeleteFunc(edges, func(edge sdk.PictureEdge) bool {
		return edge.Kind == sdk.Follows && implied[pairOf(edge)] && !isKept(edge)
	})
}

// withoutParents drops the edges to a parent from all but the last of its stages, and from their tasks.
func (f frames) withoutParents(edges []sdk.PictureEdge) []sdk.PictureEdge {
	followed := map[int]bool{}
	for _, edge := range edges {
		followed[edge.To] = followed[edge.To] || edge.Kind == sdk.Follows && f.is(edge.To, sdk.KindStage)
	}
	return slices.DeleteFunc(edges, func(edge sdk.PictureEdge) bool {
		_, staged := f.stageOf(edge.From)
		return edge.Role == sdk.RoleHierarchy && (staged || followed[edge.From])
	})
}
