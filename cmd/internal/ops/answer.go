// Package ops defines each operation once, for the CLI and the MCP server alike.
package ops

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/cmd/internal/config"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Session answers questions about one workspace.
type Session struct {
	*workspace.Workspace
	// Strict makes every warning bear on every answer.
	Strict bool
	// OverMCP words advice in terms of tools, not commands.
	OverMCP bool
}

// Answer is the outcome of an operation. Its views are built only on request.
type Answer struct {
	Question string
	// Diagnostics bear on the answer. Elsewhere counts the other errors and warnings.
	Diagnostics []sdk.Diagnostic
	Elsewhere   int
	// ListsDiagnostics says that the report itself shows the diagnostics.
	ListsDiagnostics bool
	// GateFailed says that a gate, such as --fail, found something.
	GateFailed bool

	Document func() sdk.Object
	Report   func() []sdk.Section
	Picture  func() sdk.Picture
}

// Result builds the views that a renderer uses.
func (a *Answer) Result(views sdk.Views) *sdk.Result {
	result := &sdk.Result{Question: a.Question, Diagnostics: a.Diagnostics}
	if views == 0 || views.Any(sdk.ViewDocument) {
		result.Document = a.withDiagnostics(a.Document())
	}
	if views == 0 || views.Any(sdk.ViewReport) {
		result.Report = a.Report()
	}
	if views == 0 || views.Any(sdk.ViewPicture) {
		result.Picture = a.Picture()
	}
	return result
}

// withDiagnostics adds them at the end, unless advice on the next step is there.
func (a *Answer) withDiagnostics(document sdk.Object) sdk.Object {
	added := sdk.Object{field("diagnostics", diagnosticTable(a.Diagnostics))}
	if slices.ContainsFunc(a.Diagnostics, marksIncomplete) {
		added = slices.Insert(added, 0, field("incomplete", sdk.Bool(true)))
	}
	end := len(document)
	if end > 0 && document[end-1].Name == "next_step" {
		end--
	}
	return slices.Insert(document, end, added...)
}

func marksIncomplete(found sdk.Diagnostic) bool {
	return found.Code == workspace.CodeSourceFailed || found.Code == workspace.CodeBrokenPlugin
}

// HasWarnings reports whether any diagnostic is a warning or worse.
func (a *Answer) HasWarnings() bool {
	return slices.ContainsFunc(a.Diagnostics, func(found sdk.Diagnostic) bool { return found.Severity != sdk.SeverityNote })
}

// answer starts an answer with the findings that bear on it. Something that
// could not be read always does, as it may hide any edge.
func (s *Session) answer(question string, graph *core.Graph, bears func(core.Finding) bool) *Answer {
	answer := &Answer{Question: question}
	for _, finding := range graph.Findings() {
		finding.Severity = s.Config.Severity(finding.Code, finding.Severity)
		switch {
		case finding.Severity == config.Off || finding.Severity == sdk.SeverityNote && !marksIncomplete(finding.Diagnostic):
		case s.Strict || finding.Vertex == core.Nowhere || graph.Node(finding.Vertex).Unreadable || bears(finding):
			answer.Diagnostics = append(answer.Diagnostics, graph.Explain(finding))
		default:
			answer.Elsewhere++
		}
	}
	sortDiagnostics(answer.Diagnostics)
	return answer
}

// about makes the findings of some vertices bear on an answer.
func about(included vertexSet) func(core.Finding) bool {
	return func(finding core.Finding) bool {
		return included[finding.Vertex] || slices.ContainsFunc(finding.Cycle, included.has)
	}
}

func aboutNothing(core.Finding) bool { return false }

// vertexSet has an entry for each vertex of a graph.
type vertexSet []bool

func setOf(graph *core.Graph, lists ...[]core.Vertex) vertexSet {
	set := make(vertexSet, graph.Len())
	for _, list := range lists {
		for _, v := range list {
			set[v] = true
		}
	}
	return set
}

func (s vertexSet) has(v core.Vertex) bool { return s[v] }

func (s vertexSet) members() []core.Vertex {
	var members []core.Vertex
	for v, included := range s {
		if included {
			members = append(members, core.Vertex(v))
		}
	}
	return members
}

func sortDiagnostics(diagnostics []sdk.Diagnostic) {
	gravity := []sdk.Severity{sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote}
	slices.SortStableFunc(diagnostics, func(a, b sdk.Diagnostic) int {
		if a.Severity != b.Severity {
			return cmp.Compare(slices.Index(gravity, a.Severity), slices.Index(gravity, b.Severity))
		}
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

func diagnosticTable(diagnostics []sdk.Diagnostic) sdk.Table {
	return table([]string{"severity", "code", "message", "file", "line", "fix"}, diagnostics, func(found sdk.Diagnostic) []sdk.Value {
		return []sdk.Value{
			sdk.String(found.Severity), sdk.String(found.Code), sdk.String(found.Message),
			sdk.String(found.File), sdk.Int(found.Line), sdk.String(found.Fix),
		}
	})
}
