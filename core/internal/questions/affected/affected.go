// Package affected finds the specs that a change is for, and the files, tests and specs that it touches.
package affected

import (
	"context"
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/gaps"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/memo"
	"github.com/spectool/spectool/core/internal/selection"
	"github.com/spectool/spectool/core/internal/snapshot"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// These are all warnings.
const (
	// codeNoCommonCommit is a warning: `affected --since` cannot see where HEAD left the ref, as in a shallow clone, so the ref's own
	// changes count too.
	codeNoCommonCommit sdk.Code = "no-common-commit"
	// codeUnreadSubmodule is a warning: `affected --since` cannot tell which files changed in a submodule, so the answer is
	// incomplete.
	codeUnreadSubmodule sdk.Code = "unread-submodule"
	// codeUnknownPath is a warning: `affected --tests` or `--fail` met a changed path that is gone, or is neither code nor prose, so
	// any test may see it.
	codeUnknownPath sdk.Code = "unknown-path"
	// codeRunAll is a warning: `affected --tests` or `--fail` has some other reason to doubt that the listed tests are enough.
	codeRunAll sdk.Code = "run-all-tests"
)

// Question shows what a change is for and what it touches.
var Question = &query.Question{
	Name: "affected", Summary: "Show the specs that a change is for, and the files and tests that it touches",
	Doc: `Name the changed files, or give --since to take them from git. With --since it also
reviews the change against its spec: what is ticked, what is left, and what the spec does not explain.`,
	Examples: []string{
		"affected src/cart/cart.ts", "affected --since origin/main --format markdown", "affected --since origin/main --tests --fail",
	},
	ReadOnly: true,
	Tool: query.Tool{
		Doc: "From changed files to the specs that the change is likely for, the tests that can see it, the files that depend on it " +
			"and the specs that mention any. With since, review says what is ticked, unsupported or unexplained. " +
			"Run first_tests first. If run_all is not empty, run every test. Give files, since, or both.",
		When:   "before or after editing code, for the specs, files and tests that the change touches.",
		Narrow: "open, a depth, a limit, or fewer files", Ranked: true, Core: true,
		Conclusions: []string{"likely", "first_tests", "run_all", "unknown"},
	},
	Codes:  []sdk.Code{codeNoCommonCommit, codeUnreadSubmodule, codeUnknownPath, codeRunAll, snapshot.CodeNotInHistory},
	Output: reflect.TypeFor[Result](),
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
		{
			Name: "since", Value: query.String(&r.since),
			Doc: "take every file changed since `GITREF`, uncommitted ones too; A...B is read as it is at B",
		},
		{Name: "open", Value: query.Bool(&r.open), Doc: "leave out finished specs"},
		{Name: "depth", Value: query.Int(&r.depth), Doc: "list files and specs at most `N` steps from the change; 0 is any"},
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list, and the totals; 0 is no limit"},
		{Name: "all", Value: query.Bool(&r.all), Doc: "list everything in text and Markdown, as JSON does"},
		{Name: "tests", Value: query.Bool(&r.tests), Offered: query.CommandOnly, Doc: "print only the paths of the tests, one a line"},
		{
			Name: "fail", Value: query.Bool(&r.fail), Gate: true, Offered: query.CommandOnly,
			Doc: "exit 3 if the tests that are listed may not be enough",
		},
	}
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	history := attribution.NewLoader(ctx, &session.Layout)
	defer history.Close()
	changes, warnings, err := r.changes(ctx, session)
	if err != nil {
		return nil, err
	}
	found := &impact{request: r, session: session, warnings: warnings, doubts: map[selection.Cause][]string{}}
	release, err := found.load(ctx, history, changes)
	if err != nil {
		return nil, lookup.GitError(err)
	}
	defer release()
	// An agent asks again for the next page, or for another format.
	state := asked{found.index.Attribution, fmt.Sprint(r.since, r.open, r.depth, list.Map(changes, (*change).fingerprint))}
	kept, err := memo.Latest(&session.Layout, found.graph, resultKey{}, state, func(inputs *memo.Inputs) (*Result, error) {
		defer found.noteInputs(changes, inputs)
		return found.follow(ctx, changes)
	})
	if err != nil {
		return nil, lookup.GitError(err)
	}
	result := *kept
	result.request = r
	result.session = session
	return result.answer(found.warnings), nil
}

type resultKey struct{}

// asked is what a result rests on, beside its graph and the files that were read.
type asked struct {
	history *attribution.Index
	change  string
}

func (i *impact) noteInputs(changes []*change, inputs *memo.Inputs) {
	inputs.Incomplete = i.lacksBlobs
	inputs.Add(i.session.ConfigFolder, config.File)
	for _, c := range changes {
		inputs.Add(c.project.Root, slices.Concat(c.files(), i.trees[c.project.Name].Visited(), []string{config.File})...)
	}
}

func (r *Result) answer(warnings []sdk.Diagnostic) *query.Answer {
	inAnswer := view.NewSet(r.graph, r.starts, list.Map(r.Files, func(file File) core.Vertex { return file.via.From }))
	answer := r.session.NewAnswer(r.graph, func(finding core.Finding) bool {
		// An import that was not followed, wherever it is, may hide a test.
		return r.graph.Node(finding.Vertex).Kind == sdk.KindFile && (inAnswer[finding.Vertex] || r.request.tests)
	})
	if r.request.tests || r.request.fail {
		warnings = append(warnings, r.doubtWarnings()...)
	}
	warnings = list.Filter(warnings, func(found sdk.Diagnostic) bool { return r.session.Severity(found) != query.Off })
	answer.Diagnostics = slices.Concat(warnings, answer.Diagnostics)
	for _, unread := range r.graph.Unread() { // The engine does not know of what a snapshot lacks.
		isSame := func(found sdk.Diagnostic) bool { return found.Code == unread.Code && found.File == unread.File }
		if !slices.ContainsFunc(answer.Diagnostics, isSame) {
			answer.Diagnostics = append(answer.Diagnostics, unread)
		}
	}
	answer.Failed = len(r.RunAll) > 0
	answer.Diagnostics = append(answer.Diagnostics, list.Filter(gaps.Of(r.session, r.graph), r.restsOn)...)
	if r.request.limit != nil {
		answer.Limit = *r.request.limit
	}
	if r.request.tests {
		answer.Text = r.testLines
	}
	return answer.With(r)
}

// restsOn reports whether a gap in the scan may hide a test, or be why a path is unknown.
func (r *Result) restsOn(gap sdk.Diagnostic) bool {
	if gap.Code == sdk.CodeUnscannedTests { // RunAll has these, in one row.
		return false
	}
	isOfItsKind := func(file string) bool { return path.Ext(file) == path.Ext(gap.File) }
	return r.request.tests || len(r.Tests) == 0 || slices.ContainsFunc(r.Unknown, isOfItsKind)
}
