package engine

import (
	"github.com/spectool/spectool/core/internal/questions/cycles"
	"github.com/spectool/spectool/core/internal/questions/plan"
	"github.com/spectool/spectool/core/internal/questions/render"
)

// These name the results of the built-in questions, for [query.Ask] and [query.ResultOf]
// outside core, where the questions' own packages cannot be imported.
type (
	// CyclesResult is the result of cycles.
	CyclesResult = cycles.Result
	// PlanResult is the result of plan.
	PlanResult = plan.Result
	// RenderResult is the result of render.
	RenderResult = render.Result
)
