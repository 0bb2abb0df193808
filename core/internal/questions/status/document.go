package status

import (
	"cmp"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	maxBytes     = 4000
	maxProjects  = 8
	maxNotes     = 3
	maxNoteBytes = 300
)

type output struct {
	Notes []string `json:"notes"`
	// Sources has each format that was read, the most recently changed first.
	Sources []Source `json:"sources"`
	// Projects is empty unless there are several.
	Projects []Project `json:"projects"`
	// Summary counts the work that the filter keeps.
	Summary Counts `json:"summary"`
	// Active is the work that is under way.
	Active []activeRow `json:"active"`
	// InFlight has the branches that have taken work.
	InFlight []branches.Summary `json:"in_flight"`
	// Next is the work that can be handed out, the most pressing first.
	Next []workRow `json:"next"`
	// Bottlenecks is the other work that most waits for.
	Bottlenecks []bottleneckRow `json:"bottlenecks"`
	// Closable is unfinished, although every part of it is finished.
	Closable []workRow `json:"closable"`
	// Stuck is the work that is deadlocked.
	Stuck []stuckRow `json:"stuck"`
	// Drift counts the rows that `drift` would list.
	Drift  evidence.Counts `json:"drift"`
	Totals totals          `json:"totals"`
	// Problems counts what `check` finds.
	Problems Problems `json:"problems"`
	// Code sums up the source files.
	Code Code `json:"code"`
}

type totals struct {
	Sources     int `json:"sources"`
	Projects    int `json:"projects"`
	Active      int `json:"active"`
	InFlight    int `json:"in_flight"`
	Next        int `json:"next"`
	Bottlenecks int `json:"bottlenecks"`
	Closable    int `json:"closable"`
	Stuck       int `json:"stuck"`
}

type named struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

type workRow struct {
	named
	Reason string `json:"reason"`
}

type activeRow struct {
	named
	Readiness sdk.Readiness   `json:"readiness"`
	Progress  agenda.Progress `json:"progress"`
}

type bottleneckRow struct {
	named
	// Waiting counts the unfinished work that waits for it, at any depth.
	Waiting int `json:"waiting"`
}

type stuckRow struct {
	named
	// Cause is `cycle`, `missing`, `unreadable`, or `waiting` for work that only waits on other deadlocked work.
	Cause core.Cause `json:"cause"`
	// Fix is the command or the edit that ends the deadlock.
	Fix string `json:"fix"`
}

// Document shortens the titles, and then the lists, until all fits.
func (r *Result) Document() sdk.Object {
	shapes := []struct{ rows, textBytes int }{{0, 48}, {1, 48}, {2, 48}, {3, 48}, {4, 48}, {5, 48}, {5, 60}, {5, 80}, {5, 120}}
	document := func(shape int) sdk.Object { return query.Encode(r.output(shapes[shape].rows, shapes[shape].textBytes)) }
	bound := query.Bound{Format: "json", Options: map[string]string{"compact": "true"}, Bytes: maxBytes}
	return document(r.session.Fit(len(shapes)-1, func(shape int) sdk.Result { return sdk.Result{Document: document(shape)} }, bound))
}

func (r *Result) output(rows, textBytes int) output {
	const fixBytes = 200
	name := func(v core.Vertex) named {
		return named{ID: r.Graph.ID(v), Title: safetext.Truncate(r.Graph.Node(v).Title, textBytes)}
	}
	work := func(item *agenda.Item) workRow {
		return workRow{name(item.Vertex), joinFacts(item.Facts(), "nothing blocks it", textBytes)}
	}
	return output{
		Notes:   list.Map(first(r.Notes, maxNotes), func(note string) string { return safetext.Truncate(note, maxNoteBytes) }),
		Sources: first(r.Sources, maxRows), Projects: first(r.Projects, maxProjects),
		Summary: r.Counts, Drift: r.Drift, Problems: r.Problems,
		Code: Code{Files: r.Code.Files, Folders: first(r.Code.Folders, rows), Unscanned: r.gapSentences()},
		Active: list.Map(first(r.Active, rows), func(item *agenda.Item) activeRow {
			return activeRow{name(item.Vertex), r.Graph.Plan().Readiness(item.Vertex), item.Progress}
		}),
		InFlight: first(r.InFlight, rows),
		Next:     list.Map(first(r.Next, rows), work), Closable: list.Map(first(r.Closable, rows), work),
		Bottlenecks: list.Map(first(r.Bottlenecks, rows), func(one agenda.Bottleneck) bottleneckRow {
			return bottleneckRow{name(one.Vertex), one.Waiting}
		}),
		Stuck: list.Map(first(r.Deadlocks, rows), func(deadlock core.Deadlock) stuckRow {
			fix := r.Fix(deadlock)
			if len(fix) > fixBytes { // Half a command would be worse than none.
				fix = "see " + r.session.Command("plan")
			}
			return stuckRow{name(deadlock.Vertex), deadlock.Cause, fix}
		}),
		Totals: totals{
			Sources: len(r.Sources), Active: len(r.Active), Next: len(r.Next), Bottlenecks: r.BottleneckCount, Closable: len(r.Closable),
			Stuck: len(r.Deadlocks), Projects: len(r.Projects), InFlight: len(r.InFlight),
		},
	}
}

func (r *Result) gapSentences() []string {
	const maxGapBytes = 160
	return list.Map(r.gaps.Sentences(r.session), func(gap string) string { return safetext.Truncate(gap, maxGapBytes) })
}

// first differs from [list.First] in that a count of 0 gives none.
func first[Item any](items []Item, count int) []Item { return items[:min(len(items), count)] }

// joinFacts joins as many whole facts as fit.
func joinFacts(facts []string, otherwise string, maxBytes int) string {
	if len(facts) == 0 {
		return otherwise
	}
	text := ""
	for _, fact := range facts {
		if longer := strings.TrimPrefix(text+"; "+fact, "; "); len(longer) <= maxBytes {
			text = longer
		}
	}
	clause, _, _ := strings.Cut(facts[0], ": ")
	return cmp.Or(text, safetext.Truncate(clause, maxBytes))
}
