package safetext

import (
	"strings"
	"testing"
)

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"sixsix": "sixsix", "seventh": "seven…", "测试测试": "测试…", "abcd👩‍💻x": "abcd…", "a\tb": "a b"} {
		if got := Shorten(text, 6); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	if got := Shorten("e"+strings.Repeat("\u0301", 10_000), 6); len(got) > 200 {
		t.Errorf("combining marks left %d bytes", len(got))
	}
}

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{"plain": 5, "测试": 4, "e\u0301": 1, "\x1b": len(`\x1b`)} {
		if got := Width(text); got != want {
			t.Errorf("%+q takes %d columns, want %d", text, got, want)
		}
	}
}
