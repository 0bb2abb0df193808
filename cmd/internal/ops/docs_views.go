package ops

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
)

// docsOutcome is what a docs command did to its files, or under check would do.
type docsOutcome struct {
	question, noun   string
	check            bool
	written, removed []string
	unchanged        int
	// unmarked files hold no block to refresh.
	unmarked []string
}

func (o docsOutcome) describe(answer *Answer) *Answer {
	answer.Question, answer.GateFailed = o.question, o.check && len(o.written)+len(o.removed) > 0
	answer.Document = func() sdk.Object {
		return sdk.Object{
			field("files", sdk.Strings(o.written)), field("removed", sdk.Strings(o.removed)), field("unmarked", sdk.Strings(o.unmarked)),
			field("unchanged", sdk.Int(o.unchanged)), field("stale", sdk.Bool(answer.GateFailed)),
		}
	}
	answer.Report = o.report
	answer.Picture = func() sdk.Picture { return filesPicture("Files", slices.Concat(o.written, o.removed)) }
	return answer
}

func (o docsOutcome) report() []sdk.Section {
	var summary sdk.Section
	writtenMark, removedMark := "wrote", "removed"
	switch changes := len(o.written) + len(o.removed); {
	case changes == 0:
		summary = sentence(good("Up to date"), plain(": "+Count(o.unchanged, o.noun)+"."))
	case o.check:
		summary = sentence(bad("Stale"), plain(fmt.Sprintf(": %d of %s. Run the same command without ", changes, Count(changes+o.unchanged, o.noun))), code("--check"), plain("."))
		writtenMark, removedMark = "stale", "obsolete"
	case len(o.removed) > 0:
		summary = sentence(plain(fmt.Sprintf("Wrote %s and removed %d; %d unchanged.", Count(len(o.written), o.noun), len(o.removed), o.unchanged)))
	default:
		summary = sentence(plain(fmt.Sprintf("Wrote %s; %d unchanged.", Count(len(o.written), o.noun), o.unchanged)))
	}
	summary.Items = slices.Concat(fileItems(writtenMark, o.written), fileItems(removedMark, o.removed), fileItems("no markers in", o.unmarked))
	return []sdk.Section{summary}
}

func fileItems(mark string, files []string) []sdk.Item {
	const most = 20
	items := mapped(first(files, most, false), func(file string) sdk.Item { return sdk.Item{Text: sdk.Line{plain(mark + " "), code(file)}} })
	if len(files) > most {
		items = append(items, sdk.Item{Text: sdk.Line{muted(fmt.Sprintf("and %d more; --json lists all", len(files)-most))}})
	}
	return items
}
