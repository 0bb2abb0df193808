package picture

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// statusResult and cyclesResult are what a picture takes from those questions.
type (
	statusResult interface {
		Headline() string
		Sentences() []string
		WorkLists() []sdk.WorkList
	}
	cyclesResult interface{ BestCuts(most int) []sdk.Cut }
)

// addStatus gives a picture the lists of status, as far as they are about its work, and the critical path.
func (w *work) addStatus(ctx context.Context, session *query.Session, picture *sdk.Picture, reading Reading) error {
	need := agenda.Need(false)
	need.TrackedOnly = reading.TrackedOnly
	planned, err := session.Load(ctx, need)
	if err != nil {
		return err
	}
	status, isOwn := reading.Result.(statusResult)
	if !isOwn {
		var fixed *core.Graph // With a graph, status reads no history.
		if reading.AsWritten {
			fixed = planned
		}
		if status, err = query.Ask[statusResult](ctx, session, "status", nil, fixed); err != nil {
			return err
		}
	}
	drawn := view.NewSet(w.graph)
	for i := range picture.Nodes {
		if v, known := w.graph.ByID(picture.Nodes[i].ID); known {
			drawn[v] = true
		}
	}
	isWhole := !slices.ContainsFunc(w.graph.Plan().Work(core.Nowhere), func(v core.Vertex) bool {
		return w.graph.Node(v).Kind == sdk.KindSpec && !drawn[v]
	})
	isDrawn := func(row sdk.Entry) bool {
		v, known := w.graph.ByID(row.ID)
		return known && (drawn[v] || drawn[agenda.SpecOf(w.graph, v)])
	}
	if isWhole && reading.AsWritten { // The other sentences are about code and history, which were not read.
		picture.Summary = []string{status.Headline()}
	} else if isWhole {
		picture.Summary = status.Sentences()
	}
	for _, one := range status.WorkLists() {
		if !isWhole {
			one.Rows = list.Filter(one.Rows, isDrawn)
			one.Total = len(one.Rows)
		}
		picture.Lists = append(picture.Lists, one)
	}
	if path := criticalPath(picture, planned); len(path) > 1 && len(list.Filter(path, isDrawn)) == len(path) {
		picture.Lists = append(picture.Lists, sdk.WorkList{Name: "critical_path", Title: "Critical path", Total: len(path), Rows: path})
	}
	return nil
}

// criticalPath is the one that the picture numbers, or else that of all the work.
func criticalPath(picture *sdk.Picture, planned *core.Graph) []sdk.Entry {
	steps := list.Filter(picture.Nodes, func(node sdk.PictureNode) bool { return node.Step > 0 })
	slices.SortFunc(steps, func(a, b sdk.PictureNode) int { return a.Step - b.Step })
	if len(steps) == 0 && !picture.Staged {
		plan := planned.Plan()
		steps = list.Map(plan.CriticalPath(plan.Work(core.Nowhere)), func(v core.Vertex) sdk.PictureNode { return view.Node(planned, v) })
	}
	return list.Map(steps, func(node sdk.PictureNode) sdk.Entry { return sdk.Entry{ID: node.ID, Title: node.Title} })
}

// addCuts gives a picture with cycles the cuts that the question cycles advises.
func addCuts(ctx context.Context, session *query.Session, picture *sdk.Picture, reading Reading) error {
	const maxCuts = 1000
	cycles, isOwn := reading.Result.(cyclesResult)
	if !isOwn {
		// Edges that are already cut are those of folders or of a plan, which cycles would not know.
		if !slices.ContainsFunc(picture.Edges, func(edge sdk.PictureEdge) bool { return edge.InCycle && !edge.Cut }) || reading.TrackedOnly {
			return nil
		}
		var err error
		if cycles, err = query.Ask[cyclesResult](ctx, session, "cycles", nil, nil); err != nil {
			return err
		}
	}
	picture.Cuts = cycles.BestCuts(maxCuts)
	return nil
}
