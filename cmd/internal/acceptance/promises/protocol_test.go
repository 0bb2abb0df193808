package promises_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// TestPluginProtocol records each statement of the .proto files within its blocks.
func TestPluginProtocol(t *testing.T) {
	var promises []string
	folder := os.DirFS(filepath.Join(testenv.Checkout(t), "sdk", "proto"))
	err := fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".proto" {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		var blocks []string
		for line := range strings.Lines(string(text)) {
			line, _, _ = strings.Cut(line, "//")
			line = strings.Join(strings.Fields(line), " ")
			switch opened, opens := strings.CutSuffix(line, " {"); {
			case opens:
				blocks = append(blocks, opened)
			case line == "}":
				blocks = blocks[:len(blocks)-1]
			case line != "" && !strings.Contains(line, "go_package"):
				promises = append(promises, strings.Join(append(blocks[:len(blocks):len(blocks)], strings.TrimSuffix(line, " {}")), ": "))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	keeps(t, "protocol.txt", promises)
}
