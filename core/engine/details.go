package engine

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// addDetails reads the work in a picture in full, whichever question drew it.
func (w *Workspace) addDetails(ctx context.Context, picture *sdk.Picture) error {
	has := func(kind sdk.NodeKind) bool {
		return slices.ContainsFunc(picture.Nodes, func(node sdk.PictureNode) bool { return node.Kind == kind })
	}
	if !has(sdk.KindSpec) && !has(sdk.KindTask) || len(w.opened.Projects) == 0 {
		return nil
	}
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentProgress | sdk.ContentBodies}
	if has(sdk.KindTask) {
		need.Content |= sdk.ContentTasks
	}
	graph, err := w.opened.Load(ctx, need, true)
	if err != nil && query.ErrorOf(err).Kind == query.NoSource { // as when all the work drawn was removed
		return nil
	} else if err != nil {
		return err
	}
	picture.Nodes = slices.Clone(picture.Nodes)
	markCriticalPath(graph, picture)
	for i := range picture.Nodes {
		if v, known := graph.ByID(picture.Nodes[i].ID); known && graph.Node(v).Kind.IsWork() {
			node := graph.Node(v)
			picture.Nodes[i].Details = &sdk.Details{
				Summary: view.Summary(node), Progress: node.Progress, Assignees: node.Assignees,
				Names: slices.Concat(node.Aliases, node.Nicknames), Blockers: view.IDs(graph, graph.Plan().Blockers(v)),
			}
		}
	}
	return nil
}

// markCriticalPath highlights the path if it is all drawn, and nothing else is highlighted.
func markCriticalPath(graph *core.Graph, picture *sdk.Picture) {
	onPath := map[string]bool{}
	for _, v := range graph.Plan().CriticalPath(graph.Plan().Work(core.Nowhere)) {
		onPath[graph.ID(v)] = true
	}
	drawn := 0
	for i := range picture.Nodes {
		drawn += list.OneIf(onPath[picture.Nodes[i].ID])
	}
	if picture.Highlight != "" || drawn < 2 || drawn < len(onPath) {
		return
	}
	picture.Highlight = "critical path"
	for i := range picture.Nodes {
		picture.Nodes[i].Highlighted = onPath[picture.Nodes[i].ID]
	}
}
