package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func folderWithFile(t *testing.T) (folder, file string) {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	file = filepath.Join(folder, "file")
	if err := errors.Join(err, os.WriteFile(file, []byte("old"), 0o600)); err != nil {
		t.Fatal(err)
	}
	return folder, file
}

func content(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheOldFileIsWholeDuringAndAfterAFailedWrite(t *testing.T) {
	folder, file := folderWithFile(t)
	err := Stream(file, nil, func(out io.Writer) error {
		if _, err := out.Write(make([]byte, 1<<20)); err != nil || content(t, file) != "old" {
			t.Errorf("in mid-write the file has changed (%v)", err)
		}
		return syscall.ENOSPC
	})
	left, _ := os.ReadDir(folder)
	if !errors.Is(err, syscall.ENOSPC) || content(t, file) != "old" || len(left) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, left)
	}
}

func TestLinksAreFollowedOnlyWithinTheProject(t *testing.T) {
	project, inside := folderWithFile(t)
	elsewhere, outside := folderWithFile(t)
	for name, target := range map[string]string{"near": inside, "far": outside, "folder": elsewhere,
		"dangling": filepath.Join(elsewhere, "new")} {
		if err := os.Symlink(target, filepath.Join(project, name)); err != nil {
			t.Skip("needs symbolic links:", err)
		}
	}
	for _, name := range []string{"far", "folder/file", "folder/new", "dangling"} {
		if err := Write(filepath.Join(project, name), []string{project}, []byte("new")); err == nil ||
			!strings.Contains(err.Error(), "is a link that") {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if left, _ := os.ReadDir(elsewhere); len(left) != 1 || content(t, outside) != "old" {
		t.Errorf("the other folder was changed: %v", left)
	}
	err := Write(filepath.Join(project, "near"), []string{project}, []byte("new"))
	info, statErr := os.Stat(inside)
	if err != nil || statErr != nil || content(t, inside) != "new" || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("a link within the project gave %v, %v", err, info)
	}
}

func TestAnUpdateNeverErasesAnEdit(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "page.md")
	if err := Update(file, nil, nil, []byte("edited")); err != nil {
		t.Fatal(err)
	}
	err := Update(file, nil, []byte("as it was read"), []byte("fresh"))
	kept, _ := os.ReadFile(file)
	if entries, _ := os.ReadDir(folder); err == nil || string(kept) != "edited" || len(entries) != 1 {
		t.Errorf("%v, leaving %q among %d files", err, kept, len(entries))
	}
}
