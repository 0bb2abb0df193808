package names

import (
	"slices"
	"testing"
)

func TestNumbersAreOrderedByValue(t *testing.T) {
	want := []string{"", "9", "010", "10", "a", "a/2", "a1", "fn-02", "fn-2", "fn-2.9", "fn-2.10", "fn-10"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Compare); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDistanceStopsPastItsLimit(t *testing.T) {
	for other, want := range map[string]int{"checkout": 0, "chekout": 1, "chekcout": 2, "accounts": 3, "": 3} {
		if got := Distance("checkout", other, 2); got != want {
			t.Errorf("%q: got %d, want %d", other, got, want)
		}
	}
}
