package core_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func spec(id string) sdk.Node { return sdk.Node{ID: id, Kind: sdk.KindSpec, State: sdk.StateOpen} }

func needs(from, to string) sdk.Edge { return sdk.Edge{From: from, To: to, Kind: sdk.DependsOn} }

func link(reply *sdk.LoadReply) *core.Graph {
	return core.Link([]core.Part{{Project: "p", Source: "s", Reply: reply}})
}

// sketch makes open specs from words such as "a>b". The id "gone" gets no node.
func sketch(words string) *sdk.LoadReply {
	reply := &sdk.LoadReply{}
	seen := map[string]bool{"gone": true}
	for word := range strings.FieldsSeq(words) {
		ends := strings.Split(word, ">")
		for _, id := range ends {
			if !seen[id] {
				seen[id] = true
				reply.Nodes = append(reply.Nodes, spec(id))
			}
		}
		if len(ends) == 2 {
			reply.Edges = append(reply.Edges, needs(ends[0], ends[1]))
		}
	}
	return reply
}

func names(graph *core.Graph, vertices []core.Vertex) string {
	ids := make([]string, len(vertices))
	for i, v := range vertices {
		ids[i] = graph.ID(v)
	}
	return strings.Join(ids, " ")
}

// randomReply numbers its specs from 0, so that each id is its vertex.
func randomReply(random *rand.Rand, mostNodes int, mostDensity float64) *sdk.LoadReply {
	count := 1 + random.IntN(mostNodes)
	reply := &sdk.LoadReply{}
	for _, i := range random.Perm(count) {
		reply.Nodes = append(reply.Nodes, spec(strconv.Itoa(i)))
	}
	acyclic := random.IntN(3) == 0
	for range int(random.Float64() * mostDensity * float64(count)) {
		from := random.IntN(count)
		to := random.IntN(count)
		if !acyclic || from > to {
			reply.Edges = append(reply.Edges, needs(strconv.Itoa(from), strconv.Itoa(to)))
		}
	}
	return reply
}

func forSeeds(t *testing.T, count int, check func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	for seed := range uint64(count) {
		if check(t, rand.New(rand.NewPCG(seed, 1))); t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// oracle gives the followed arcs to gonum, less self-edges, which it refuses.
func oracle(graph *core.Graph, follow core.Follow) *simple.DirectedGraph {
	reference := simple.NewDirectedGraph()
	for v := range graph.Len() {
		reference.AddNode(simple.Node(v))
	}
	for _, arc := range graph.Arcs() {
		if arc.From != arc.To && follow(arc) {
			reference.SetEdge(simple.Edge{F: simple.Node(arc.From), T: simple.Node(arc.To)})
		}
	}
	return reference
}

func chain(length int) *sdk.LoadReply {
	reply := &sdk.LoadReply{}
	for i := range length {
		reply.Nodes = append(reply.Nodes, spec(strconv.Itoa(i)))
		if i > 0 {
			reply.Edges = append(reply.Edges, needs(strconv.Itoa(i-1), strconv.Itoa(i)))
		}
	}
	return reply
}
