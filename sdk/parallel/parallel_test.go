package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachIndexIsVisitedOnce(t *testing.T) {
	for _, count := range []int{0, 1, 5000} {
		visits := make([]int, count)
		err := Each(t.Context(), count, func(_ *struct{}, index int) { visits[index]++ })
		if err != nil || !slices.Equal(visits, slices.Repeat([]int{1}, count)) {
			t.Errorf("of %d indexes, not each was visited once: %v", count, err)
		}
	}
}

func TestNothingStartsAfterCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := Each(ctx, 10, func(*struct{}, int) { t.Error("work started") })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("recovered %v, want the fault", cause)
		}
	}()
	_ = Each(t.Context(), 100, func(*struct{}, int) { panic("fault") })
}
