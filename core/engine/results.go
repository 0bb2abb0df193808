package engine

import (
	"github.com/spectool/spectool/core/internal/questions/cycles"
	"github.com/spectool/spectool/core/internal/questions/plan"
	"github.com/spectool/spectool/core/internal/questions/render"
)

// These name the results of the built-in questions, for [query.Ask] and [query.ResultOf]
// outside core, where the questions' own packages cannot be imported.
type (
	CyclesResult = cycles.Result
	PlanResult   = plan.Result
	RenderResult = render.Result
)
