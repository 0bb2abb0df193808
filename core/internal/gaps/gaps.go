// Package gaps tells what a scan of the code passed over by design, such as a language that it does not read.
// Unlike what could not be read, a gap fails no gate. But "all clear" must own up to it.
package gaps

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// List is the notes that the sources of code give about a file that is no node.
type List []sdk.Diagnostic

// Of leaves out those that the config silences, or raises to warnings that are shown anyway.
func Of(session *query.Session, graph *core.Graph) (gaps List) {
	for _, found := range all(graph) {
		if found.Severity = session.Severity(found); found.Severity == sdk.SeverityNote {
			gaps = append(gaps, found)
		}
	}
	return gaps
}

func all(graph *core.Graph) (gaps List) {
	for _, part := range graph.Parts() {
		if part.Freshness != sdk.Live && !slices.ContainsFunc(part.Reply.Nodes, func(node sdk.Node) bool { return node.IsCode() }) {
			continue
		}
		for _, found := range part.Reply.Diagnostics {
			// One with no file is about the settings, and hides nothing.
			if found.Node == "" && found.File != "" {
				found.File = part.Path(found.File)
				gaps = append(gaps, found)
			}
		}
	}
	return gaps
}

// None words a claim that nothing was found, which covers only what was read and scanned.
func (l List) None(graph *core.Graph, claim string) string {
	isWarning := func(found sdk.Diagnostic) bool { return found.Severity == sdk.SeverityWarning }
	if (len(l) > 0 || slices.ContainsFunc(all(graph), isWarning)) && len(graph.Unread()) == 0 {
		claim += " in what was scanned"
	}
	return view.None(graph, claim)
}

// Sentences gives the first few, and counts the rest.
func (l List) Sentences(session *query.Session) []string {
	const shown = 3
	if len(l) <= shown {
		return list.Map(l, func(gap sdk.Diagnostic) string { return gap.Message + "." })
	}
	return append(l[:shown-1].Sentences(session),
		fmt.Sprintf("%s lists %d more such gaps.", session.Command("check", "notes"), len(l)-shown+1))
}
