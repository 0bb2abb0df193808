package golang_test

import (
	"fmt"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/codetest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func TestProjects(t *testing.T) { codetest.Projects(t) }

func FuzzGo(f *testing.F) { codetest.Fuzz(f) }

func TestManyInitializersCostFewEdges(t *testing.T) {
	const pairs = 100
	files := map[string]string{"go.mod": "module m"}
	for n := range pairs {
		files[fmt.Sprintf("f%d.go", n)] = "package p\nfunc init() {}\n"
		files[fmt.Sprintf("f%d_test.go", n)] = "package p\n"
	}
	edges := codetest.Load(t, &sdk.LoadRequest{Root: fixture.Project(t, files), Want: codetest.Everything}).Edges
	reached := map[string]bool{"f7_test.go": true}
	for range 2 {
		for _, edge := range edges {
			reached[edge.To] = reached[edge.To] || reached[edge.From]
		}
	}
	for n := range pairs {
		if file := fmt.Sprintf("f%d.go", n); !reached[file] {
			t.Errorf("the test does not reach %s", file)
		}
	}
	if len(edges) > 3*pairs {
		t.Errorf("%d edges", len(edges))
	}
}
