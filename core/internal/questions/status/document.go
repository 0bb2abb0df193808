package status

import (
	"cmp"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	maxBytes = 4000
	maxNotes = 3
)

type output struct {
	Notes       []string        `json:"notes"`
	Sources     []source        `json:"sources"`
	Summary     summary         `json:"summary"`
	Active      []activeRow     `json:"active"`
	Next        []workRow       `json:"next"`
	Bottlenecks []bottleneckRow `json:"bottlenecks"`
	Closable    []workRow       `json:"closable"`
	Stuck       []stuckRow      `json:"stuck"`
	Totals      totals          `json:"totals"`
	Problems    problems        `json:"problems"`
	Code        code            `json:"code"`
}

type summary struct {
	schedule.Summary
	// OnHold counts those of the blocked that their own tool holds back.
	OnHold   int `json:"on_hold"`
	Finished int `json:"finished"`
}

type totals struct {
	Sources     int `json:"sources"`
	Active      int `json:"active"`
	Next        int `json:"next"`
	Bottlenecks int `json:"bottlenecks"`
	Closable    int `json:"closable"`
	Stuck       int `json:"stuck"`
}

type problems struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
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
	Waiting int `json:"waiting"`
}

type stuckRow struct {
	named
	Cause core.Cause `json:"cause"`
	Fix   string     `json:"fix"`
}

// document shortens the titles, and then the lists, until all fits.
func (o *overview) document() (document sdk.Object) {
	room := maxBytes - view.SharedBytes(o.diagnostics)
	for _, shape := range []struct{ rows, text int }{{5, 120}, {5, 80}, {5, 60}, {5, 48}, {4, 48}, {3, 48}, {2, 48}, {1, 48}, {0, 48}} {
		if document = query.Encode(o.output(shape.rows, shape.text)); view.CompactBytes(document) <= room {
			break
		}
	}
	return document
}

func (o *overview) output(rows, textBytes int) output {
	const noteBytes, fixBytes = 300, 200
	name := func(v core.Vertex) named {
		return named{ID: o.Graph.ID(v), Title: safetext.Truncate(o.Graph.Node(v).Title, textBytes)}
	}
	work := func(item *agenda.Item) workRow {
		return workRow{name(item.Vertex), fitting(item.Facts(), "nothing blocks it", textBytes)}
	}
	return output{
		Notes:   list.Map(first(o.notes, maxNotes), func(note string) string { return safetext.Truncate(note, noteBytes) }),
		Sources: first(o.sources, maxRows), Summary: o.summary, Problems: o.problems,
		Code: code{Files: o.code.Files, Folders: first(o.code.Folders, rows), Unscanned: o.gapSentences()},
		Active: list.Map(first(o.active, rows), func(item *agenda.Item) activeRow {
			return activeRow{name(item.Vertex), o.Graph.Plan().Readiness(item.Vertex), item.Progress}
		}),
		Next: list.Map(first(o.next, rows), work), Closable: list.Map(first(o.closable, rows), work),
		Bottlenecks: list.Map(first(o.bottlenecks, rows), func(one agenda.Bottleneck) bottleneckRow {
			return bottleneckRow{name(one.Vertex), one.Waiting}
		}),
		Stuck: list.Map(first(o.Deadlocks, rows), func(deadlock core.Deadlock) stuckRow {
			fix := o.Fix(deadlock)
			if len(fix) > fixBytes { // Half a command would be worse than none.
				fix = "see " + o.session.Command("plan")
			}
			return stuckRow{name(deadlock.Vertex), deadlock.Cause, fix}
		}),
		Totals: totals{
			Sources: len(o.sources), Active: len(o.active), Next: len(o.next), Bottlenecks: o.bottleneckCount, Closable: len(o.closable),
			Stuck: len(o.Deadlocks),
		},
	}
}

func first[Item any](items []Item, count int) []Item { return items[:min(len(items), count)] }

// fitting joins as many whole facts as fit.
func fitting(facts []string, otherwise string, maxBytes int) string {
	if len(facts) == 0 {
		return otherwise
	}
	text := ""
	for _, fact := range facts {
		if longer := strings.TrimPrefix(text+"; "+fact, "; "); len(longer) <= maxBytes {
			text = longer
		}
	}
	return cmp.Or(text, safetext.Truncate(facts[0], maxBytes))
}
