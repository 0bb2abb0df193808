package footprint

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/spectool/spectool/core/query"
)

func TestATreeHasOnlyRegularFiles(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "a.py"), []byte("\xff\xfeh\x00i\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("a.py", filepath.Join(root, "link.py")); err != nil {
		t.Skip("no symbolic links:", err)
	}
	tree := FolderTree(new(query.Layout).Reader(root))
	for file, has := range map[string]bool{"a.py": true, "A.py": false, "link.py": false, "gone/a.py": false} {
		want(t, file, tree.HasFile(file), has)
	}
	want(t, "text in UTF-16", tree.Text("a.py"), "hi")
	want(t, "text of no file", tree.Text("gone.py"), "")
}
