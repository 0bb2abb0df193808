// Package evidence checks unfinished work against the repository: whether it looks built,
// has stalled, or is set aside. It never unblocks work. docs/drift.md gives its rules.
package evidence

import (
	"cmp"
	"context"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Content is what a graph needs for [Gather].
const Content = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentProgress | sdk.ContentBodies

// defaultStalledAfter is how long work must lie untouched to have stalled, unless the config says otherwise.
const defaultStalledAfter = 90 * 24 * time.Hour

// Kind says what a piece of evidence is.
type Kind string

// The kinds of evidence.
const (
	// Added is a file or a name that the work mentions, and that is new since it was written.
	Added Kind = "added"
	// Missing is one that the code still lacks. It counts against the finding.
	Missing Kind = "missing"
	// Commit is a commit that was made for the work, or that reads like it.
	Commit Kind = "commit"
	// Process is an open task that changes no file.
	Process Kind = "process"
	// Statement is what the work's own text or tool says.
	Statement Kind = "statement"
	// LastChange is the last that was done to the work or its tracker.
	LastChange Kind = "last_change"
)

// Evidence is one fact that a person can check, at a commit or a line.
type Evidence struct {
	Kind   Kind   `json:"kind"`
	Text   string `json:"text"`
	Commit string `json:"commit"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

// Finding is what the repository shows of one piece of work.
type Finding struct {
	agenda.Finding
	// Score is the strength of the evidence, from 0 to 1. It is no probability.
	Score    float64
	Evidence []Evidence
}

// Findings is what the repository shows of a workspace's unfinished work.
type Findings struct {
	Graph *core.Graph
	// ByID has the work that has evidence of its own.
	ByID     map[string]Finding
	Trackers []*Tracker
	// Notes say what could not be checked, and HistoryNotes which history was missing.
	Notes, HistoryNotes []string
	// Unchecked says that git failed to give the code that some work had to be compared with.
	Unchecked bool
}

// Agenda returns the agenda of any graph of the workspace, with the actions that the evidence calls for.
func (f *Findings) Agenda(graph *core.Graph) *agenda.Agenda {
	findings := make(map[string]agenda.Finding, len(f.ByID))
	for id, finding := range f.ByID {
		findings[id] = finding.Finding
	}
	return agenda.WithFindings(graph, findings)
}

// AsWrittenParam returns the switch that leaves history out.
func AsWrittenParam(asWritten *bool) query.Param {
	return query.Param{Name: "as-written", Value: query.Bool(asWritten), Doc: "go by the spec files alone, without history or branches"}
}

// Loader has git read the history while the caller loads what else it needs.
type Loader struct {
	session *query.Session
	// history is nil if it is left out.
	history *attribution.Loader
}

// NewLoader starts git, unless the work is to be taken as written. The caller must close it.
func NewLoader(ctx context.Context, session *query.Session, asWritten bool) *Loader {
	loader := &Loader{session: session}
	if UsesHistory(session, asWritten) {
		loader.history = attribution.NewLoader(ctx, &session.Layout)
	}
	return loader
}

// UsesHistory is false on request, for an answer that must be the same in every clone, and for a graph from a file.
func UsesHistory(session *query.Session, asWritten bool) bool {
	return !asWritten && !session.TrackedOnly && !session.FromInput
}

// Close ends git, if it still runs.
func (l *Loader) Close() {
	if l.history != nil {
		l.history.Close()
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

// History returns a history that was read for another purpose, or nil if it is to be left out.
func History(session *query.Session, asWritten bool, history *attribution.Index) *attribution.Index {
	if !UsesHistory(session, asWritten) {
		return nil
	}
	return history
}

// Check is [Gather] with the loader's history.
func (l *Loader) Check(ctx context.Context, graph *core.Graph, wanted func(spec core.Vertex) bool) (*Findings, error) {
	if l.history == nil {
		return Gather(ctx, l.session, graph, nil, wanted)
	}
	history, err := l.history.Index(ctx, graph)
	if err != nil {
		return nil, err
	}
	return Gather(ctx, l.session, graph, history, wanted)
}

// Gather checks the unfinished specs that wanted accepts, or all if it is nil, with their tasks.
// With a nil history it goes by their text alone.
func Gather(
	ctx context.Context, session *query.Session, graph *core.Graph, history *attribution.Index, wanted func(spec core.Vertex) bool,
) (*Findings, error) {
	findings := &Findings{Graph: graph, ByID: map[string]Finding{}}
	index := history
	if history == nil {
		index = attribution.New(graph, nil)
	}
	findings.HistoryNotes = index.Notes()
	for _, project := range session.Projects {
		work := index.Project(project.Name)
		if work == nil || len(work.Work) == 0 {
			continue
		}
		settings, err := config.Of(&session.Layout, project.Root)
		if err != nil {
			return nil, err
		}
		check := &audit{
			Findings: findings, session: session, project: project, work: work, timeline: newTimeline(work),
			stalledAfter: cmp.Or(settings.Drift.StalledAfter, defaultStalledAfter), asWritten: history == nil,
		}
		check.readStillOpen(settings.Drift)
		if err := check.run(ctx, wanted); err != nil {
			return nil, err
		}
	}
	return findings, nil
}
