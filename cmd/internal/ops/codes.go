package ops

import "github.com/spectool/spectool/sdk"

// The codes of the diagnostics that operations add.
const (
	codeBudgetReached sdk.Code = "budget-reached"
)
