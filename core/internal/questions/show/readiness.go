package show

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// explain says why the work waits, or what it calls for.
func (r *Result) explain(ctx context.Context) {
	const maxBlockers = 5
	graph := r.graph
	v := r.Vertex
	plan := r.graph.Plan()
	if r.whole.Readiness == "" {
		if node := graph.Node(v); node.Kind == sdk.KindTask && !node.State.Finished() {
			r.whole.Reason = "the work that it is a part of is finished"
		}
		return
	}
	item := r.agenda.Item(v)
	r.whole.Action = item.OfferedAction()
	r.whole.Branch = item.Branch()
	var reasons []string
	if r.whole.Readiness == sdk.Deadlocked {
		planned := schedule.New(ctx, r.session, graph, v)
		deadlock := planned.Deadlocks[slices.IndexFunc(planned.Deadlocks, func(one core.Deadlock) bool { return one.Vertex == v })]
		reasons = append(reasons, r.clip(planned.Cause(deadlock)), "fix: "+planned.Fix(deadlock))
	}
	if blockers := item.Blockers(); len(blockers) > 0 {
		waits := "waits for " + report.Some(view.IDs(graph, blockers), maxBlockers)
		if direct := plan.Blockers(v); len(direct) == 1 && graph.Node(direct[0]).Kind == sdk.KindStage && graph.Node(direct[0]).Title != "" {
			waits += " (" + safetext.Truncate(graph.Node(direct[0]).Title, 60) + ")"
		}
		reasons = slices.Insert(reasons, 0, waits)
	}
	if hold := view.Hold(graph, v); hold != "" {
		reasons = append(reasons, "on hold: "+r.clip(hold))
	}
	if item.EvidenceFrom != nil {
		r.whole.Evidence = r.findings.ByID[item.EvidenceFrom.ID()].Evidence
	}
	switch {
	case item.Action.IsFromEvidence():
		reasons = slices.Insert(reasons, 0, item.Reason())
	case item.EvidenceFrom != nil:
		reasons = append(reasons, item.Facts()...)
	case item.Action == agenda.Close:
		reasons = append(reasons, "every part is finished, so it can be closed")
	case item.Action == agenda.Children && len(reasons) == 0:
		reasons = append(reasons, r.firstStep())
	case graph.Node(v).Draft:
		reasons = append(reasons, "it is a draft")
	}
	r.whole.Reason = cmp.Or(strings.Join(reasons, "; "), "nothing blocks it")
}

// firstStep names the parts to start with.
func (r *Result) firstStep() string {
	parts := agenda.AllParts(r.graph, r.Vertex)
	ready := r.agenda.Rank(list.Filter(parts, func(v core.Vertex) bool { return r.graph.Plan().Readiness(v) == sdk.Ready }))
	if len(ready) == 0 {
		return "none of its unfinished parts can start"
	}
	ready = list.Filter(ready, func(item *agenda.Item) bool { return item.Action == ready[0].Action })
	names := report.Some(list.Map(ready, func(item *agenda.Item) string { return r.graph.ID(item.Vertex) }), 3)
	switch action := ready[0].Action; {
	case action == agenda.Close || action == agenda.Verify:
		return string(action) + " " + names
	case action.IsFromEvidence():
		return "none of its unfinished parts is to be started now"
	default:
		return "start with " + names
	}
}
