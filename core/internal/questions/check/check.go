// Package check gathers every diagnostic. It is a gate, which errors fail.
package check

import (
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question is check.
var Question = &query.Question{
	Name: "check", Summary: "List every problem, and exit 3 on errors",
	Examples: []string{
		"check", "check --baseline spectool-baseline.json --update-baseline",
		"check --baseline spectool-baseline.json --format sarif -o spectool.sarif",
	},
	ReadOnly: true, Gate: true,
	Tool: query.Tool{
		Doc:  "List every problem in the project, errors first, each with its file, line and fix. Findings are an answer: see summary.errors.",
		When: "after editing specs or code, for broken references, cycles and rules.", Narrow: "source", Core: true,
	},
	Codes: []sdk.Code{
		codeImportCycle, codeParentCycle, codeDoneNeedsOpen, codeImpliedEdge, codeIsolatedSpec, codeStaleMention, codeBaselineFixed,
		codeUnknownCode,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	notes bool
	// baseline is a file of accepted findings, as the user typed it.
	baseline       string
	updateBaseline bool
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "notes", Value: query.Bool(&r.notes), Doc: "add notes, such as implied edges and mentions of files that are gone"},
		{Name: "baseline", Value: query.String(&r.baseline), Names: query.File, Offered: query.CommandOnly, Doc: "accept the findings in this `FILE`"},
		{
			Name: "update-baseline", Value: query.Bool(&r.updateBaseline), Writes: true, Offered: query.CommandOnly,
			Doc: "write today's findings to the baseline",
		},
	}
}

// verdict is what check found.
type verdict struct {
	graph       *core.Graph
	diagnostics []sdk.Diagnostic
	// accepted and fixed count the entries of a baseline that matched and did not.
	accepted, fixed int
	wrote           string
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.updateBaseline && r.baseline == "" {
		return nil, query.Errorf(query.Usage, "--update-baseline needs --baseline FILE").
			Try("", query.Step("Try: ", "check", "", "baseline=spectool-baseline.json", "update-baseline"))
	}
	// A note that the config raises is looked for unasked.
	wants := func(code sdk.Code) bool {
		severity := session.Severity(sdk.Diagnostic{Code: code, Severity: sdk.SeverityNote})
		return severity != query.Off && (r.notes || severity != sdk.SeverityNote)
	}
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode}
	if wants(codeStaleMention) {
		need.Content |= sdk.ContentMentions
	}
	graph, err := session.Load(ctx, need)
	if err != nil {
		return nil, err
	}
	settings, err := config.Read(session.Reader(session.ConfigFolder), session.Limits, config.File)
	if err != nil {
		return nil, err
	}
	var findings []core.Finding
	for _, finding := range slices.Concat(graph.Findings(), inspect(ctx, graph, wants), unknownCodes(ctx, session, graph, settings)) {
		finding.Severity = session.Severity(finding.Diagnostic)
		if finding.Severity != query.Off && (finding.Severity != sdk.SeverityNote || r.notes) {
			findings = append(findings, finding)
		}
	}
	found := &verdict{graph: graph}
	if r.baseline == "" {
		found.diagnostics = list.Map(findings, graph.Explain)
	} else if err := r.applyBaseline(session, found, findings); err != nil {
		return nil, err
	}
	query.SortDiagnostics(found.diagnostics)
	return &query.Answer{
		Diagnostics: found.diagnostics, ListsDiagnostics: true, Failed: found.count(sdk.SeverityError) > 0,
		Document: found.document, Report: found.report, Picture: found.picture,
	}, nil
}
