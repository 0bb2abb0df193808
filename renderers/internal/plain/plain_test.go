package plain

import (
	"slices"
	"testing"
)

func TestWrap(t *testing.T) {
	got := Wrap("one two long-hyphenated 测试测试测", 8)
	if want := []string{"one two", "long-", "hyphenat", "ed", "测试测试", "测"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
