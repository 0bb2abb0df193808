package codegraph

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func sample(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func read(tb testing.TB, text string) *sdk.LoadReply {
	tb.Helper()
	reply, err := fixture.Input(tb, New(), text)
	if err != nil {
		tb.Fatal(err)
	}
	return reply
}

func symbolList(symbols []sdk.Symbol) (list []string) {
	for _, symbol := range symbols {
		list = append(list, strings.TrimSpace(symbol.Name+" "+symbol.Context))
	}
	return list
}

func outlines(reply *sdk.LoadReply) (lines []string) {
	for _, node := range reply.Nodes {
		if node.Kind == sdk.KindFile {
			lines = append(lines, fmt.Sprintf("%s in %s: %s %q %q", node.ID, node.Area, node.Title, node.Tags, symbolList(node.Symbols)))
		}
	}
	return lines
}

func TestConformance(t *testing.T) {
	sdktest.Source(t, New(), sdktest.Sample{Dir: "testdata/v5.1"})
}

func TestDialects(t *testing.T) {
	const cart = `["Cart extends Store" "total (items = [], tax)"]`
	for dialect, want := range map[string]struct{ files, edges, problems []string }{
		"v1.0": {files: []string{`README.md in .:  [] []`, `src/cart.js in src:  [] ["Cart" "total"]`,
			`src/main.js in src:  [] ["start"]`}},
		"v1.4": {
			files: []string{`src/cart.js in .: Holds the order (↑ in price). [] ` + cart, `src/main.js in .:  [] ["start ("]`},
			edges: []string{"src/main.js imports src/cart.js", "src/main.js imports fs", "src/cart.js:Cart inherits Store"},
		},
		"v3.3": {
			files: []string{`src/main.js in .:  ["TODO: read a|b, c[0]" "fixme: exit code"] ["start ()"]`,
				`src/cart.js in .: Holds the order. [] ` + cart},
			edges: []string{"src/main.js imports fs", "src/main.js imports src/cart.js", "src/cart.js:Cart inherits Store"},
		},
		"v5.1": {
			files: []string{
				`index.js in .: Café: see lib/x.js for more ["TODO: a, b" "BUG: c] | d"] ["alpha (a, b)" "LIST = [" "beta (x)"]`,
				`lib/x.js in lib: Contains 26 symbols. [] ["Base" "ex ()"]`,
				`src/my file.js in src:  [] []`,
				`src/[id].tsx in src: Contains 1 symbols. [] ["Page extends Base"]`,
			},
			edges: []string{
				"index.js imports lib/x.js", "index.js imports src/my file.js", "index.js imports node:fs",
				"src/[id].tsx imports lib/x.js", "src/[id].tsx:Page inherits lib/x.js:Base",
			},
			problems: []string{"capped-map llm-code-graph.md:11"},
		},
	} {
		t.Run(dialect, func(t *testing.T) {
			reply := fixture.Load(t, New(), "testdata/"+dialect, sdk.ContentCode|sdk.ContentOutlines)
			fixture.Equal(t, outlines(reply), want.files...)
			fixture.Equal(t, fixture.Edges(reply), want.edges...)
			fixture.Equal(t, fixture.Problems(reply), want.problems...)
		})
	}
}

func TestEdgesAndClassesHaveTheirPlaces(t *testing.T) {
	reply := fixture.Load(t, New(), "testdata/v5.1", sdk.ContentCode)
	if edge := reply.Edges[3]; edge.File != MapFile || edge.Line != 20 {
		t.Errorf("%+v", edge)
	}
	want := sdk.Node{ID: "lib/x.js:Base", Kind: sdk.KindSymbol, Title: "Base", File: "lib/x.js", Area: "lib"}
	if diff := cmp.Diff(want, fixture.Node(t, reply, want.ID)); diff != "" {
		t.Error(diff)
	}
	if kind := fixture.Node(t, reply, "node:fs").Kind; kind != sdk.KindExternal {
		t.Errorf("a package is a %s", kind)
	}
}

func TestSymbolLists(t *testing.T) {
	for list, want := range map[string][]string{
		"f [(a = [], b, c)], g":                   {"f (a = [], b, c)", "g"},
		"f [(x: List[int], y: int)], a, b, g [(]": {"f (x: List[int], y: int)", "a", "b", "g ("},
		"@Get('/a', b) list [()], @Override run":  {"list @Get('/a', b) ()", "run @Override"},
		"a [x], @Test b [y]":                      {"a x", "b @Test y"},
		"@View({\n  uses: [A]\n}) Root [{], z":    {"Root @View({ uses: [A] }) {", "z"},
		"größe [()], 名前":                          {"größe ()", "名前"},
		"a, ... +3 more":                          {"a"},
	} {
		fixture.Equal(t, symbolList(read(t, "- a.ts (0↑ 0↓) | d:\n  - s: ["+list+"]").Nodes[0].Symbols), want...)
	}
}

func TestRawTargets(t *testing.T) {
	const files = `app/src/util/index.ts app/src/user.service.ts app/src/dyn.ts app/src/a/dyn.tsx auth0.ts util/index.js store/index.js
		py/pkg/__init__.py py/pkg/b.py py/pkg/logging.py py/pkg/sub/__init__.py py/top.py
		lib/native.dart lib/material.dart lib/src/db.dart core/include/ring.h core/time.h core/net/http.h
		main/java/com/shop/Cart.java one/com/two/Dup.java other/com/two/Dup.java`
	var listing strings.Builder
	for file := range strings.FieldsSeq(files) {
		listing.WriteString("- " + file + "\n")
	}
	// Each row is an importer, a target, and the file meant or "-".
	for row := range strings.Lines(`app/src/main.ts app/src/util app/src/util/index.ts
		app/src/main.ts app/src/user.service app/src/user.service.ts
		app/src/main.ts app/src/dyn.js app/src/dyn.ts
		app/src/main.ts @/a/dyn app/src/a/dyn.tsx
		app/src/main.ts @scope/dyn -
		app/src/main.ts auth0 -
		auth0.ts auth0 -
		main.js util -
		main.js store store/index.js
		py/pkg/a.py py/pkg/.b py/pkg/b.py
		py/pkg/sub/c.py py/pkg/sub/..b py/pkg/b.py
		py/pkg/a.py pkg.sub py/pkg/sub/__init__.py
		py/pkg/a.py top py/top.py
		py/pkg/a.py logging -
		tests/t.py pkg.b py/pkg/b.py
		lib/main.dart native.dart lib/native.dart
		test/t.dart package:shop/src/db.dart lib/src/db.dart
		lib/main.dart package:flutter/material.dart -
		tool/x.c ring.h core/include/ring.h
		tool/x.c net/http.h core/net/http.h
		tool/x.c time.h -
		core/x.c time.h core/time.h
		A.java com.shop.Cart main/java/com/shop/Cart.java
		A.java com.two.Dup -`) {
		words := strings.Fields(row)
		want := words[2]
		if want == "-" {
			want = words[1]
		}
		reply := read(t, listing.String()+"["+words[0]+"] -> ["+words[1]+"]")
		fixture.Equal(t, fixture.Edges(reply), words[0]+" imports "+want)
	}
}

func TestClassesOfOneName(t *testing.T) {
	reply := read(t, `- a.js
  - s: [Base]
- b.js
  - s: [Base, Error]
- c.js
  - s: [Child]
- d.js
  - s: [Loner]
[Child] -> [inherits] -> [Base]
[Error] -> [inherits] -> [Error]
[Loner] -> [inherits] -> [Base]
[c.js] -> [b.js]`)
	fixture.Equal(t, fixture.Edges(reply),
		"c.js imports b.js", "c.js:Child inherits b.js:Base", "b.js:Error inherits Error", "d.js:Loner inherits Base")
	fixture.Equal(t, fixture.Problems(reply), "ambiguous-class input:11")
}

func TestResavedMaps(t *testing.T) {
	for _, dialect := range []string{"v5.1", "written"} {
		text := sample(t, dialect+"/"+MapFile)
		forms := fixture.Resaved(text)
		forms["trailing spaces"] = strings.ReplaceAll(text, "\n", " \t\n")
		for name, form := range forms {
			if diff := cmp.Diff(read(t, text), read(t, form)); diff != "" {
				t.Errorf("%s, %s: %s", dialect, name, diff)
			}
		}
	}
}

func TestDamage(t *testing.T) {
	reply := read(t, "# CODE_GRAPH\n<<<<<<< HEAD\n- a.js\n=======\n- a.js\n- ../b.js\n>>>>>>> other\n[a.js] -> [b.j")
	fixture.Equal(t, fixture.IDs(reply), "a.js", "../b.js")
	fixture.Equal(t, fixture.Problems(reply), "unreadable-file input:2", "unread-line input:8")
	if file := reply.Nodes[1].File; file != "" {
		t.Errorf("a file outside the project is at %q", file)
	}
	if count := len(read(t, "- a.js\n"+strings.Repeat("?\n", 5000)).Diagnostics); count != 100 {
		t.Errorf("%d diagnostics", count)
	}
	if _, err := fixture.Input(t, New(), `{"files": []}`); err == nil || !strings.HasPrefix(err.Error(), "input: not a code-graph map") {
		t.Errorf("another format: %v", err)
	}
}

func TestLimits(t *testing.T) {
	root := fixture.Project(t, map[string]string{MapFile: "- a.js\n[a.js] -> [x, y, z]"})
	for _, limit := range []sdk.Limit{sdk.LimitNodes, sdk.LimitDataBytes} {
		_, err := New().Load(t.Context(), &sdk.LoadRequest{Root: root, Limits: sdk.Limits{limit: 2}})
		if exceeded, ok := errors.AsType[*sdk.LimitError](err); !ok || exceeded.Limit != limit || !strings.HasPrefix(err.Error(), MapFile) {
			t.Errorf("%s: %v", limit, err)
		}
	}
}

func FuzzMap(f *testing.F) {
	for _, dialect := range []string{"v1.0", "v1.4", "v3.3", "v5.1", "written"} {
		f.Add(sample(f, dialect+"/"+MapFile))
	}
	f.Add("- a.py\n- b/__init__.py\n- c.dart\n- d.c\n[a.py] -> [b, ..x, b/.c]\n[c.dart] -> [package:a/b]\n[d.c] -> [e/f.h]")
	f.Fuzz(func(t *testing.T, text string) {
		reply, err := fixture.Input(t, New(), text)
		if err != nil {
			return
		}
		ids := fixture.Sound(t, reply)
		for _, edge := range reply.Edges {
			if !ids[edge.To] {
				t.Fatalf("%+v leads to no node", edge)
			}
		}
	})
}

func TestAMapThatIsOutOfDateSaysSo(t *testing.T) {
	root := fixture.Project(t, map[string]string{MapFile: "- src/a.js (0↑ 0↓)\n- src/b.js (0↑ 0↓) | d: caf\xe9\n", "src/a.js": ""})
	reply := fixture.Load(t, New(), root, sdk.ContentOutlines)
	fixture.Equal(t, fixture.Problems(reply), "outdated-map "+MapFile+":1", "not-utf8 "+MapFile+":2")
	fixture.Equal(t, []string{reply.Diagnostics[0].Message}, "the map is out of date: src/b.js is gone")
}
