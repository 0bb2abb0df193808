// Package affected finds the specs that a change is for, and the files, tests and specs that it touches.
package affected

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/gaps"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// These are all warnings.
const (
	codeNoCommonCommit  sdk.Code = "no-common-commit"
	codeUnreadSubmodule sdk.Code = "unread-submodule"
	codeUnknownPath     sdk.Code = "unknown-path"
)

// Question is affected.
var Question = &query.Question{
	Name: "affected", Summary: "Show the specs that a change is for, and the files and tests that it touches",
	Examples: []string{
		"affected src/cart/cart.ts", "affected --since origin/main --format markdown", "affected --since origin/main --tests --fail",
	},
	ReadOnly: true,
	Tool: query.Tool{
		Doc: "From changed files to the specs that the change is likely for, the tests that can see it, the files that depend on it " +
			"and the specs that mention any. If unknown is not empty, run every test. Give files, since, or both.",
		When:   "before or after editing code, for the specs, files and tests that the change touches.",
		Narrow: "open, a depth, a limit, or fewer files", Core: true, Conclusions: []string{"likely", "unknown"},
	},
	Codes:  []sdk.Code{codeNoCommonCommit, codeUnreadSubmodule, codeUnknownPath},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	files                  []string
	since                  string
	tests, fail, all, open bool
	depth                  int
	limit                  *int
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "files", Arg: "FILE", Names: query.File, Verbatim: true, Value: query.Strings(&r.files), Doc: "changed files or folders"},
		{Name: "since", Value: query.String(&r.since), Doc: "take every file changed since `GITREF`, uncommitted ones too"},
		{Name: "open", Value: query.Bool(&r.open), Doc: "leave out finished specs"},
		{Name: "depth", Value: query.Int(&r.depth), Doc: "list files and specs at most `N` steps from the change; 0 is any"},
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "give at most `N` rows of each list, and the totals; 0 is all"},
		{Name: "all", Value: query.Bool(&r.all), Doc: "list everything in text and Markdown, as JSON does"},
		{Name: "tests", Value: query.Bool(&r.tests), Offered: query.CommandOnly, Doc: "print only the paths of the tests, one a line"},
		{
			Name: "fail", Value: query.Bool(&r.fail), Gate: true, Offered: query.CommandOnly,
			Doc: "exit 3 if the tests may not be enough: a changed path is unknown, or something could not be read",
		},
	}
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	loader := footprint.NewLoader(ctx, &session.Layout)
	defer loader.Close()
	changes, warnings, err := r.changes(ctx, session)
	if err != nil {
		return nil, err
	}
	need := query.Need{Content: sdk.ContentUses, Deleted: map[string][]string{}}
	for _, change := range changes {
		for _, one := range change.paths {
			if one.isGone {
				need.Deleted[change.project.Name] = append(need.Deleted[change.project.Name], one.path)
			}
		}
	}
	graph, index, err := loader.Load(ctx, session, need)
	if err != nil {
		return nil, err
	}
	found := &impact{request: r, session: session, graph: graph, index: index, gone: map[string]bool{}}
	for _, change := range changes {
		if err := found.add(ctx, change); err != nil {
			return nil, err
		}
	}
	found.trace()
	return found.answer(warnings), nil
}

func (i *impact) answer(warnings []sdk.Diagnostic) *query.Answer {
	inAnswer := view.NewSet(i.graph, i.starts, view.Vertices(i.dependents))
	answer := i.session.NewAnswer(i.graph, func(finding core.Finding) bool {
		// An import that was not followed, wherever it is, may hide a test.
		return i.graph.Node(finding.Vertex).Kind == sdk.KindFile && (inAnswer[finding.Vertex] || i.request.tests)
	})
	if (i.request.tests || i.request.fail) && len(i.unknown) > 0 {
		warnings = append(warnings, unknownPaths(i.unknown))
	}
	warnings = list.Filter(warnings, func(found sdk.Diagnostic) bool { return i.session.Severity(found) != query.Off })
	answer.Diagnostics, answer.Failed = slices.Concat(warnings, answer.Diagnostics), len(i.unknown) > 0
	if i.request.tests || len(i.tests) == 0 || len(i.unknown) > 0 { // a gap may hide a test, or be why a path is unknown
		answer.Diagnostics = append(answer.Diagnostics, gaps.Of(i.session, i.graph)...)
	}
	answer.Document, answer.Report, answer.Picture = i.document, i.report, i.picture
	if i.request.limit != nil {
		answer.Limit = *i.request.limit
	}
	if i.request.tests {
		answer.Text = i.testLines
	}
	return answer
}

func unknownPaths(paths []string) sdk.Diagnostic {
	const maxNames = 5
	names := strings.Join(list.First(paths, maxNames), ", ")
	if len(paths) > maxNames {
		names += fmt.Sprintf(" and %d more", len(paths)-maxNames)
	}
	return sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: codeUnknownPath, Fix: "run every test",
		Message: fmt.Sprintf("the graph cannot tell which tests see %s: %s", report.Count(len(paths), "changed path"), names),
	}
}

// testLines writes paths that a shell can hand on. One that starts as a flag does is made plainly a path.
func (i *impact) testLines() []byte {
	var lines []byte
	for _, v := range i.sortedTests() {
		if strings.HasPrefix(i.graph.File(v), "-") {
			lines = append(lines, "./"...)
		}
		lines = append(append(lines, i.graph.File(v)...), '\n')
	}
	return lines
}
