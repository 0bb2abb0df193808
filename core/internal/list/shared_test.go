package list

import (
	"slices"
	"strconv"
	"testing"
)

func TestMapSharedEqualsMap(t *testing.T) {
	for _, count := range []int{0, 1, Share - 1, Share, Share + 1, 3 * Share} {
		items := make([]int, count)
		for i := range items {
			items[i] = i
		}
		if !slices.Equal(MapShared(items, strconv.Itoa), Map(items, strconv.Itoa)) {
			t.Errorf("they differ for %d items", count)
		}
	}
}

func TestAPanicInAnotherShareReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("recovered %v, want the fault", cause)
		}
	}()
	InShares(2*Share, func(first, _ int) {
		if first > 0 {
			panic("fault")
		}
	})
}
