package specdir

import (
	"strings"
	"testing"
)

func TestShorten(t *testing.T) {
	filler := strings.Repeat(" word", 30)
	for line, want := range map[string]string{
		"Short. With two sentences":                      "Short. With two sentences",
		"Create the schema of accounts. Then" + filler:   "Create the schema of accounts",
		"Create the schema of accounts (e.g. a" + filler: "Create the schema of accounts (e.g. a" + filler[:60] + "…",
		"Add a cart <!-- id: cart --> page <!-- 2 -->":   "Add a cart page",
		"<!-- all -->":                  "<!-- all -->",
		"Hide `<!-- a -->` in the text": "Hide `<!-- a -->` in the text",
		strings.Repeat("仕", 101):        strings.Repeat("仕", 99) + "…",
	} {
		if got := Shorten(line); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
