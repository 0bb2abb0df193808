package code

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

var update = flag.Bool("update", false, "rewrite the expected answers in testdata")

const everything = sdk.ContentCode | sdk.ContentOutlines

// load also checks what must hold of every reply.
func load(tb testing.TB, request *sdk.LoadRequest) *sdk.LoadReply {
	tb.Helper()
	reply, err := New().Load(tb.Context(), request)
	if err != nil {
		tb.Fatal(err)
	}
	ids := map[string]bool{}
	for _, node := range reply.Nodes {
		if ids[node.ID] || node.ID == "" {
			tb.Errorf("the id %q is empty or repeated", node.ID)
		}
		ids[node.ID] = true
		texts := append([]string{node.Title}, node.Tags...)
		for _, symbol := range node.Symbols {
			if texts = append(texts, symbol.Context); symbol.Name == "" || symbol.Line < 1 {
				tb.Errorf("%s has the symbol %+v", node.ID, symbol)
			}
		}
		for _, text := range texts {
			if node.Kind == sdk.KindFile && (utf8.RuneCountInString(text) > 80 || strings.Contains(text, "\n") || !utf8.ValidString(text)) {
				tb.Errorf("%s has %q, which is not one short line", node.ID, text)
			}
		}
	}
	for _, edge := range reply.Edges {
		if !ids[edge.From] || !ids[edge.To] || edge.Line < 1 {
			tb.Errorf("the edge %+v lacks an end or a line", edge)
		}
	}
	return reply
}

func listing(reply *sdk.LoadReply) string {
	var out strings.Builder
	outside := map[string]string{}
	for _, node := range reply.Nodes {
		if node.Kind == sdk.KindExternal {
			outside[node.ID] = " (external)"
		}
	}
	for _, node := range reply.Nodes {
		if node.Kind != sdk.KindFile {
			continue
		}
		fmt.Fprintln(&out, strings.Join(slices.DeleteFunc(append([]string{node.ID, node.Title}, node.Tags...), func(s string) bool { return s == "" }), " | "))
		for _, symbol := range node.Symbols {
			fmt.Fprintln(&out, strings.TrimRight(fmt.Sprintf("  %d %s %s %s", symbol.Line, symbol.Kind, symbol.Name, symbol.Context), " "))
		}
		for _, edge := range reply.Edges {
			if edge.File != node.ID {
				continue
			}
			marks := map[sdk.Marks]string{sdk.MarkTypeOnly: " type-only", sdk.MarkLazy: " lazy", sdk.MarkTypeOnly | sdk.MarkLazy: " type-only lazy"}
			fmt.Fprintf(&out, "  %d %s-> %s%s%s\n", edge.Line, strings.TrimPrefix(edge.From, node.ID), edge.To, outside[edge.To], marks[edge.Marks])
		}
	}
	for _, problem := range reply.Diagnostics {
		fmt.Fprintf(&out, "%s %s %s:%d %q\n", problem.Severity, problem.Code, problem.File, problem.Line, problem.Subject)
	}
	return out.String()
}

// fixtures returns each project in testdata. An archive's comment is its answer.
func fixtures(tb testing.TB) map[string]*txtar.Archive {
	tb.Helper()
	names, _ := filepath.Glob("testdata/*.txtar")
	archives := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		archives[name] = archive
	}
	return archives
}

func filesOf(archive *txtar.Archive, encode func(string) string) map[string]string {
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = encode(string(file.Data))
	}
	return files
}

func TestProjects(t *testing.T) {
	for name, archive := range fixtures(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			root := fixture.Project(t, filesOf(archive, strings.Clone))
			full := load(t, &sdk.LoadRequest{Root: root, Want: everything})
			if *update {
				archive.Comment = []byte(listing(full))
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if difference := cmp.Diff(string(archive.Comment), listing(full)); difference != "" {
				t.Errorf("(-want +got):\n%s", difference)
			}

			bare := load(t, &sdk.LoadRequest{Root: root, Want: sdk.ContentCode})
			imports := slices.DeleteFunc(slices.Clone(full.Edges), func(edge sdk.Edge) bool { return edge.Kind != sdk.Imports })
			if difference := cmp.Diff(imports, bare.Edges); difference != "" {
				t.Errorf("edges without outlines (-want +got):\n%s", difference)
			}
			for _, node := range bare.Nodes {
				if node.Title != "" || node.Tags != nil || node.Symbols != nil {
					t.Errorf("%s has an outline that was not asked for", node.ID)
				}
			}

			fromWindows := fixture.Project(t, filesOf(archive, func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }))
			if difference := cmp.Diff(listing(full), listing(load(t, &sdk.LoadRequest{Root: fromWindows, Want: everything}))); difference != "" {
				t.Errorf("with a byte-order mark and CRLF (-want +got):\n%s", difference)
			}
		})
	}
}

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
			map[string]string{"a.c": "#if 0x0600 <= WINVER\n#include \"b.h\"\n#endif\n#if 0\n#include \"c.h\"\n#endif", "b.h": "", "c.h": ""},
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
	if want := "a.js\nbig.js\nwarning file-too-large big.js:0 \"\"\n"; listing(reply) != want {
		t.Fatalf("past the limit:\n%s", listing(reply))
	}
	if message := reply.Diagnostics[0].Message; !strings.Contains(message, "1000") || !strings.Contains(message, string(sdk.LimitSourceFileBytes)) {
		t.Errorf("the message %q must name the limit and its setting", message)
	}
}

func TestTreeLimits(t *testing.T) {
	root := fixture.Project(t, map[string]string{"a/a.js": "", "a/b.js": "", "a/b/c/deep.js": ""})
	reply := load(t, &sdk.LoadRequest{Root: root, Want: everything, Limits: sdk.Limits{sdk.LimitNesting: 2}})
	if want := "a/a.js\na/b.js\nerror limit-exceeded a/b/c:0 \"\"\n"; listing(reply) != want {
		t.Errorf("past the nesting limit:\n%s", listing(reply))
	}
	_, err := New().Load(t.Context(), &sdk.LoadRequest{Root: root, Want: everything, Limits: sdk.Limits{sdk.LimitNodes: 1}})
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
	root, total := fixture.Project(t, files), 0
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
	request := &sdk.LoadRequest{Root: fixture.Project(t, map[string]string{"a.js": ""}), Want: everything, Progress: func(int, int) { cancel() }}
	if _, err := New().Load(ctx, request); !errors.Is(err, context.Canceled) {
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
