package leanspec

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
)

const plainSpec = "---\nstatus: planned\n---\n"

// digest lists a reply's facts, one to a line.
func digest(reply *sdk.LoadReply) string {
	var lines []string
	for _, node := range reply.Nodes {
		lines = append(lines, fmt.Sprintf("%s [%s, %s] %s", node.ID, node.Status, node.State, node.Title))
	}
	for _, edge := range reply.Edges {
		lines = append(lines, fmt.Sprintf("%s %s:%d", edge.Kind, edge.To, edge.Line))
	}
	for _, problem := range reply.Diagnostics {
		lines = append(lines, fmt.Sprintf("%s:%d", problem.Code, problem.Line))
	}
	return strings.Join(lines, "\n")
}

func TestConformance(t *testing.T) {
	sdktest.Source(t, New(), sdktest.Sample{Dir: "../../docs/example"})
}

func TestOneSpec(t *testing.T) {
	const planned = "001-a [planned, open] 001-a"
	with := func(lines string) string { return "---\nstatus: planned\n" + lines + "\n---\n" }
	for text, want := range map[string]string{
		with("depends_on: [010, 082]"):                                planned + "\ndepends_on 010:3\ndepends_on 082:3",
		with("depends_on: 010-a"):                                     planned + "\ndepends_on 010-a:3",
		with(`depends_on: "010-a, 011-b"`):                            planned + "\ndepends_on 010-a:3\ndepends_on 011-b:3",
		with(`depends_on: '["010-a"]'`):                               planned + "\ndepends_on 010-a:3",
		with("depends_on: null\nparent:"):                             planned,
		with("related:\n- 2\n\n- 3\nparent: 4"):                       planned + "\nrelated 2:4\nrelated 3:6\nchild_of 4:7",
		with("dependsOn: [2]"):                                        planned + "\nunread-dependency:3",
		with("depends_on: #12"):                                       planned + "\nunread-dependency:3",
		with("dependencies: [2]\nblocked_by: 3"):                      planned + "\nunread-dependency:3\nunread-dependency:4",
		with("depends_on: [../002-b/README.md, specs/003-c/]"):        planned + "\ndepends_on 002-b:3\ndepends_on specs/003-c:3",
		with("depends_on: [\"002-\u200bb\"]"):                         planned + "\ndepends_on 002-b:3",
		with("base: &b {depends_on: [2]}\n<<: *b"):                    planned + "\ndepends_on 2:3",
		with("title: \x8ed\x97l\ndepends_on: [2]"):                    "001-a [planned, open] \uFFFDd\uFFFDl\ndepends_on 2:4\nnot-utf8:3",
		with("depends_on:\n- api: 12"):                                planned + "\nunreadable-file:3",
		with("related: {a: b}"):                                       planned + "\ninvalid-field:3",
		with("title: From the key"):                                   "001-a [planned, open] From the key",
		plainSpec + "```\n# no\ndepends_on: [2]\n```\n# Yes #":        "001-a [planned, open] Yes",
		plainSpec + strings.Repeat("words\n", 5000) + "# Late":        "001-a [planned, open] Late",
		with("note: " + strings.Repeat("x", 200_000) + "\nparent: 2"): planned + "\nchild_of 2:4",
		with("note: " + strings.Repeat("x", 3<<20)):                   "001-a [unreadable, open] 001-a\nlimit-exceeded:1",
		"---\nstatus: implementing\n---\n":                            "001-a [implementing, open] 001-a\nunknown-status:2",
		"---\nstatus: Completed\n---\n":                               "001-a [complete, done] 001-a",
		"---\ncreated: today\n---\n":                                  "001-a [unknown, open] 001-a\nunknown-status:1",
		"# Old\n\n> **Status**: ✅ Complete · **Priority**: High\n":    "001-a [complete, done] Old\nno-frontmatter:1",
		"": "001-a [unknown, open] 001-a\nno-frontmatter:1",
		"---\nstatus: complete\nstatus: planned\n---\n# Twice": "001-a [unreadable, open] Twice\nunreadable-file:3",
	} {
		files := map[string]string{"specs/001-a/README.md": text, "specs/001-a/DESIGN.md": with("depends_on: [9]")}
		if got := digest(sdktest.Load(t, New(), files)); got != want {
			t.Errorf("%.80q gave\n%s\nwant\n%s", text, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "---\nstatus: in-progress\ndepends_on: [2]\n---\n# Café\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean + strings.Repeat("more\n", 1000))
	for _, files := range []map[string]string{
		{"specs/001-é/README.md": "\ufeff" + clean},
		{"specs/001-é/README.md": strings.ReplaceAll(clean, "\n", "\r\n")},
		{"specs/001-é/README.md": strings.ReplaceAll(clean, "\n", "  \n")},
		{"specs/001-é/README.md": strings.Replace(clean, "status: in-progress", "Status: In Progress", 1)},
		{"specs/001-é/README.md": strings.TrimSpace(clean)},
		{"specs/001-é/README.md": wide},
		{"specs/001-é/readme.md": clean},
		{"specs/001-e\u0301/README.md": clean},
	} {
		if got := digest(sdktest.Load(t, New(), files)); got != "001-é [in-progress, active] Café\ndepends_on 2:3" {
			t.Errorf("%.80q gave\n%s", files, got)
		}
	}
}

func TestLayouts(t *testing.T) {
	files := map[string]string{}
	for _, folder := range []string{
		".", "001-flat", "001-flat/002-inside", "20251103-003-dated", "2025-11-03-004-dashed", "2025-11", "2025-11/005-month",
		"20251103/006-day", "team/007-grouped", "archived/008-old", "_archived/team/009-older", ".hidden/010-no",
	} {
		files["specs/"+folder+"/README.md"] = plainSpec
	}
	var got []string
	for _, node := range sdktest.Load(t, New(), files).Nodes {
		got = append(got, fmt.Sprint(node.Aliases[0], " ", node.ID, " ", node.State, " ", node.Area))
	}
	slices.Sort(got)
	want := []string{
		"001 001-flat open ",
		"002 001-flat/002-inside open 001-flat",
		"003 20251103-003-dated open ",
		"004 2025-11-03-004-dashed open ",
		"005 2025-11/005-month open 2025-11",
		"006 20251103/006-day open 20251103",
		"007 team/007-grouped open team",
		"008 archived/008-old archived ",
		"009 _archived/team/009-older archived team",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestConfigs(t *testing.T) {
	const (
		custom = "002-custom [planned, open] 002-custom"
		usual  = "001-usual [planned, open] 001-usual"
	)
	for _, c := range []struct{ file, text, want string }{
		{".lean-spec/config.json", `{"specsDir": "docs\\plans"}`, custom},
		{".lean-spec/config.json", "\ufeff" + `{"specs_dir": "./docs/plans/"}`, custom},
		{".lean-spec/config.yaml", "specs_dir: docs/plans", custom},
		{"leanspec.adapter.yaml", "adapter: markdown\ndirectory: docs/plans\n", custom},
		{".lean-spec/config.json", `{"structure": {"defaultFile": "SPEC.md", "prefix": "spec-"}}`,
			"spec-003-x [planned, open] spec-003-x\nno-spec-file:0"},
		{".lean-spec/config.json", "{\n\"specsDir\": ,\n}", usual + "\nunreadable-file:2"},
		{".lean-spec/provider.yaml", "# remote\nprovider: github\n", usual + "\nremote-specs:2"},
	} {
		got := digest(sdktest.Load(t, New(), map[string]string{
			c.file:                            c.text,
			"specs/001-usual/README.md":       plainSpec,
			"docs/plans/002-custom/README.md": plainSpec,
			"specs/spec-003-x/SPEC.md":        plainSpec,
		}))
		if got != c.want {
			t.Errorf("%s holding %q gave\n%s\nwant\n%s", c.file, c.text, got, c.want)
		}
	}
}

func FuzzSpec(f *testing.F) {
	f.Add("20251103-001-a", "---\nstatus: planned\ndepends_on: '[1, 2]'\ntags: a, b\n---\n# Title #\n")
	f.Add("2025-11", "İ **Status**: Complete\n")
	f.Fuzz(func(t *testing.T, folder, text string) {
		if name, numbered := (layout{}).parseName(folder); numbered && name.number == "" {
			t.Errorf("%q is numbered, with no number", folder)
		}
		_, _ = parseJSONConfig([]byte(text))
		_, _ = parseYAMLConfig([]byte(text), nil)
		if reply := sdktest.Load(t, New(), map[string]string{"specs/001-a/README.md": text}); len(reply.Nodes) != 1 {
			t.Errorf("the spec was lost: %v", reply.Diagnostics)
		}
	})
}
