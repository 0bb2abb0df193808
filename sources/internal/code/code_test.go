package code_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code"
	"github.com/spectool/spectool/sources/internal/code/codetest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const everything = codetest.Everything

var (
	load    = codetest.Load
	listing = codetest.Listing
)

func TestProjects(t *testing.T) { codetest.Projects(t) }

func FuzzProjects(f *testing.F) { codetest.Fuzz(f) }

func TestLookAlikes(t *testing.T) {
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"a workspace package named like a module of Node": {
			map[string]string{
				"package.json": `{"workspaces": ["events"]}`, "events/package.json": `{"name": "events"}`, "events/index.js": "",
				"a.js": "import 'node:events'\nimport 'events'",
			},
			"a.js\n  1 -> events (external)\n  2 -> events/index.js\nevents/index.js\n",
		},
		"a condition that only starts with 0": {
			map[string]string{"a.c": "#if 0x0600 <= WINVER\n#include \"b.h\"\n#endif\n#if 0\n#include \"c.h\"\n#endif", "b.h": "",
				"c.h": ""},
			"a.c\n  2 -> b.h\nb.h\nc.h\n",
		},
		"a Go build line that is quoted, or has a longer tag": {
			map[string]string{
				"go.mod": "module m", "a.go": "package a\nimport \"m/b\"\nvar _ = b.Quoted + b.Tagged + b.Ignored",
				"b/ignored.go": "//go:build ignore\n\npackage b\nconst Ignored = 1",
				"b/quoted.go":  "// Package b skips files with //go:build ignore.\npackage b\nconst Quoted = 1",
				"b/tagged.go":  "//go:build ignore_case\n\npackage b\nconst Tagged = 1",
			},
			"a.go\n  2 -> b/quoted.go\n  2 -> b/tagged.go\nb/ignored.go\nb/quoted.go\nb/tagged.go\n",
		},
		"a Go file that its name keeps out of the build": {
			map[string]string{
				"go.mod": "module m", "a.go": "package a\nimport \"m/b\"\nvar _ = b.Name",
				"b/_old.go": "package b\nconst Name = 1", "b/new.go": "package b\nconst Name = 2",
			},
			"a.go\n  2 -> b/new.go\nb/_old.go\nb/new.go\n",
		},
		"configDir in a config that another extends": {
			map[string]string{
				"base.json":         `{"compilerOptions": {"baseUrl": "${configDir}/src", "paths": {"@/*": ["${configDir}/lib/*"]}}}`,
				"app/tsconfig.json": `{"extends": "../base.json"}`, "app/a.ts": "import 'b'\nimport '@/c'",
				"app/src/b.ts": "", "app/lib/c.ts": "", "src/b.ts": "", "lib/c.ts": "",
			},
			"app/a.ts\n  1 -> app/src/b.ts\n  2 -> app/lib/c.ts\napp/lib/c.ts\napp/src/b.ts\nlib/c.ts\nsrc/b.ts\n",
		},
		"a referenced config that inherits what it includes": {
			map[string]string{
				"tsconfig.json": `{"files": [], "references": [{"path": "node.json"}, {"path": "web.json"}]}`,
				"node.json":     `{"compilerOptions": {"paths": {"x": ["./server.ts"]}}}`,
				"web.json":      `{"extends": "./shared.json", "compilerOptions": {"paths": {"x": ["./browser.ts"]}}}`,
				"shared.json":   `{"include": ["web/**/*"]}`, "web/a.ts": "import 'x'", "server.ts": "", "browser.ts": "",
			},
			"browser.ts\nserver.ts\nweb/a.ts\n  1 -> browser.ts\n",
		},
	} {
		if got := listing(load(t, &sdk.LoadRequest{Root: fixture.Project(t, test.files), Want: sdk.ContentCode})); got != test.want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestNoSourceFiles(t *testing.T) {
	reply := load(t, &sdk.LoadRequest{Root: fixture.Project(t, map[string]string{"README.md": "x"}), Want: everything})
	if reply.Nodes != nil || reply.Edges != nil || reply.Diagnostics != nil || !slices.Contains(reply.Read, ".") {
		t.Errorf("reply = %+v, want only the root in Read", reply)
	}
}

func TestAreasAreBelowTheCommonRoot(t *testing.T) {
	root := fixture.Project(t, map[string]string{"web/src/api/v1/a.js": "", "web/src/app.js": "", "web/src/apps/b.js": ""})
	var areas []string
	for _, node := range load(t, &sdk.LoadRequest{Root: root, Want: everything}).Nodes {
		areas = append(areas, node.Area)
	}
	if want := []string{"api", ".", "apps"}; !slices.Equal(areas, want) {
		t.Errorf("areas = %q, want %q", areas, want)
	}
}

func TestLargeFiles(t *testing.T) {
	root := fixture.Project(t, map[string]string{"a.js": "", "big.js": strings.Repeat("function f() {}\n", 7000) + "import './a'"})
	if reply := load(t, &sdk.LoadRequest{Root: root, Want: everything}); len(reply.Edges) != 1 || len(reply.Nodes[1].Symbols) != 7000 {
		t.Errorf("a 112 KB file gave %d edges and %d symbols", len(reply.Edges), len(reply.Nodes[1].Symbols))
	}
	reply := load(t, &sdk.LoadRequest{Root: root, Want: everything, Limits: sdk.Limits{sdk.LimitSourceFileBytes: 1000}})
	if want := "a.js\nbig.js\nwarning file-too-large big.js:0 \"\" unread\n"; listing(reply) != want {
		t.Fatalf("past the limit:\n%s", listing(reply))
	}
	if message := reply.Diagnostics[0].Message; !strings.Contains(message, "1000") ||
		!strings.Contains(message, string(sdk.LimitSourceFileBytes)) {
		t.Errorf("the message %q must name the limit and its setting", message)
	}
}

func TestTreeLimits(t *testing.T) {
	root := fixture.Project(t, map[string]string{"a/a.js": "", "a/b.js": "", "a/b/c/deep.js": ""})
	reply := load(t, &sdk.LoadRequest{Root: root, Want: everything, Limits: sdk.Limits{sdk.LimitNesting: 2}})
	if want := "a/a.js\na/b.js\nerror limit-exceeded a/b/c:0 \"\" unread\n"; listing(reply) != want {
		t.Errorf("past the nesting limit:\n%s", listing(reply))
	}
	_, err := code.New().Load(t.Context(), &sdk.LoadRequest{Root: root, Want: everything, Limits: sdk.Limits{sdk.LimitNodes: 1}})
	if _, ok := errors.AsType[*sdk.LimitError](err); !ok {
		t.Errorf("past the node limit, err = %v", err)
	}
}

func TestFilesThatVanishMidScan(t *testing.T) {
	const count = 1000
	files := map[string]string{"a.js": fmt.Sprintf("import './f%04d'", count-1)}
	for index := range count {
		files[fmt.Sprintf("f%04d.js", index)] = ""
	}
	root := fixture.Project(t, files)
	total := 0
	var once sync.Once
	reply := load(t, &sdk.LoadRequest{Root: root, Want: everything, Progress: func(_, all int) {
		once.Do(func() {
			total = all
			if err := os.Remove(filepath.Join(root, fmt.Sprintf("f%04d.js", count-1))); err != nil {
				t.Error(err)
			}
		})
	}})
	if total != count+1 || len(reply.Nodes) != count || len(reply.Edges) != 0 {
		t.Errorf("of %d files, got %d nodes and %d edges", total, len(reply.Nodes), len(reply.Edges))
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	request := &sdk.LoadRequest{Root: fixture.Project(t, map[string]string{"a.js": ""}), Want: everything,
		Progress: func(int, int) { cancel() }}
	if _, err := code.New().Load(ctx, request); !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v, want cancellation", err)
	}
}

func TestRootInsideAProject(t *testing.T) {
	outer := fixture.Project(t, map[string]string{
		"go.mod": "module example.com/m", "tsconfig.json": `{"compilerOptions": {"paths": {"own/*": ["inner/*"]}}}`,
		"inner/a.go": "package a\nimport \"example.com/m/inner/b\"", "inner/b/b.go": "package b",
		"inner/__init__.py": "import inner.c", "inner/c.py": "", "inner/d.ts": "import 'own/e'", "inner/e.ts": "",
	})
	reply := load(t, &sdk.LoadRequest{Root: filepath.Join(outer, "inner"), Want: sdk.ContentCode})
	want := "__init__.py\n  1 -> c.py\na.go\n  2 -> b/b.go\nb/b.go\nc.py\nd.ts\n  1 -> e.ts\ne.ts\n"
	if listing(reply) != want || !slices.Contains(reply.Read, "../go.mod") {
		t.Errorf("read %q, and got:\n%s", reply.Read, listing(reply))
	}
}

func TestAreasCanBeSet(t *testing.T) {
	root := fixture.Project(t, map[string]string{
		"scripts/a.js": "", "src/api/b.js": "", "src/main.js": "", "src/ui/api/c.js": "", "src/ui/forms/d.js": "", "src/x/e.js": "",
	})
	reply := load(t, &sdk.LoadRequest{Root: root, Options: map[string]string{"areas": "extras=src/x,src/*,src/ui/*,absent/*"}})
	var areas []string
	for _, node := range reply.Nodes {
		areas = append(areas, node.Area)
	}
	fixture.Equal(t, areas, "scripts", "src-api", "src", "src-ui-api", "forms", "extras")
	fixture.Equal(t, fixture.Problems(reply), "unused-option :0")
}

func TestBadOptions(t *testing.T) {
	for option, value := range map[string]string{"exclude": "[a", "areas": "{a", "aliases": "@alone"} {
		_, err := code.New().Load(t.Context(), &sdk.LoadRequest{Root: t.TempDir(), Options: map[string]string{option: value}})
		if err == nil || !strings.Contains(err.Error(), option) || !strings.Contains(err.Error(), value) {
			t.Errorf("%s=%s: err = %v", option, value, err)
		}
	}
}

func TestAnOutsideImportHasItsFullNames(t *testing.T) {
	root := fixture.Project(t, map[string]string{
		"a.py": "import django.db as orm\nfrom django import forms, http", "b.js": `import "lodash/fp"`, "C.java": "import java.util.List;",
	})
	var names []string
	for _, edge := range load(t, &sdk.LoadRequest{Root: root, Want: sdk.ContentCode}).Edges {
		for _, binding := range edge.Bindings {
			names = append(names, binding.Remote)
		}
	}
	fixture.Equal(t, names, "java.util.List", "django.db", "django.forms", "django.http", "lodash/fp")
}
