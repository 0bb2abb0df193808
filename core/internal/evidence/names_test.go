package evidence

import (
	"slices"
	"testing"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

func TestNames(t *testing.T) {
	for text, want := range map[string][]string{
		"Create `src/export.py` with `write_rows()`":                         {"src/export.py", "write_rows"},
		"Add CartTotal in src/cart/total.ts, for Node.js.":                   {"CartTotal", "src/cart/total.ts"},
		"Add the flag --dry-run and the key `retry-after`":                   {"--dry-run", "retry-after"},
		"Fill `internal/preflight/` and `cart.addItem(sku)`":                 {"internal/preflight", "addItem"},
		"A well-known read/write step, as at https://example.com/a_b/c.html": nil,
		"Call `https://example.com/a`, and then `send`":                      {"send"},
		"Answer `POST /api/loans/:id/verify`":                                nil,
		"Match `src/**/*.ts` and `<name>/index.ts`":                          nil,
		"- [ ] T004 [P] Remove `oldTable`":                                   nil,
		"## Non-goals\n\n### Later\n\n`pdfExport`\n\n## Plan\n\n`csvExport`": {"csvExport"},
		"```go\nfunc (c *Cart) addItem() { someCall() }\n```":                {"addItem"},
	} {
		if got := list.Map(Names(text), func(name Name) string { return name.Text }); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFinderIgnoresSpellingAndComments(t *testing.T) {
	var got [][2]int
	NewFinder([]string{"install_scope", "--dry-run", "pdfExport"}).Scan(
		[]byte("// TODO: pdfExport\nconst installScope = 1\n  # pdfExport\nflag('--dry-run'); pdfExporter()\n"),
		func(identifier, line int) { got = append(got, [2]int{identifier, line}) })
	if want := [][2]int{{0, 2}, {1, 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSetAside(t *testing.T) {
	for _, one := range []struct {
		title, text string
		want        bool
	}{
		{"DEFERRED: canary routing", "", true},
		{"Eval coverage (STUB)", "", true},
		{"[Superseded] Old cart", "", true},
		{"Export to PDF (deferred to v2)", "", true},
		{"Cart", "# Cart\n\nStatus: SUPERSEDED. Do not implement.\n", true},
		{"Cart", "# Cart\n\n> **Superseded by** 012-basket.\n", true},
		{"Cart", "## Goal\n\nThis spec is on hold.\n", true},
		{"Cart", "- **Status**: Deferred\n", true},
		{"Deferred loading of images", "Deferred loading saves time.\n", false},
		{"Add a stub", "Stub the network in tests.\n", false},
		{"Show orders that are pending, cancelled", "", false},
		{"Handle failures (rejected promises)", "", false},
		{"Cart", "Supersedes 003-basket.\n\nDo not implement caching here.\n", false},
		{"Cart", "It has these states:\n\n- Cancelled: the buyer gave up.\n", false},
		{"Cart", "## Goal\n\nA cart.\n\n## Old ideas\n\nStatus: rejected\n", false},
		{"Cart", "```yaml\nstatus: cancelled\n```\n", false},
	} {
		node := &sdk.Node{Title: one.title, Body: []sdk.Passage{{Text: one.text, File: "a.md", Line: 1}}}
		if _, got := setAside(node); got != one.want {
			t.Errorf("%q, %q: want %t", one.title, one.text, one.want)
		}
	}
}
