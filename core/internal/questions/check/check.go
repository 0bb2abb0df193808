// Package check gathers every diagnostic. It is a gate, which errors fail.
package check

import (
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/gaps"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/rules"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// The codes of the diagnostics that only check gives.
const (
	// codeImportCycle is a warning: files or symbols depend on each other.
	codeImportCycle sdk.Code = "import-cycle"
	// codeParentCycle is an error: a parent waits for a child that inherits its blockers.
	codeParentCycle sdk.Code = "parent-cycle"
	// codeDoneNeedsOpen is a warning: finished work depends on unfinished work.
	codeDoneNeedsOpen sdk.Code = "done-needs-open"
	// codeImpliedEdge is a note: a spec already needs this dependency through another.
	codeImpliedEdge sdk.Code = "implied-edge"
	// codeIsolatedSpec is a note: a spec has no relation to any other. It is off unless the config gives it a severity.
	codeIsolatedSpec sdk.Code = "isolated-spec"
	// codeStaleMention is a note: work that has started mentions a file that does not exist.
	codeStaleMention sdk.Code = "stale-mention"
	// codeClosable is a note: every part of an unfinished spec is finished.
	codeClosable sdk.Code = "closable"
	// codeProseNeed is a note: the text of unfinished work says that it depends on another, and its fields do not.
	codeProseNeed sdk.Code = "prose-dependency"
	// codeBaselineFixed is a note: a baseline's entry no longer occurs.
	codeBaselineFixed sdk.Code = "baseline-fixed"
	// codeUnknownCode is an error: the config names a code that nothing reports. It is not checked while a plugin that
	// declares no codes reads the project.
	codeUnknownCode sdk.Code = "unknown-code"
)

// Question lists the problems in the specs and the code.
var Question = &query.Question{
	Name: "check", Summary: "List the problems in the specs and the code, and exit 3 on errors",
	Doc: "It also holds the code to the rules in spectool.yaml.",
	Examples: []string{
		"check", "check --open --runtime-only", "check --baseline spectool-baseline.json --update-baseline",
		"check --baseline spectool-baseline.json --format sarif -o spectool.sarif",
	},
	ReadOnly: true, Gate: true,
	Tool: query.Tool{
		Doc:  "List the project's problems, errors first, each with its file, line and fix. Findings are an answer: see summary.errors.",
		When: "after editing specs or code, for broken references, cycles and rules.", Narrow: "open or source", Ranked: true, Core: true,
	},
	Codes: []sdk.Code{
		codeImportCycle, codeParentCycle, codeDoneNeedsOpen, codeImpliedEdge, codeIsolatedSpec, codeStaleMention, codeClosable, codeProseNeed,
		codeBaselineFixed, codeUnknownCode, rules.CodeViolation, rules.CodeUnmatched,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	notes, open, runtimeOnly bool
	limit                    *int
	// baseline is a file of accepted findings, as the user typed it.
	baseline       string
	updateBaseline bool
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "notes", Value: query.Bool(&r.notes), Doc: "add notes, such as dependencies that only the text states"},
		{Name: "open", Value: query.Bool(&r.open), Doc: "keep what bears on unfinished work or on code"},
		{Name: "runtime-only", Value: query.Bool(&r.runtimeOnly), Doc: "leave out import cycles that cannot hurt at run time"},
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit (default: a few)"},
		{
			Name: "baseline", Value: query.String(&r.baseline), Names: query.File, Offered: query.CommandOnly,
			Doc: "accept the findings in this `FILE`",
		},
		{
			Name: "update-baseline", Value: query.Bool(&r.updateBaseline), Writes: true, Offered: query.CommandOnly,
			Doc: "write today's findings to the baseline",
		},
	}
}

// Result holds the problems that were found.
type Result struct {
	Graph *core.Graph
	// Diagnostics has the gravest first.
	Diagnostics []sdk.Diagnostic

	*request
	session *query.Session
	// onFinished says of each diagnostic whether it is about finished work alone.
	onFinished []bool
	// gaps are set unless notes are listed, as they are among those.
	gaps gaps.List
	// accepted and fixed count the entries of a baseline that matched and did not.
	accepted, fixed int
	// wrote names the baseline if it was written.
	wrote string
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.updateBaseline && r.baseline == "" {
		return nil, query.Errorf(query.Usage, "%s needs %s", session.Flag("update-baseline"), session.Flag("baseline=FILE")).
			Try("Try: " + session.Command("check", "baseline=spectool-baseline.json", "update-baseline"))
	}
	configs, err := readConfigs(session)
	if err != nil {
		return nil, err
	}
	r.runtimeOnly = r.runtimeOnly || configs[0].RuntimeOnly
	found := &Result{request: r, session: session}
	if found.Graph, err = session.Load(ctx, found.need(configs)); err != nil {
		return nil, err
	}
	graph := found.Graph
	if !r.notes {
		found.gaps = gaps.Of(session, graph)
	}
	findings := slices.Concat(graph.Findings(), found.inspect(ctx), violations(ctx, graph, configs))
	findings = append(findings, unknownCodes(ctx, session, graph, configs[0])...)
	for i := range findings {
		findings[i].Severity = session.Severity(findings[i].Diagnostic)
	}
	findings = slices.DeleteFunc(findings, func(finding core.Finding) bool {
		return !found.shows(finding.Severity) || isOutOfScope(graph, finding)
	})
	if r.baseline != "" {
		if findings, err = found.applyBaseline(findings); err != nil {
			return nil, err
		}
	}
	for _, finding := range findings {
		if !r.open || !isOnFinishedWork(graph, finding.Diagnostic) {
			found.Diagnostics = append(found.Diagnostics, graph.Explain(finding))
		}
	}
	query.SortDiagnostics(found.Diagnostics)
	found.onFinished = list.Map(found.Diagnostics, func(one sdk.Diagnostic) bool { return isOnFinishedWork(graph, one) })
	answer := &query.Answer{
		Diagnostics: found.Diagnostics, ListsDiagnostics: true, Failed: found.Summary().Errors > 0,
	}
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer.With(found), nil
}

func (r *Result) shows(severity sdk.Severity) bool {
	return severity != query.Off && (r.notes || severity != sdk.SeverityNote)
}

// wants reports whether to look for a note. One that the config raises is looked for unasked.
func (r *Result) wants(code sdk.Code) bool {
	severity := sdk.SeverityNote
	if code == codeIsolatedSpec { // It would be true of most specs in most projects.
		severity = query.Off
	}
	return r.shows(r.session.Severity(sdk.Diagnostic{Code: code, Severity: severity}))
}

func (r *Result) need(configs []scopedConfig) query.Need {
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode}
	for code, content := range map[sdk.Code]sdk.Content{
		codeStaleMention: sdk.ContentMentions, codeClosable: sdk.ContentProgress, codeProseNeed: sdk.ContentBodies,
	} {
		if r.wants(code) {
			need.Content |= content
		}
	}
	if needsUses(configs) {
		need.Content |= sdk.ContentUses
	}
	return need
}

// isOutOfScope reports whether a finding is about another project than those that the answer is narrowed to.
func isOutOfScope(graph *core.Graph, finding core.Finding) bool {
	whole := graph.Whole()
	if whole == graph || finding.Cycle != nil || core.IsUnread(finding.Diagnostic) {
		return false
	}
	v, known := whole.ByID(finding.Node)
	return known && !whole.InScope(v)
}

// isOnFinishedWork reports whether a diagnostic is about finished work alone.
func isOnFinishedWork(graph *core.Graph, found sdk.Diagnostic) bool {
	v, known := graph.ByID(found.Node)
	if !known || !graph.Node(v).Kind.IsWork() || graph.Plan().Unfinished(v) || core.IsUnread(found) {
		return false
	}
	if found.Code != core.CodeSpecCycle {
		return true
	}
	groups, _ := core.Memo(graph, groupsKey{}, func() (core.Groups, error) { return graph.Groups(core.Stated), nil })
	group, cyclic := groups.Of(v)
	return cyclic && !slices.ContainsFunc(groups.Members[group], graph.Plan().Unfinished)
}

type groupsKey struct{}
