package footprint

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// world is a small project: specs, source files and a history.
type world struct {
	specs, code sdk.LoadReply
	log         []git.Commit
	// texts has the files that are on disk.
	texts map[string]string
}

// newWorld has these source files, among others that nothing bears on.
func newWorld(files ...string) *world {
	w := &world{texts: map[string]string{}}
	for i := range 30 {
		files = append(files, fmt.Sprintf("lib/filler%c/part%c%c.ts", 'a'+i%5, 'a'+i%5, 'a'+i/5))
	}
	for _, file := range files {
		path, symbols, _ := strings.Cut(file, "#")
		node := sdk.Node{ID: path, Kind: sdk.KindFile, File: path, Test: strings.Contains(path, "test")}
		for symbol := range strings.FieldsSeq(symbols) {
			node.Symbols = append(node.Symbols, sdk.Symbol{Name: symbol, Line: 1})
		}
		w.code.Nodes = append(w.code.Nodes, node)
	}
	return w
}

func specFile(id string) string { return "specs/" + id + ".md" }

func (w *world) spec(id string, state sdk.State, title, body string) {
	w.specs.Nodes = append(w.specs.Nodes, sdk.Node{
		ID: id, Kind: sdk.KindSpec, Title: title, State: state, Status: string(state), File: specFile(id), Line: 1,
		Body: []sdk.Passage{{Text: body, File: specFile(id), Line: 5}},
	})
}

func (w *world) declare(id, path string) {
	w.specs.Edges = append(w.specs.Edges, sdk.Edge{
		From: id, To: path, Kind: sdk.Mentions, Role: sdk.RoleAssociation, Marks: sdk.MarkDeclared, File: specFile(id), Line: 3,
	})
}

// commit adds a commit after the others. A path may start with "+" if it is added or "-" if it is deleted.
func (w *world) commit(message string, paths ...string) {
	commit := git.Commit{ID: fmt.Sprintf("c%07d", len(w.log)+1)}
	commit.Subject, commit.Body, _ = strings.Cut(message, "\n")
	if len(w.log) > 0 {
		commit.Parents = []string{w.log[0].ID}
	}
	for _, path := range paths {
		commit.Files = append(commit.Files, git.FileChange{Path: strings.TrimLeft(path, "+-"), Added: path[0] == '+', Deleted: path[0] == '-'})
	}
	w.log = slices.Insert(w.log, 0, commit)
}

func (w *world) graph() *core.Graph {
	return core.Link([]core.Part{{Project: "p", Source: "specs", Reply: &w.specs}, {Project: "p", Source: "code", Reply: &w.code}})
}

func (w *world) Text(path string) string { return w.texts[path] }

func (w *world) HasFile(path string) bool {
	_, has := w.texts[path]
	return has
}

func (w *world) index() *Index {
	graph := w.graph()
	return New(&query.Layout{}, graph, attribution.New(graph, map[string]attribution.History{"p": {Commits: w.log}}), map[string]Tree{"p": w})
}

func vertex(tb testing.TB, x *Index, id string) core.Vertex {
	tb.Helper()
	v, known := x.graph.ByID(id)
	if !known {
		tb.Fatalf("the graph has no %s", id)
	}
	return v
}

func vertices(tb testing.TB, x *Index, ids string) (all []core.Vertex) {
	tb.Helper()
	for id := range strings.FieldsSeq(ids) {
		all = append(all, vertex(tb, x, id))
	}
	return all
}

// withBasis returns the ids of a spec's files that have a basis, sorted and joined by spaces.
func withBasis(tb testing.TB, x *Index, id string, basis Basis) string {
	tb.Helper()
	var ids []string
	for _, file := range x.Files(vertex(tb, x, id), 0) {
		if file.Basis == basis {
			ids = append(ids, file.ID)
		}
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func want[T comparable](tb testing.TB, what string, got, wanted T) {
	tb.Helper()
	if got != wanted {
		tb.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func anySpec(core.Vertex) bool { return true }

func (w *world) Visited() []string { return nil }
