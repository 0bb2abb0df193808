package query

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Answer is a question's result, with its views and its diagnostics.
type Answer struct {
	// Result is set by [Answer.With]. It may be nil if the question sets the views itself.
	Result Result
	// The views are built only on request, and any may be nil.
	Document func() sdk.Object
	Report   func() []sdk.Section
	Picture  func() sdk.Picture
	// Text, if not nil, is shown as it is unless the user chooses a format.
	Text func() []byte

	// Diagnostics are those that bear on the answer.
	Diagnostics []sdk.Diagnostic
	// ListsDiagnostics says that the report itself shows them.
	ListsDiagnostics bool
	// Failed says that a gate found something. The engine clears it if no gate was
	// asked for, and sets it if a gate's answer is incomplete.
	Failed bool
	// Limit, if not 0, is the most rows in each list of the document, which then gains "totals".
	Limit int
	// Watch, if not nil, asks to be answered again whenever a folder changes.
	Watch *Watch

	// Question and Unread are set by the engine. Unread names what should have
	// been read and was not; the answer is incomplete unless it is empty.
	Question string
	Unread   []sdk.Diagnostic
}

// Watch says which changes outdate an answer.
type Watch struct {
	// Paths are absolute. Those that are folders are watched.
	Paths []string
	// Except is the name of a file whose changes do not count.
	Except string
}

// NewAnswer starts an answer with the errors and warnings that bear on it: those
// that relevant accepts, and those about no node. relevant may be nil.
func (s *Session) NewAnswer(graph *core.Graph, relevant func(core.Finding) bool) *Answer {
	answer := &Answer{}
	for _, finding := range graph.Findings() {
		finding.Severity = s.Severity(finding.Diagnostic)
		if finding.Severity == Off || finding.Severity == sdk.SeverityNote {
			continue
		}
		if s.Strict || finding.Vertex == core.Nowhere || graph.Node(finding.Vertex).Unreadable || relevant != nil && relevant(finding) {
			answer.Diagnostics = append(answer.Diagnostics, graph.Explain(finding))
		}
	}
	SortDiagnostics(answer.Diagnostics)
	return answer
}

// SortDiagnostics puts the gravest first, and then orders by file and line.
func SortDiagnostics(diagnostics []sdk.Diagnostic) {
	gravity := []sdk.Severity{sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote}
	slices.SortStableFunc(diagnostics, func(a, b sdk.Diagnostic) int {
		if a.Severity != b.Severity {
			return cmp.Compare(slices.Index(gravity, a.Severity), slices.Index(gravity, b.Severity))
		}
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// The codes of the diagnostics for a source that did not answer.
const (
	// CodeSourceFailed is an error: a source gave no answer, so the graph is incomplete.
	CodeSourceFailed sdk.Code = "source-failed"
	// CodeBrokenPlugin is a warning: an installed source cannot describe itself, so the graph may be incomplete.
	CodeBrokenPlugin sdk.Code = "broken-plugin"
	// CodeMissingPlugin is a warning: the project has the files of a source whose plugin is not installed, so the answer is
	// incomplete.
	CodeMissingPlugin sdk.Code = "missing-plugin"
)
