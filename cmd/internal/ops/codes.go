package ops

import (
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/sdk"
)

// The codes of the diagnostics that operations add.
const (
	codeBudgetReached  sdk.Code = "budget-reached"
	codeImportCycle    sdk.Code = "import-cycle"
	codeParentCycle    sdk.Code = "parent-cycle"
	codeDoneNeedsOpen  sdk.Code = "done-needs-open"
	codeImpliedEdge    sdk.Code = "implied-edge"
	codeIsolatedSpec   sdk.Code = "isolated-spec"
	codeStaleMention   sdk.Code = "stale-mention"
	codeBaselineFixed  sdk.Code = "baseline-fixed"
	codeMarkerWarning  sdk.Code = "marker-warning"
	codeNoCommonCommit sdk.Code = "no-common-commit"
	codeUnknownCode    sdk.Code = "unknown-code"
)

// The codes from core that operations treat specially.
const (
	codeMissing          sdk.Code = "missing-reference"
	codeAmbiguous        sdk.Code = "ambiguous-reference"
	codeProjectNotLoaded sdk.Code = "project-not-loaded"
	codeSpecCycle        sdk.Code = "spec-cycle"
)

// Codes lists every code of spectool and its built-in sources.
var Codes = []sdk.Code{
	sdk.CodeUnreadableFile, sdk.CodeLimitExceeded, workspace.CodeSourceFailed, codeMissing, codeAmbiguous, codeSpecCycle, codeParentCycle,
	codeImportCycle, sdk.CodeDuplicateNumber, "duplicate-id", "self-edge", sdk.CodeUnknownStatus, codeDoneNeedsOpen, codeProjectNotLoaded,
	sdk.CodeInvalidField, "no-frontmatter", "no-spec-file", "unresolved-import", "file-too-large", "stray-edge", workspace.CodeBrokenPlugin,
	codeBudgetReached, codeUnknownCode, codeMarkerWarning, codeNoCommonCommit, codeImpliedEdge, codeIsolatedSpec, codeStaleMention, codeBaselineFixed,
	"unreadable-manifest", "ignored-file", "cross-spec-task", "unreadable-state", "capped-map", "unread-line", "ambiguous-class",
}
