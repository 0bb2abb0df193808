package ignore

import (
	"strings"
	"testing"
)

func TestIgnored(t *testing.T) {
	for _, test := range []struct {
		rules, path string
		want        bool
	}{
		{"/gen.js", "gen.js", true},
		{"/gen.js", "src/gen.js", false},
		{"gen.js", "src/gen.js", true},
		{"logs/", "logs", false},
		{"logs/", "app/logs/today", true},
		{"*.js\n!keep.js", "src/keep.js", false},
		{"!keep.js\n*.js", "src/keep.js", true},
		{"out\n!out/keep.js", "out/keep.js", true},
		{"*.js\n!src", "src/a.js", true},
		{"out/**", "out", false},
		{"out/**", "out/a/b", true},
		{"**/a/b", "a/x/a/b", true},
		{"a/**/b", "a/b", true},
		{"a/*.js", "a/b/c.js", false},
		{"[!a].js", "b.js", true},
		{"[!a].js", "a.js", false},
		{"[[:digit:]]x", "7x", true},
		{"[a", "[a", false},
		{"# note\n\\#note", "#note", true},
		{"a.js  \r\n", "a.js", true},
		{`a\ `, "a ", true},
		{strings.Repeat("*a", 60) + "b", strings.Repeat("a", 200), false},
		{strings.Repeat("**/a/", 40) + "b", strings.Repeat("a/", 80) + "c", false},
	} {
		if got := Parse([]byte(test.rules)).Ignored(test.path, false); got != test.want {
			t.Errorf("rules %q on %q = %v, want %v", test.rules, test.path, got, test.want)
		}
	}
	if (*Rules)(nil).Ignored("a", false) {
		t.Error("no rules must ignore nothing")
	}
}

func FuzzRules(f *testing.F) {
	f.Add("**/a/[!b-d[:alpha:]]\\*?/\n!x", "a/b/c")
	f.Fuzz(func(t *testing.T, text, path string) {
		if rules := Parse([]byte(text)); rules.Ignored(path, true) && !rules.Ignored(path+"/child", false) {
			t.Error("a file in an ignored folder must be ignored")
		}
	})
}
