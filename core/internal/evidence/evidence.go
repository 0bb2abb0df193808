// Package evidence checks unfinished work against the repository: whether it looks built,
// has stalled, is set aside or is taken. It never unblocks work. docs/drift.md gives its rules.
package evidence

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/memo"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Content is what a graph needs for [Loader.Check].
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
	// Branch is a branch or a worktree that has the work.
	Branch Kind = "branch"
	// Statement is what the work's own text or tool says.
	Statement Kind = "statement"
	// LastChange is the last that was done to the work or its tracker.
	LastChange Kind = "last_change"
)

// Evidence is one fact that a person can check, at a commit or a line.
type Evidence struct {
	// Kind is added, missing, commit, process, branch, statement or last_change.
	Kind Kind `json:"kind"`
	// Text is the name, the commit's day and subject, or the words.
	Text string `json:"text"`
	// Commit is the start of a commit's id, or empty.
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
	// Branches is the work that is not on the main line yet. It is nil if history is left out.
	Branches *branches.Survey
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
	return agenda.New(graph, findings)
}

type findingsKey struct{}

// checked is what findings rest on, beside the graph and the files.
type checked struct {
	history *attribution.Index
	specs   string
}

// check judges the unfinished specs that wanted accepts, with their tasks. With a nil history it goes by their text alone.
func check(
	ctx context.Context, session *query.Session, graph *core.Graph, history *attribution.Index, wanted func(spec core.Vertex) bool,
) (*Findings, error) {
	specs := list.Filter(view.All(graph), func(v core.Vertex) bool {
		return graph.InScope(v) && graph.Plan().Unfinished(v) && (wanted == nil || wanted(v))
	})
	state := checked{history, fmt.Sprint(specs)}
	kept, err := memo.Latest(&session.Layout, graph, findingsKey{}, state, func(inputs *memo.Inputs) (*Findings, error) {
		return auditProjects(ctx, session, graph, history, view.NewSet(graph, specs), inputs)
	})
	if err != nil {
		return nil, err
	}
	own := *kept
	own.ByID = maps.Clone(kept.ByID)
	own.Notes = slices.Clone(kept.Notes)
	return &own, nil
}

func auditProjects(
	ctx context.Context, session *query.Session, graph *core.Graph, history *attribution.Index, wanted view.Set, inputs *memo.Inputs,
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
		one := &audit{
			Findings: findings, session: session, project: project, work: work, timeline: newTimeline(work),
			reader:       session.Reader(project.Root),
			stalledAfter: cmp.Or(settings.Drift.StalledAfter, defaultStalledAfter), asWritten: history == nil,
		}
		one.readStillOpen(settings.Drift)
		if err := one.run(ctx, wanted); err != nil {
			return nil, err
		}
		inputs.Add(project.Root, append(one.reader.Visited(), config.File)...)
	}
	inputs.Incomplete = findings.Unchecked
	return findings, nil
}
