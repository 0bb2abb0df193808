package plugins_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/plugins"
)

func TestScaffoldNeverOverwrites(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "main.go"), []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := plugins.Scaffold("source", "todo", folder, ""); err == nil || !strings.Contains(err.Error(), "main.go exists") {
		t.Errorf("error = %v", err)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder now holds %v", entries)
	}
}

func TestScaffoldExplainsBadArguments(t *testing.T) {
	t.Chdir(t.TempDir())
	for want, arguments := range map[string][3]string{
		`not "sink"`:                       {"sink", "todo", ""},
		`"../up" is not lower-case`:        {"source", "../up", ""},
		"name the clone's root with --sdk": {"source", "todo", ""},
		"not the root of a spectool clone": {"renderer", "todo", "."},
	} {
		if _, err := plugins.Scaffold(arguments[0], arguments[1], "", arguments[2]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %q", arguments, err, want)
		}
	}
}

func TestVerifyExplainsBadPaths(t *testing.T) {
	for path, want := range map[string]string{
		"spectool-source-absent": "does not exist", "author.go": "is not a file named spectool-source-NAME",
	} {
		if _, _, err := plugins.Verify(t.Context(), path, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", path, err, want)
		}
	}
}
