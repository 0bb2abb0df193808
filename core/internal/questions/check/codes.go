package check

import (
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// The codes of the diagnostics that only check gives.
const (
	codeImportCycle   sdk.Code = "import-cycle"
	codeParentCycle   sdk.Code = "parent-cycle"
	codeDoneNeedsOpen sdk.Code = "done-needs-open"
	codeImpliedEdge   sdk.Code = "implied-edge"
	codeIsolatedSpec  sdk.Code = "isolated-spec"
	codeStaleMention  sdk.Code = "stale-mention"
	codeBaselineFixed sdk.Code = "baseline-fixed"
	codeUnknownCode   sdk.Code = "unknown-code"
)

// unknownCodes catches a misspelt code in the config.
func unknownCodes(ctx context.Context, session *query.Session, graph *core.Graph, settings *config.Config) (findings []core.Finding) {
	if len(settings.Severities) == 0 {
		return nil
	}
	codes, known := session.Codes(ctx)
	for _, setting := range settings.Severities {
		code := sdk.Code(setting.Key)
		if known && !slices.Contains(codes, code) && !slices.ContainsFunc(graph.Findings(), func(found core.Finding) bool { return found.Code == code }) {
			findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityError, Code: codeUnknownCode, File: config.File, Line: setting.Line, Subject: setting.Key,
				Message: "no diagnostic has the code " + setting.Key, Fix: "use one of: " + strings.Join(list.Texts(codes...), ", "),
			}})
		}
	}
	return findings
}
