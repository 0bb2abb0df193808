package pattern

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for _, row := range [][3]string{
		{"src/core", "src/core/a/b.ts", "src/core"}, {"./src/core/", "src/core/b.ts", "src/core"}, {"src/core", "src/core2/b.ts", ""},
		{"src/core", "src/core.py", "src/core.py"}, {"packages/*", "packages/ui/src/a.ts", "packages/ui"}, {".", "a.go", "."},
		{"**/fixtures", "a/b/fixtures/c.json", "a/b/fixtures"}, {"**/*.test.ts", "a/b.test.ts", "a/b.test.ts"}, {"src/**", "src/a/b.ts", "src"},
		{"app/[id]", "app/[id]/page.tsx", "app/[id]"}, {`src\core`, "src/core/b.ts", "src/core"}, {"src/{a,b}", "src/c/x.ts", ""},
	} {
		if parsed, ok := Parse(row[0]); !ok || parsed.Find(row[1]) != row[2] {
			t.Errorf("%s finds %q in %s, want %q", row[0], parsed.Find(row[1]), row[1], row[2])
		}
	}
	for written, want := range map[Pattern]string{"src/**/core": "src core", "a/{b/c/d,e}/f": "a f", ".": "", "app/[id]/*.ts": "app"} {
		if got := strings.Join(written.LiteralSegments(), " "); got != want {
			t.Errorf("%s has the literal segments %q, want %q", written, got, want)
		}
	}
	if _, ok := Parse("src/{a"); ok {
		t.Error("an unclosed brace is accepted")
	}
}
