package evidence

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Counts counts the rows of drift: specs, and the tasks that differ from their specs.
type Counts struct {
	// Built counts the work that looks built.
	Built int `json:"built"`
	// Stalled counts the work that was begun and then left.
	Stalled int `json:"stalled"`
	// SetAside counts the work whose text says that it is not to be done now.
	SetAside int `json:"set_aside"`
}

// Count counts some work as drift lists it.
func Count(items []*agenda.Item) (counts Counts) {
	for _, item := range items {
		switch {
		case item.FollowsParent():
		case item.Action == agenda.Verify:
			counts.Built++
		case item.Action == agenda.Stalled:
			counts.Stalled++
		case item.Action == agenda.Aside:
			counts.SetAside++
		}
	}
	return counts
}

// Clauses words each count that is not 0, as in "2 look built".
func (c Counts) Clauses() (clauses []string) {
	add := func(count int, singular, plural string) {
		if count == 1 {
			clauses = append(clauses, "1 "+singular)
		} else if count > 1 {
			clauses = append(clauses, fmt.Sprint(count, " ", plural))
		}
	}
	add(c.Built, "looks built", "look built")
	add(c.Stalled, "has stalled", "have stalled")
	add(c.SetAside, "is set aside", "are set aside")
	return clauses
}

// Describe says in a sentence that a tracker has stopped.
func (f *Findings) Describe(t *Tracker) string {
	name := t.Source
	if slices.ContainsFunc(f.Trackers, func(other *Tracker) bool { return other.Project != t.Project }) {
		name += " in " + t.Project
	}
	dates := []string{"it last changed on " + t.when()}
	if t.orEarlier {
		dates[0] += " or before"
	}
	for _, other := range f.Trackers {
		if other.Project == t.Project && !other.Stopped && other.Day() != "" {
			dates = append(dates, other.Source+" on "+other.Day())
		}
	}
	unfinished := report.Count(t.Unfinished, "unfinished spec")
	return fmt.Sprintf("%s looks abandoned: %s. It has %s.", name, strings.Join(dates, ", and "), unfinished)
}

// Lines words some evidence for people, with all the missing names on one line. It does not repeat the reason.
func Lines(evidence []Evidence, reason string) (lines []sdk.Line) {
	var missing []string
	for _, one := range evidence {
		if one.Kind == Missing {
			missing = append(missing, one.Text)
			continue
		}
		line := sdk.Line{report.Muted(strings.ReplaceAll(string(one.Kind), "_", " ") + ": ")}
		switch where := report.Place(one.File, one.Line); {
		case one.Commit != "" && one.File == "":
			line = append(line, report.Code(one.Commit), report.Plain(" "+one.Text))
		case where == "":
			line = append(line, report.Code(one.Text))
		case strings.HasSuffix(where, one.Text), one.Kind == Statement && strings.Contains(reason, one.Text):
			line = append(line, report.Code(where))
		default:
			line = append(line, report.Plain(one.Text+", at "), report.Code(where))
		}
		lines = append(lines, line)
	}
	if len(missing) > 0 {
		lines = append(lines, sdk.Line{report.Muted("missing: "), report.Plain(strings.Join(missing, ", "))})
	}
	return lines
}
