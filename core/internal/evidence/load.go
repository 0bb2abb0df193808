package evidence

import (
	"cmp"
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/query"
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

// Loader has git read the history and the branches while the caller loads what else it needs.
type Loader struct {
	session *query.Session
	// Both are nil if history is left out.
	history  *attribution.Loader
	branches *branches.Loader
}

// NewLoader starts git, unless the work is to be taken as written. The caller must close it.
func NewLoader(ctx context.Context, session *query.Session, asWritten bool) *Loader {
	loader := &Loader{session: session}
	if UsesHistory(session, asWritten) {
		loader.history = attribution.NewLoader(ctx, &session.Layout)
		loader.branches = branches.Start(ctx, &session.Layout, branches.Options{})
	}
	return loader
}

// Close ends git, if it still runs.
func (l *Loader) Close() {
	if l.history != nil {
		l.history.Close()
		l.branches.Close()
	}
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

// Check checks the unfinished specs of a graph that wanted accepts, or all if it is nil.
func (l *Loader) Check(ctx context.Context, graph *core.Graph, wanted func(spec core.Vertex) bool) (*Findings, error) {
	if l.history == nil {
		return check(ctx, l.session, graph, nil, wanted)
	}
	return l.checkWith(ctx, graph, func() (*attribution.Index, error) { return l.history.Index(ctx, graph) }, wanted)
}

// Gather is [Loader.Check] for a caller that has read the history for another purpose. A nil history leaves out the branches too.
func Gather(
	ctx context.Context, session *query.Session, graph *core.Graph, history *attribution.Index, wanted func(spec core.Vertex) bool,
) (*Findings, error) {
	if history == nil {
		return check(ctx, session, graph, nil, wanted)
	}
	loader := &Loader{session: session, branches: branches.Start(ctx, &session.Layout, branches.Options{})}
	defer loader.branches.Close()
	return loader.checkWith(ctx, graph, func() (*attribution.Index, error) { return history, nil }, wanted)
}

// History returns a history for [Gather], or nil if it is to be left out.
func History(session *query.Session, asWritten bool, history *attribution.Index) *attribution.Index {
	if !UsesHistory(session, asWritten) {
		return nil
	}
	return history
}

// checkWith surveys the branches while it checks the work, since the survey mostly waits for git.
func (l *Loader) checkWith(
	ctx context.Context, graph *core.Graph, readHistory func() (*attribution.Index, error), wanted func(spec core.Vertex) bool,
) (*Findings, error) {
	var (
		survey              *branches.Survey
		history             *attribution.Index
		findings            *Findings
		surveyErr, checkErr error
	)
	steps := []func(){
		func() { survey, surveyErr = l.branches.Survey(ctx, l.session, graph) },
		func() {
			if history, checkErr = readHistory(); checkErr == nil {
				findings, checkErr = check(ctx, l.session, graph, history, wanted)
			}
		},
	}
	err := parallel.Each(ctx, len(steps), func(_ *struct{}, i int) { steps[i]() })
	if err = cmp.Or(err, checkErr, surveyErr); err != nil {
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
