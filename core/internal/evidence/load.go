package evidence

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

// AsWrittenParam returns the switch that leaves history out.
func AsWrittenParam(asWritten *bool) query.Param {
	return query.Param{Name: "as-written", Value: query.Bool(asWritten), Doc: "go by the spec files alone, without history or branches"}
}

// UsesHistory is false on request, for an answer that must be the same in every clone, and for a graph from a file.
func UsesHistory(session *query.Session, asWritten bool) bool {
	return !asWritten && !session.TrackedOnly && !session.FromInput
}

// Options say what a loader reads.
type Options struct {
	// AsWritten leaves out history and branches.
	AsWritten bool
	// History, if not nil, is a loader that the caller has started, and will close.
	History *attribution.Loader
	Scope   branches.Scope
}

// Loader has git read the history and the branches while the caller loads what else it needs.
type Loader struct {
	session *query.Session
	// Both are nil if history is left out.
	history     *attribution.Loader
	branches    *branches.Loader
	ownsHistory bool
}

// NewLoader starts git, unless the work is to be taken as written. The caller must close it.
func NewLoader(ctx context.Context, session *query.Session, options Options) *Loader {
	loader := &Loader{session: session}
	if !UsesHistory(session, options.AsWritten) {
		return loader
	}
	loader.history = options.History
	if loader.ownsHistory = options.History == nil; loader.ownsHistory {
		loader.history = attribution.NewLoader(ctx, &session.Layout)
	}
	loader.branches = branches.Start(ctx, &session.Layout, branches.Options{Scope: options.Scope})
	return loader
}

// Close ends git, if it still runs.
func (l *Loader) Close() {
	if l.ownsHistory {
		l.history.Close()
	}
	if l.branches != nil {
		l.branches.Close()
	}
}

// Planned reads the work that next offers, which has only some sources' tasks unless all are asked for.
// Where that is all the work, it is the graph that [Loader.Load] checks, so that the specs are read once.
func (l *Loader) Planned(ctx context.Context, allTasks bool) (*core.Graph, error) {
	hidesTasks := func(source sdk.SourceInfo) bool { return source.Provides.Any(sdk.ContentTasks) && !source.PlansTasks }
	for _, project := range l.session.Projects {
		if !allTasks && slices.ContainsFunc(project.Sources, hidesTasks) {
			return l.session.Load(ctx, agenda.Need(false))
		}
	}
	return l.session.Load(ctx, query.Need{Content: Content})
}

// Load reads the work in full and checks all of it.
func (l *Loader) Load(ctx context.Context) (*Findings, error) {
	graph, err := l.session.Load(ctx, query.Need{Content: Content})
	if err != nil && query.ErrorOf(err).Kind == query.NoSource {
		return &Findings{Graph: core.Link(nil)}, nil
	} else if err != nil {
		return nil, err
	}
	return l.Check(ctx, graph, nil)
}

// Check checks the unfinished specs of a graph that wanted accepts, or all if it is nil. It may be called once.
func (l *Loader) Check(ctx context.Context, graph *core.Graph, wanted func(spec core.Vertex) bool) (*Findings, error) {
	if l.history == nil {
		return check(ctx, l.session, graph, nil, wanted)
	}
	var (
		survey   *branches.Survey
		history  *attribution.Index
		findings *Findings
	)
	surveyBranches := func() (err error) {
		survey, err = l.branches.Survey(ctx, l.session, graph)
		return err
	}
	checkWork := func() (err error) {
		if history, err = l.history.Index(ctx, graph); err == nil {
			findings, err = check(ctx, l.session, graph, history, wanted)
		}
		return err
	}
	if err := parallel.Do(ctx, checkWork, surveyBranches); err != nil {
		return nil, err
	}
	findings.Branches = survey
	findings.addClaims(history)
	return findings, nil
}

// addClaims lets a branch overrule other evidence, since it shows that someone is at the work now. But work
// that looks built here stays so, whatever other branches hold, unless this branch was made to build it.
func (f *Findings) addClaims(history *attribution.Index) {
	f.Notes = append(f.Notes, f.Branches.Notes...)
	for id, claim := range f.Branches.Claims() {
		if v, known := f.Graph.ByID(id); known && f.ByID[id].Action == agenda.Verify && (!claim.Own || !f.isMadeFor(history.Work(v))) {
			continue
		}
		finding := agenda.Finding{Action: agenda.Taken, Reason: claim.Reason, Branch: claim.Branch}
		if claim.Own {
			finding = agenda.Finding{Reason: claim.Reason, IsOwn: true}
			if f.ByID[id].Action == agenda.Work {
				finding.Action = agenda.Work
			}
		}
		f.ByID[id] = Finding{Finding: finding, Score: 1, Evidence: []Evidence{{Kind: Branch, Text: claim.Branch}}}
	}
}

// isMadeFor reports whether the branch that is checked out is named for some work, or took it up from
// the main line. A long-lived branch, on which the spec was both written and built, is neither.
func (f *Findings) isMadeFor(work *attribution.Work) bool {
	isWrittenThere := func(spec *branches.Spec) bool { return spec.Here == work.Spec.Vertex && spec.Basis == branches.Added }
	return slices.ContainsFunc(f.Branches.Branches, func(branch *branches.Branch) bool {
		return branch.IsOwn && !slices.ContainsFunc(branch.Specs, isWrittenThere)
	})
}
