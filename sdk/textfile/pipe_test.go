//go:build unix

package textfile_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func TestANamedPipeDoesNotBlock(t *testing.T) {
	root := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(root, "pipe"), 0o600); err != nil {
		t.Skip("needs named pipes:", err)
	}
	reader := textfile.NewReader(&sdk.LoadRequest{Root: root})
	_, fromText := reader.Text("pipe", sdk.LimitDataBytes)
	_, _, fromHead := reader.Head("pipe", make([]byte, 8))
	for _, err := range []error{fromText, fromHead} {
		if err == nil || textfile.Problem("pipe", err).Message != "cannot be read: not a regular file" {
			t.Errorf("got %v", err)
		}
	}
	if _, err := reader.Dir("pipe"); !textfile.Absent(err) {
		t.Errorf("listing it gave %v", err)
	}
}
