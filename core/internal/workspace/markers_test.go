package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestAMarkerIsThereAbsentOrOutOfSight(t *testing.T) {
	root := t.TempDir()
	files := fstest.MapFS{"specs/001-a/readme.md": {}, "plain": {}}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("nowhere", filepath.Join(root, ".flow")); err != nil {
		t.Skipf("needs links: %v", err)
	}
	for marker, want := range map[string]string{
		"specs": "found", "specs/[0-9]*/README.md": "found", "specs/[a-z]*/README.md": "absent", "plain/below": "absent", ".beads": "absent",
		".flow/specs": ".flow",
	} {
		got := "absent"
		if result := (listings{}).detect(root, []string{marker}); result.found {
			got = "found"
		} else if result.blocked != nil {
			got = result.blocked.Path
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", marker, got, want)
		}
	}
}

func TestAMarkerIsFoundAmidTheSpecsOfAnotherFormat(t *testing.T) {
	root := t.TempDir()
	files := fstest.MapFS{"specs/150-odd/spec.md": {}}
	for number := range 300 {
		files[fmt.Sprintf("specs/%03d-usual/README.md", number)] = &fstest.MapFile{}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	if result := (listings{}).detect(root, []string{"specs/[0-9]*/spec.md"}); !result.found {
		t.Errorf("it was not found (%v)", result.blocked)
	}
}
