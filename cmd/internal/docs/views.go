package docs

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	// Files are those that were written, or under check would be. Paths start at the working folder.
	Files []string `json:"files"`
	// Removed are the pages that were removed, or under check would be.
	Removed []string `json:"removed"`
	// Unmarked files hold no block to refresh.
	Unmarked []string `json:"unmarked"`
	// Unchanged counts the files that were already current.
	Unchanged int `json:"unchanged"`
	// Stale says that check found something to write or remove.
	Stale bool `json:"stale"`
}

// outcome is what a docs command did to its files, or under check would do.
type outcome struct {
	output
	noun  string
	check bool
}

// complete gives an answer its views.
func (o outcome) complete(session *query.Session, answer *query.Answer) *query.Answer {
	o.Stale = o.check && len(o.Files)+len(o.Removed) > 0
	answer.Failed = o.Stale
	answer.Document = func() sdk.Object { return query.Encode(o.output) }
	answer.Report = func() []sdk.Section { return o.report(session) }
	answer.Picture = func() sdk.Picture { return report.FilesPicture("Files", slices.Concat(o.Files, o.Removed)) }
	return answer
}

func (o outcome) report(session *query.Session) []sdk.Section {
	var summary sdk.Section
	written := report.Count(len(o.Files), o.noun)
	writtenMark := "wrote"
	removedMark := "removed"
	switch changes := len(o.Files) + len(o.Removed); {
	case changes == 0:
		summary = report.Sentence(report.Good("Up to date"), report.Plain(": "+report.Count(o.Unchanged, o.noun)+"."))
	case o.check:
		counts := fmt.Sprintf(": %d of %s. Run the same command without ", changes, report.Count(changes+o.Unchanged, o.noun))
		summary = report.Sentence(report.Bad("Stale"), report.Plain(counts), report.Step(session.Flag("check")), report.Plain("."))
		writtenMark = "stale"
		removedMark = "obsolete"
	case len(o.Removed) > 0:
		summary = report.Sentence(report.Plain(fmt.Sprintf("Wrote %s and removed %d; %d unchanged.", written, len(o.Removed), o.Unchanged)))
	default:
		summary = report.Sentence(report.Plain(fmt.Sprintf("Wrote %s; %d unchanged.", written, o.Unchanged)))
	}
	summary.Items = slices.Concat(fileItems(writtenMark, o.Files), fileItems(removedMark, o.Removed), fileItems("no markers in", o.Unmarked))
	return []sdk.Section{summary}
}

func fileItems(mark string, files []string) (items []sdk.Item) {
	const maxItems = 20
	for _, file := range files[:min(len(files), maxItems)] {
		items = append(items, sdk.Item{Text: sdk.Line{report.Plain(mark + " "), report.Code(file)}})
	}
	if len(files) > maxItems {
		items = append(items, sdk.Item{Text: sdk.Line{report.Muted(fmt.Sprintf("and %d more; --json lists all", len(files)-maxItems))}})
	}
	return items
}
