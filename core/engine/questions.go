package engine

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/questions/affected"
	"github.com/spectool/spectool/core/internal/questions/branches"
	"github.com/spectool/spectool/core/internal/questions/check"
	"github.com/spectool/spectool/core/internal/questions/cycles"
	"github.com/spectool/spectool/core/internal/questions/deps"
	"github.com/spectool/spectool/core/internal/questions/diff"
	"github.com/spectool/spectool/core/internal/questions/drift"
	"github.com/spectool/spectool/core/internal/questions/graph"
	"github.com/spectool/spectool/core/internal/questions/next"
	"github.com/spectool/spectool/core/internal/questions/plan"
	"github.com/spectool/spectool/core/internal/questions/render"
	"github.com/spectool/spectool/core/internal/questions/search"
	"github.com/spectool/spectool/core/internal/questions/show"
	"github.com/spectool/spectool/core/internal/questions/status"
	"github.com/spectool/spectool/core/internal/questions/symbols"
	"github.com/spectool/spectool/core/internal/questions/trace"
	"github.com/spectool/spectool/core/internal/questions/why"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// builtin lists the questions, the most used first.
var builtin = []*query.Question{
	status.Question,
	next.Question,
	show.Question,
	drift.Question,
	affected.Question,
	check.Question,
	diff.Question,
	branches.Question,
	plan.Question,
	deps.Question,
	why.Question,
	cycles.Question,
	search.Question,
	render.Question,
	graph.Question,
	symbols.Question,
	search.SymbolsQuestion,
	trace.Question,
}

// AllQuestions returns the built-in questions, the most used first, and then the program's own.
func (e *Engine) AllQuestions() []*query.Question { return slices.Concat(builtin, e.Questions) }

func (e *Engine) question(name string) (*query.Question, error) {
	for _, question := range e.AllQuestions() {
		if question.Name == name {
			return question, nil
		}
	}
	return nil, query.Errorf(query.Usage, "no question is named %q", name)
}

// sharedCodes are the diagnostic codes that belong to no one source, renderer or question.
var sharedCodes = []sdk.Code{
	sdk.CodeUnreadableFile, sdk.CodeLimitExceeded, sdk.CodeUnknownStatus, sdk.CodeDuplicateNumber, sdk.CodeInvalidField, sdk.CodeNotUTF8,
	sdk.CodeUnreadDependency, core.CodeMissing, core.CodeAmbiguous, core.CodeProjectNotLoaded, core.CodeSelfEdge, core.CodeDuplicateID,
	core.CodeStrayEdge, core.CodeSpecCycle, query.CodeSourceFailed, query.CodeBrokenPlugin, query.CodeMissingPlugin,
	view.CodeBudgetReached,
}

// Codes lists every diagnostic code, in order. known is false if a plugin that
// reads the workspace declares none, and so may give any.
func (w *Workspace) Codes(ctx context.Context) (codes []sdk.Code, known bool) {
	codes, known = w.opened.Codes(ctx)
	for _, question := range w.engine.AllQuestions() {
		codes = append(codes, question.Codes...)
	}
	return slices.Compact(slices.Sorted(slices.Values(append(codes, sharedCodes...)))), known
}
