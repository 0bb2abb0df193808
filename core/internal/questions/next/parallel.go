package next

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/tasktitle"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// Parallel is the work to do side by side.
type Parallel struct {
	// Graph has every task and the code. The vertices of Choice and InProgress belong to it.
	Graph *core.Graph
	footprint.Choice
	InProgress []core.Vertex
	// Picked has the item of each pick.
	Picked []*agenda.Item
}

func (r *Result) pickParallel(ctx context.Context) error {
	history := attribution.NewLoader(ctx, &r.session.Layout)
	defer history.Close()
	loader := evidence.NewLoader(ctx, r.session, evidence.Options{AsWritten: r.asWritten, History: history, Scope: branches.AllFiles})
	defer loader.Close()
	whole, index, err := footprint.LoadWith(ctx, r.session, query.Need{Content: evidence.Content}, history)
	if err != nil {
		return err
	}
	findings, err := loader.Check(ctx, whole, nil)
	if err != nil {
		return err
	}
	offered := whole
	if !r.tasks && hasUnplannedTasks(whole) {
		if offered, err = r.session.Load(ctx, agenda.Need(false)); err != nil {
			return err
		}
	}
	r.rank(offered, findings)
	r.Parallel = &Parallel{Graph: whole, InProgress: workInProgress(whole, offered, findings.Agenda(whole))}
	var candidates []core.Vertex
	items := map[core.Vertex]*agenda.Item{}
	for _, item := range r.withAction(agenda.Work) {
		if v, known := whole.ByID(offered.ID(item.Vertex)); known {
			candidates = append(candidates, v)
			items[v] = item
		}
	}
	r.Parallel.Choice = index.Parallel(candidates, r.Parallel.InProgress, *r.parallel, findings.Branches.Busy()...)
	r.Parallel.Picked = list.Map(r.Parallel.Picks, func(pick footprint.Pick) *agenda.Item { return items[pick.Work] })
	r.Notes = append(r.Notes, index.Notes()...)
	isUnknown := func(pick footprint.Pick) bool {
		return len(pick.Files) == 0 && !tasktitle.IsProcessTask(whole.Node(pick.Work))
	}
	if unknown := list.Filter(r.Parallel.Picks, isUnknown); len(unknown) > 0 {
		ids := list.Map(unknown, func(pick footprint.Pick) string { return whole.ID(pick.Work) })
		r.Notes = append(r.Notes, "No source files are known for "+report.Some(ids, 3)+", so a conflict there cannot be ruled out.")
	}
	return nil
}

// hasUnplannedTasks reports whether a graph has tasks that are offered only on request.
func hasUnplannedTasks(graph *core.Graph) bool {
	for v := range graph.Len() {
		if graph.Node(v).Kind == sdk.KindTask && !graph.Origin(v).PlansTasks {
			return true
		}
	}
	return false
}

// workInProgress returns what somebody is working on, whatever the filter. A task that is not offered stands for its spec.
func workInProgress(whole, offered *core.Graph, facts *agenda.Agenda) (work []core.Vertex) {
	for _, v := range whole.Plan().Work(core.Nowhere) {
		item := facts.Item(v)
		isTaken := item.Action == agenda.Taken && item.EvidenceFrom == item
		if !isTaken && (item.Node().State != sdk.StateActive || item.Action.IsFromEvidence()) {
			continue
		}
		if _, isOffered := offered.ByID(item.ID()); !isOffered {
			work = append(work, agenda.SpecOf(whole, v))
		} else if isTaken || item.Action == agenda.Work || item.Action == agenda.Children && hidesTasks(whole, offered, v) {
			work = append(work, v)
		}
	}
	slices.Sort(work)
	return slices.Compact(work)
}

func hidesTasks(whole, offered *core.Graph, spec core.Vertex) bool {
	_, isOffered := offered.ByID(whole.ID(agenda.Parts(whole, spec)[0]))
	return !isOffered
}

// other returns the id of the work, or the name of the branch, that a piece of work would meet.
func (p *Parallel) other(conflict footprint.Conflict) string {
	if conflict.Branch != "" {
		return conflict.Branch
	}
	return p.Graph.ID(conflict.B)
}

// describe says where a piece of work would meet another.
func (p *Parallel) describe(conflict footprint.Conflict) string {
	other := p.other(conflict)
	files := report.Some(conflict.Files, 2)
	if conflict.Branch != "" {
		return "the branch " + other + " has changed " + files
	}
	if conflict.InProgress {
		other += " (in progress)"
	}
	if conflict.Stated {
		return "it and " + other + " both name " + files
	}
	return fmt.Sprintf("%.0f%% likely to meet %s in %s", 100*conflict.Risk, other, files)
}

func (r *Result) parallelReport() []sdk.Section {
	const (
		shownFiles     = 3
		shownConflicts = 5
	)
	p := r.Parallel
	picks := sdk.Section{Title: fmt.Sprintf("To work on at once (%d of %d asked for)", len(p.Picks), *r.parallel)}
	for i, pick := range p.Picks {
		picks.Items = append(picks.Items,
			sdk.Item{Mark: fmt.Sprintf("%d.", i+1), Text: p.name(pick.Work)},
			sdk.Item{Indent: 1, Text: sdk.Line{report.Muted("why: "), report.Plain(p.Picked[i].Reason())}})
		if len(pick.Files) > 0 {
			files := report.Plain(report.Some(fileIDs(pick), shownFiles))
			picks.Items = append(picks.Items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted("files: "), files}})
		}
	}
	if len(p.Picks) == 0 {
		picks = report.Sentence(report.Plain("Nothing more can start: all the ready work is in progress, or would meet work that is."))
	}
	conflicts := func(title string, all []footprint.Conflict) sdk.Section {
		shown := list.First(all, *cmp.Or(r.limit, new(shownConflicts)))
		section := sdk.Section{Title: title}
		if len(shown) < len(all) {
			section.Title += fmt.Sprintf(" (%d of %d; %s shows all)", len(shown), len(all), r.session.Flag("limit=0"))
		}
		for _, one := range shown {
			text := sdk.Line{report.Code(p.Graph.ID(one.A)), report.Plain(": " + p.describe(one))}
			section.Items = append(section.Items, sdk.Item{Mark: "-", Text: text})
		}
		return section
	}
	sections := report.NonEmpty(picks, conflicts("Risks that remain", p.Conflicts), conflicts("Passed over", p.Passed))
	if len(p.InProgress) > 0 {
		sections = append(sections, report.Sentence(report.Plain("Already in progress: "+report.Some(view.IDs(p.Graph, p.InProgress), 5)+".")))
	}
	return sections
}

func (p *Parallel) name(v core.Vertex) sdk.Line {
	const maxTitle = 140
	return sdk.Line{report.Code(p.Graph.ID(v)), report.Plain("  " + safetext.Truncate(p.Graph.Node(v).Title, maxTitle))}
}
