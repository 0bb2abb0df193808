package callers_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/callers"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
)

func load(t *testing.T, root string) (*core.Graph, *callers.Finder) {
	t.Helper()
	request := &sdk.LoadRequest{Root: root, Want: sdk.ContentCode | sdk.ContentOutlines | sdk.ContentUses}
	reply, err := sdk.Load(t.Context(), code.New(), request)
	if err != nil {
		t.Fatal(err)
	}
	graph := core.Link([]core.Part{{Source: "code", Reply: reply}})
	return graph, callers.New(graph, func(file core.Vertex) ([]byte, error) { return os.ReadFile(filepath.Join(root, graph.File(file))) })
}

// TestProjects reads archives whose comment has a line for each declaration to ask about: "FILE:NAME", and then its callers.
func TestProjects(t *testing.T) {
	for _, name := range []string{"typescript", "python", "go", "java"} {
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			root := t.TempDir()
			if err := txtar.Write(archive, root); err != nil {
				t.Fatal(err)
			}
			graph, finder := load(t, root)
			for line := range strings.Lines(string(archive.Comment)) {
				want := strings.Fields(line)
				file, declared, _ := strings.Cut(want[0], ":")
				v, _ := graph.ByID(file)
				at := slices.IndexFunc(graph.Node(v).Symbols, func(symbol sdk.Symbol) bool { return callers.Name(symbol) == declared })
				if at < 0 {
					t.Fatalf("%s is not declared", want[0])
				}
				got := want[:1:1]
				for _, caller := range finder.Of(v, graph.Node(v).Symbols[at]) {
					got = append(got, strings.TrimSuffix(fmt.Sprintf("%s:%d:%s", graph.ID(caller.File), caller.Line, caller.Symbol), ":"))
				}
				if !slices.Equal(got, want) {
					t.Errorf("got  %s\nwant %s", got, want)
				}
			}
		})
	}
}

func TestScrambledFilesGiveOnlyLinesThatExist(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 9))
	pieces := []string{"(", ")", "{", "}", "[", "]", "`", "${", `"`, "'", `f"`, `"""`, "/", "/[", "/*", "\\", "\n", " ", ".", ",", ":", "=",
		":=", "?", "*", "<", "->", "Cart", "total", ".total(", "a", "new ", "const ", "import ", "return "}
	heads := map[string]string{
		".ts": "export class Cart {\n  total() {}\n}\n", ".py": "class Cart:\n  def total(self): pass\n",
		".go": "package p\ntype Cart struct{}\nfunc (c Cart) total() {}\n", ".rb": "class Cart\nend\n",
	}
	root := t.TempDir()
	lines := map[string]int{}
	for index := range 400 {
		extension := []string{".ts", ".py", ".go", ".rb"}[index%4]
		var text strings.Builder
		text.WriteString(heads[extension])
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		name := fmt.Sprint("f", index, extension)
		lines[name] = strings.Count(text.String(), "\n") + 1
		if err := os.WriteFile(filepath.Join(root, name), []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	graph, finder := load(t, root)
	for v := range graph.Len() {
		for _, symbol := range graph.Node(v).Symbols {
			for _, caller := range finder.Of(v, symbol) {
				if caller.Line < 1 || caller.Line > lines[graph.ID(caller.File)] {
					t.Fatalf("%s has no line %d", graph.ID(caller.File), caller.Line)
				}
			}
		}
	}
}

func TestCallersStayTheSameAfterManyQuestions(t *testing.T) {
	root := t.TempDir()
	files := txtar.Parse([]byte("-- cart.rb --\ndef größe?\nend\ndef unused\nend\n-- shop.rb --\nputs cart.größe? # unused\n"))
	if err := txtar.Write(files, root); err != nil {
		t.Fatal(err)
	}
	graph, finder := load(t, root)
	cart, _ := graph.ByID("cart.rb")
	for round := range 100 {
		used := finder.Of(cart, sdk.Symbol{Name: "größe?", Line: 1, EndLine: 2})
		unused := finder.Of(cart, sdk.Symbol{Name: "unused", Line: 3, EndLine: 4})
		if len(used) != 1 || len(unused) != 0 {
			t.Fatalf("in round %d, the callers are %v and %v", round, used, unused)
		}
	}
}
