package footprint

import (
	"fmt"
	"testing"

	"github.com/spectool/spectool/sdk"
)

func TestParallel(t *testing.T) {
	w := newWorld("src/cart.ts", "src/pay.ts", "src/login.ts")
	for id, body := range map[string]string{
		"s-1": "cart.ts and CHANGELOG.md", "s-2": "src/cart.ts", "s-3": "pay.ts and CHANGELOG.md", "s-4": "login.ts", "s-5": "login.ts",
		"s-6": "Write src/new/thing.ts", "s-7": "Add src/new/thing.ts",
	} {
		w.spec(id, sdk.StateOpen, "Work", body)
	}
	w.commit("Start", "CHANGELOG.md")
	x := w.index()
	choice := x.Parallel(vertices(t, x, "s-1 s-2 s-3 s-4 s-6 s-7"), vertices(t, x, "s-5"), 4)
	var picks, passed []string
	for _, pick := range choice.Picks {
		picks = append(picks, x.graph.ID(pick.Work))
	}
	for _, one := range choice.Passed {
		passed = append(passed, fmt.Sprint(x.graph.ID(one.A), " ", x.graph.ID(one.B), " ", one.Files, one.Stated, one.InProgress))
	}
	want(t, "picks", fmt.Sprint(picks), "[s-1 s-3 s-6]")
	want(t, "passed", fmt.Sprint(passed),
		"[s-2 s-1 [src/cart.ts] true false s-4 s-5 [src/login.ts] true true s-7 s-6 [src/new/thing.ts] true false]")
}

func TestParallelKeepsApartWorkThatNamesAFileWithoutBackticks(t *testing.T) {
	for name, isFile := range map[string]bool{
		"package.json": true, "go.mod": true, "Makefile": true, "new.yaml": true, "requirements.txt": true, "Node.js": false, "e.g.": false,
		"response.json()": false,
	} {
		w := newWorld()
		for _, file := range []string{"package.json", "go.mod", "Makefile", "requirements.txt"} {
			w.texts[file] = ""
		}
		w.spec("s-1", sdk.StateOpen, "Add zod to "+name, "")
		w.spec("s-2", sdk.StateOpen, "In "+name+", add the lint script", "")
		x := w.index()
		want(t, name, len(x.Parallel(vertices(t, x, "s-1 s-2"), nil, 2).Picks) == 1, isFile)
	}
}

func TestTasksOfSpecsThatListOneFileAreKeptApart(t *testing.T) {
	w := newWorld()
	for _, spec := range []string{"one", "two"} {
		w.spec(spec, sdk.StateOpen, "Work", "")
		w.declare(spec, "docs/card.md")
		for _, task := range []string{spec + "/1", spec + "/2"} {
			w.specs.Nodes = append(w.specs.Nodes, sdk.Node{ID: task, Kind: sdk.KindTask, State: sdk.StateOpen})
			w.specs.Edges = append(w.specs.Edges, sdk.Edge{From: task, To: spec, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy})
		}
	}
	x := w.index()
	want(t, "of two specs", len(x.Parallel(vertices(t, x, "one/1 two/1"), nil, 2).Picks), 1)
	want(t, "of one spec", len(x.Parallel(vertices(t, x, "one/1 one/2"), nil, 2).Picks), 2)
}

func TestParallelAvoidsTheFilesOfAnotherBranch(t *testing.T) {
	w := newWorld("src/cart.ts", "src/pay.ts")
	w.spec("s-1", sdk.StateOpen, "Work", "cart.ts")
	w.spec("s-2", sdk.StateOpen, "Work", "pay.ts")
	x := w.index()
	busy := Busy{Branch: "fix", Files: []string{"src/cart.ts", "src/pay.ts"}, For: []string{"s-2"}}
	choice := x.Parallel(vertices(t, x, "s-1 s-2"), nil, 2, busy)
	if len(choice.Picks) != 1 || len(choice.Passed) != 1 {
		t.Fatalf("%+v", choice)
	}
	want(t, "pick", x.graph.ID(choice.Picks[0].Work), "s-2")
	want(t, "in the way", fmt.Sprint(choice.Passed[0].Branch, choice.Passed[0].Files), "fix[src/cart.ts]")
}

func TestParallelPassesOverAPredictedCollision(t *testing.T) {
	w := newWorld("src/invoice.ts", "src/login.ts")
	w.texts["src/invoice.ts"] = "// Lays out an invoice."
	for range 8 {
		w.commit("Lay out the invoice", "src/invoice.ts")
		w.commit("Check the login", "src/login.ts")
	}
	w.spec("s-1", sdk.StateOpen, "Print the invoice", "")
	w.spec("s-2", sdk.StateOpen, "Mail the invoice", "")
	w.spec("s-3", sdk.StateOpen, "Faster login", "")
	x := w.index()
	choice := x.Parallel(vertices(t, x, "s-1 s-2 s-3"), nil, 2)
	if len(choice.Picks) != 2 || len(choice.Passed) != 1 {
		t.Fatalf("%+v", choice)
	}
	want(t, "second pick", x.graph.ID(choice.Picks[1].Work), "s-3")
	want(t, "the file in the way", choice.Passed[0].Files[0], "src/invoice.ts")
}
