package docsite

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/core/safefile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func update(t *testing.T, folder Folder, size int) Changes {
	t.Helper()
	changes, err := folder.Update(t.Context(), siteOf(size, "Title", shapes(size)["chain"]), false)
	must(t, err)
	return changes
}

// The sample is as version 1 wrote it, and must never be edited.
func TestPagesOfVersion1AreStillOurs(t *testing.T) {
	folder := Folder{Path: t.TempDir()}
	must(t, os.CopyFS(folder.Path, os.DirFS("testdata/version1")))
	want := Changes{Written: []string{"cycles.md", "index.md", "specs/spec-s0.md"}, Removed: []string{"specs/spec-001-old.md"}}
	if diff := cmp.Diff(want, update(t, folder, 1)); diff != "" {
		t.Error(diff)
	}
}

func TestPagesOfALaterVersionAreKept(t *testing.T) {
	folder := Folder{Path: t.TempDir()}
	must(t, os.WriteFile(folder.absolute("index.md"), []byte("# New\n\n[//]: # \"spectool-page 2\"\n"), 0o666))
	if _, err := folder.Update(t.Context(), siteOf(0, "", nil), false); err == nil || !strings.Contains(err.Error(), "later spectool") {
		t.Errorf("got %v", err)
	}
}

func TestARebuildTouchesOnlyWhatChanged(t *testing.T) {
	folder := Folder{Path: t.TempDir()}
	update(t, folder, 5)
	kept := folder.absolute("specs/spec-s1.md")
	past := time.Unix(1e9, 0)
	text, err := os.ReadFile(kept)
	must(t, err)
	must(t, os.WriteFile(kept, bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), 0o666))
	must(t, os.Chtimes(kept, past, past))

	want := Changes{Written: []string{"index.md", "specs/spec-s3.md"}, Removed: []string{"specs/spec-s4.md"}, Unchanged: 4}
	if diff := cmp.Diff(want, update(t, folder, 4)); diff != "" {
		t.Error(diff)
	}
	if info, err := os.Stat(kept); err != nil || !info.ModTime().Equal(past) {
		t.Errorf("an unchanged page was written: %v", err)
	}
}

func TestAnInterruptedBuildRemovesNothing(t *testing.T) {
	folder := Folder{Path: t.TempDir()}
	update(t, folder, 5)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := folder.Update(ctx, siteOf(0, "", nil), false)
	if left, _ := filepath.Glob(folder.absolute("specs/*")); err == nil || len(left) != 5 {
		t.Errorf("%d pages are left: %v", len(left), err)
	}
}

func TestABuildRemovesWhatAKilledOneLeft(t *testing.T) {
	folder := Folder{Path: t.TempDir()}
	update(t, folder, 2)
	var left string // The name comes from a real write, so that a change of its form is noticed.
	must(t, safefile.Stream(folder.absolute("specs/notes.md"), nil, func(io.Writer) error {
		names, err := filepath.Glob(folder.absolute("specs/.*"))
		left = names[0]
		return err
	}))
	theirs := folder.absolute("specs/.spectool-notes.tmp")
	must(t, errors.Join(os.WriteFile(left, nil, 0o666), os.WriteFile(theirs, nil, 0o666)))
	for _, checkOnly := range []bool{true, false} {
		changes, err := folder.Update(t.Context(), siteOf(2, "Title", shapes(2)["chain"]), checkOnly)
		must(t, err)
		names, _ := filepath.Glob(folder.absolute("specs/.*"))
		if slices.Contains(names, left) != checkOnly || !slices.Contains(names, theirs) || len(changes.Removed) > 0 {
			t.Errorf("with checkOnly %v, %q are left and %q removed", checkOnly, names, changes.Removed)
		}
	}
}
