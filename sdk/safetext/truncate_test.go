package safetext

import "testing"

func TestTruncate(t *testing.T) {
	for _, test := range []struct {
		text     string
		maxBytes int
		want     string
	}{
		{"two\n  lines", 20, "two lines"},
		{"retry a declined payment", 22, "retry a declined…"},
		{"internationalisation", 12, "internati…"},
		{"仕様仕様仕様", 10, "仕様…"},
	} {
		if got := Truncate(test.text, test.maxBytes); got != test.want {
			t.Errorf("%q in %d bytes is %q, want %q", test.text, test.maxBytes, got, test.want)
		}
	}
}
