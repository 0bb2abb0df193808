package cli

import (
	"math"
	"strconv"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// limitsFrom reads the limits from the environment. They are not in spectool.yaml,
// because a project must not raise the limits that guard against it.
func limitsFrom(getenv func(string) string) (sdk.Limits, error) {
	limits := sdk.Limits{}
	for _, limit := range []sdk.Limit{
		sdk.LimitFrontmatterBytes, sdk.LimitSourceFileBytes, sdk.LimitDataBytes,
		sdk.LimitNesting, sdk.LimitNodes, sdk.LimitPluginSeconds,
	} {
		text := getenv(string(limit))
		if text == "" {
			continue
		}
		value, err := strconv.Atoi(text)
		if err != nil || value < 1 {
			return nil, query.Errorf(query.Usage, "%s must be a whole number above 0, not %q", limit, text)
		}
		limits[limit] = min(value, max(math.MaxInt>>31, math.MaxInt32)) // room to turn seconds into nanoseconds
	}
	return limits, nil
}
