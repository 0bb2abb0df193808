package affected

import (
	"slices"
	"testing"
)

func TestChangedParts(t *testing.T) {
	for name, test := range map[string]struct {
		before, after   string
		starts, changed []int
	}{
		"a line is changed":        {"a\nb\nc\n", "a\nB\nc\n", []int{1, 2, 3}, []int{2}},
		"lines are only reordered": {"a\nb\nc\n", "c\r\na\r\nb\r\n", []int{1, 2, 3}, nil},
		"a value that others have": {"{\n id 1\n open\n}\n{\n id 2\n done\n}", "{\n id 1\n done\n}\n{\n id 2\n done\n}", []int{1, 5}, []int{1}},
		"one more after the last":  {"[\n {1}\n]", "[\n {1},\n {2}\n]", []int{2, 3}, []int{3}},
		"what follows the list":    {"[\n {1}\n]\nMonday", "[\n {1}\n]\nTuesday", []int{2}, nil},
		"a start beyond the end":   {"a", "a", []int{1, 9}, nil},
	} {
		if got := changedParts(test.before, test.after, test.starts); !slices.Equal(got, test.changed) {
			t.Errorf("%s: got %v, want %v", name, got, test.changed)
		}
	}
}

func FuzzChangedParts(f *testing.F) {
	f.Add("[\n {1}\n]", "[\n {1},\n\n {2}\n]", uint8(2), uint8(1))
	f.Fuzz(func(t *testing.T, before, after string, first, gap uint8) {
		starts := []int{int(first), int(first) + int(gap) + 1}
		for _, line := range changedParts(before, after, starts) {
			if !slices.Contains(starts, line) {
				t.Errorf("%d starts no part", line)
			}
		}
		if changed := changedParts(after, after, starts); len(changed) > 0 {
			t.Errorf("%v differ from themselves", changed)
		}
	})
}
