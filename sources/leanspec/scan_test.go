package leanspec

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func link(t *testing.T, root, name, target string) {
	t.Helper()
	if err := os.Symlink(filepath.FromSlash(target), filepath.Join(root, name)); err != nil {
		t.Skipf("links cannot be made here: %v", err)
	}
}

func TestLinks(t *testing.T) {
	root := fixture.Project(t, map[string]string{"specs/001-a/README.md": plainSpec, "other/002-b/README.md": plainSpec})
	link(t, root, "specs/team", "../other")
	link(t, root, "specs/again", ".")
	link(t, root, "specs/up", "..")
	link(t, root, "specs/gone", "../nothing")
	reply := fixture.Load(t, New(), root, sdk.ContentSpecs)
	fixture.Equal(t, fixture.IDs(reply), "001-a", "team/002-b")
	fixture.Equal(t, fixture.Problems(reply), "unreadable-file specs/gone:0", "skipped-link specs/up:0")
}

func TestASpecsFolderThatLeadsNowhereIsAnError(t *testing.T) {
	root := t.TempDir()
	link(t, root, "specs", "nothing")
	if _, err := New().Load(
		t.Context(),
		&sdk.LoadRequest{Root: root},
	); err == nil ||
		!strings.Contains(err.Error(), "specs cannot be read") {
		t.Errorf("got %v", err)
	}
}

func TestSpecKitIsLeftAlone(t *testing.T) {
	files := map[string]string{
		"specs/001-a/spec.md": "# A", "specs/001-a/README.md": "# Notes", "specs/002-b/spec.md": "# B", "specs/003-c/README.md": "# Stray",
	}
	reply := fixture.Load(t, New(), fixture.Project(t, files), provides)
	fixture.Equal(t, append(fixture.IDs(reply), fixture.Problems(reply)...))

	files["specs/003-c/README.md"] = plainSpec
	reply = fixture.Load(t, New(), fixture.Project(t, files), provides)
	fixture.Equal(t, append(fixture.IDs(reply), fixture.Problems(reply)...), "003-c")
}

func TestANestedSpecGivesUpANumberThatIsTaken(t *testing.T) {
	reply := fixture.Load(t, New(), fixture.Project(t, map[string]string{
		"specs/001-a/README.md": plainSpec, "specs/001-a/001-part/README.md": plainSpec, "specs/001-a/01-notes/README.md": "# No spec",
	}), sdk.ContentSpecs)
	fixture.Equal(t, append(fixture.IDs(reply), fixture.Problems(reply)...), "001-a", "001-a/001-part")
	fixture.Equal(t, reply.Nodes[1].Aliases, "001-part")
}

func TestTheConfigBeatsADefaultAndYieldsToAnOption(t *testing.T) {
	root := fixture.Project(t, map[string]string{".lean-spec/config.json": `{"specsDir": "plans"}`})
	for want, options := range map[string]map[string]string{"plans": nil, "specs": {optionSpecsDir: "specs"}} {
		reply, err := sdk.Load(t.Context(), New(), &sdk.LoadRequest{Root: root, Want: sdk.ContentFolders, Options: options})
		if err != nil {
			t.Fatal(err)
		}
		fixture.Equal(t, reply.Folders, want)
	}
}

func TestTextAndProgressAreReadOnRequest(t *testing.T) {
	root := fixture.Project(t, map[string]string{
		"specs/001-a/README.md": "---\nstatus: draft\nassignee: kim\ncreated: 2026-01-05\n" +
			"updated_at: '2026-01-06T10:00:00.5Z'\n---\n\n- [x] a\n- [ ] b\n",
		"specs/001-a/DESIGN.md": "- [ ] c\n",
		"specs/002-b/README.md": plainSpec,
		"specs/002-b/TASKS.md":  "- [x] d\n",
	})
	facts := func(want sdk.Content) (lines []string) {
		for _, node := range fixture.Load(t, New(), root, want).Nodes {
			lines = append(lines, fmt.Sprintln(node.Draft, node.Assignees, node.Created, node.Updated, node.Progress, node.Body))
		}
		return lines
	}
	const first = "true [kim] 2026-01-05 2026-01-06T10:00:00Z "
	fixture.Equal(t, facts(sdk.ContentSpecs), first+"{0 0} []\n", "false []   {0 0} []\n")
	fixture.Equal(t, facts(sdk.ContentSpecs|sdk.ContentProgress|sdk.ContentBodies),
		first+"{1 2} [{ - [x] a\n- [ ] b\n specs/001-a/README.md 8 false} {DESIGN.md - [ ] c\n specs/001-a/DESIGN.md 1 false}]\n",
		"false []   {1 1} [{TASKS.md - [x] d\n specs/002-b/TASKS.md 1 false}]\n")
}
