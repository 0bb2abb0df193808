//go:build unix

package code_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func TestLinksAndPipes(t *testing.T) {
	root := fixture.Project(t, map[string]string{"src/a.js": "import './link.js'\nimport './loop/src/a.js'\nimport 'x'"})
	in := func(name string) string { return filepath.Join(root, "src", name) }
	if err := errors.Join(
		os.Symlink("..", in("loop")), os.Symlink("self", in("self")), os.Symlink("a.js", in("link.js")),
		syscall.Mkfifo(in("pipe.js"), 0o644), syscall.Mkfifo(in(".gitignore"), 0o644), syscall.Mkfifo(in("tsconfig.json"), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	got := listing(load(t, &sdk.LoadRequest{Root: root, Want: everything}))
	const want = `src/a.js
  1 -> src/a.js
  2 -> src/a.js
  3 -> x (external)
error unreadable-file src/.gitignore:0 "" unread
error unreadable-file src/pipe.js:0 "" unread
warning unfollowed-link src/self:0 "" unread
warning unreadable-manifest src/tsconfig.json:0 "" unread
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestConfigThatExtendsItselfThroughLinks(t *testing.T) {
	root := fixture.Project(t, map[string]string{
		"tsconfig.json": `{"extends": ["./left/tsconfig.json", "./right/tsconfig.json"], "compilerOptions": {"paths": {"own": ["b"]}}}`,
		"a.ts":          "import 'own'", "b.ts": "",
	})
	if err := errors.Join(os.Symlink(".", filepath.Join(root, "left")), os.Symlink(".", filepath.Join(root, "right"))); err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.Edges(load(t, &sdk.LoadRequest{Root: root, Want: everything})), "a.ts imports b.ts")
}

func TestWhatCannotBeReadIsUnread(t *testing.T) {
	root := fixture.Project(t, map[string]string{"app/a.js": "", "elsewhere/b.js": "", "pictures/c.png": ""})
	in := func(name string) string { return filepath.Join(root, "app", name) }
	if err := errors.Join(
		os.Symlink("../elsewhere", in("shared")), os.Symlink("../pictures", in("pictures")), os.Symlink("nowhere", in("gone.js")),
	); err != nil {
		t.Fatal(err)
	}
	const want = "a.js\nwarning unfollowed-link gone.js:0 \"\" unread\nwarning unfollowed-link shared:0 \"\" unread\n"
	if got := listing(scan(t, in("."))); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestForbiddenFilesAndFoldersAreUnread(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may read anything")
	}
	root := fixture.Project(t, map[string]string{"a.js": "", "closed/b.js": ""})
	if err := errors.Join(os.Chmod(filepath.Join(root, "a.js"), 0), os.Chmod(filepath.Join(root, "closed"), 0)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(filepath.Join(root, "closed"), 0o755) })
	const want = "a.js\nerror unreadable-file closed:0 \"\" unread\nerror unreadable-file a.js:0 \"\" unread\n"
	if got := listing(scan(t, root)); got != want {
		t.Errorf("got:\n%s", got)
	}
}
