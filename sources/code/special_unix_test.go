//go:build unix

package code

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
	if want := "src/a.js\n  3 -> x (external)\nerror unreadable-file src/.gitignore:0 \"\"\nwarning unreadable-manifest src/tsconfig.json:0 \"\"\n"; got != want {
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
