package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"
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
		if result := (&tree{root: root}).find([]string{marker}); result.found {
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
	root, files := t.TempDir(), fstest.MapFS{"specs/150-odd/spec.md": {}}
	for number := range 300 {
		files[fmt.Sprintf("specs/%03d-usual/README.md", number)] = &fstest.MapFile{}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	if result := (&tree{root: root}).find([]string{"specs/[0-9]*/spec.md"}); !result.found {
		t.Errorf("it was not found (%v)", result.blocked)
	}
}

func TestASearchPassesOverTakenFolders(t *testing.T) {
	root := t.TempDir()
	files := fstest.MapFS{"specs/1-a/spec.md": {}, "specs/1-a-b/spec.md": {}, "specs/2-c/spec.md": {}}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	all := []string{"docs", "specs/1-a", "specs/1-a-b", "specs/1-a/nested", "specs/2-c", "tools/2-c"}
	for at, folder := range append(all, "") {
		taken := slices.Delete(slices.Clone(all), at, min(at+1, len(all)))
		_, want := files[folder+"/spec.md"]
		if got := (&tree{root: root}).search([]string{"specs/*/spec.md"}, &takenFolders{sorted: taken}).found; got != want {
			t.Errorf("with only %q free, found is %t", folder, got)
		}
	}
}

func TestAListingIsSharedOnlyWhileItHolds(t *testing.T) {
	root, files := t.TempDir(), fstest.MapFS{}
	for number := range 30 {
		files[fmt.Sprintf("specs/%03d/README.md", number)] = &fstest.MapFile{}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	for !stampOf(filepath.Join(root, "specs")).settledBefore(time.Now()) {
		time.Sleep(10 * time.Millisecond)
	}
	folders := &tree{root: root}
	folders.list("specs")
	if got := len(folders.listed("specs")); got != len(files) {
		t.Errorf("%d entries are shared, want %d", got, len(files))
	}
	if err := os.Mkdir(filepath.Join(root, "specs", "new"), 0o777); err != nil {
		t.Fatal(err)
	}
	if got := folders.listed("specs"); got != nil {
		t.Errorf("%d entries are shared after a change", len(got))
	}
}
