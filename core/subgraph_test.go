package core_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
)

func TestSubgraphHasExactlyTheArcsAmongItsVertices(t *testing.T) {
	forSeeds(t, 300, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := link(randomReply(random, 30, 6))
		var vertices []core.Vertex
		for v := range graph.Len() {
			if random.IntN(3) == 0 {
				vertices = append(vertices, v)
			}
		}
		follow := func(arc core.Arc) bool { return (arc.From+arc.To)%5 > 0 }
		var want, got []core.Arc
		for _, arc := range graph.Arcs() {
			if slices.Contains(vertices, arc.From) && slices.Contains(vertices, arc.To) && follow(arc) {
				want = append(want, arc)
			}
		}
		part := graph.Subgraph(vertices, follow)
		arriving := 0
		for v := range part.Len() {
			for _, arc := range part.Out(v) {
				got = append(got, core.Arc{From: vertices[arc.From], To: vertices[arc.To], Edge: arc.Edge})
			}
			if arriving += len(part.In(v)); part.ID(v) != graph.ID(vertices[v]) {
				t.Errorf("vertex %d is %s", v, part.ID(v))
			}
		}
		if !slices.Equal(got, want) || arriving != len(want) {
			t.Errorf("got %v, %d of them arriving; want %v", got, arriving, want)
		}
	})
}

func TestComponents(t *testing.T) {
	graph := link(sketch("a>b alone c>e d>e f>f"))
	var got []string
	for _, members := range graph.Components() {
		got = append(got, names(graph, members))
	}
	if want := "c d e, a b, f"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
