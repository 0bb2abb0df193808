package names

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOrderIsThatOfCompare(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(3, 4)), []string{"0", "00", "1", "9", "10", "a", "-", "/", ":", "é", "\x00"}
	ids := make([]string, 5000)
	for i := range ids {
		for range random.IntN(6) {
			ids[i] += pieces[random.IntN(len(pieces))]
		}
	}
	got := Order(len(ids), func(i int) string { return ids[i] })
	want := slices.Sorted(slices.Values(got))
	slices.SortStableFunc(want, func(a, b int32) int { return Compare(ids[a], ids[b]) })
	if len(slices.Compact(slices.Clone(want))) != len(ids) || !slices.Equal(got, want) {
		t.Error("Order and Compare disagree")
	}
}
