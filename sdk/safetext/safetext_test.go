package safetext

import (
	"testing"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"仕様 a": "仕様 a", "a\tb\nc\u2028": "a b c ", "\x1b[2J": `\x1b[2J`, "\u202eevil\u0085": `\u202eevil\u0085`, "caf\xe9": "caf\ufffd",
	} {
		if got := Clean(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
