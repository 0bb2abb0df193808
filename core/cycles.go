package core

import (
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/digraph"
)

// Budgets are in steps, not time, so that an answer is the same on any machine.
const (
	countingBudget = 40_000_000
	cuttingBudget  = 10_000_000
	// A plan only advises on cycles, and must stay quick however tangled they are.
	adviceBudget = 500_000
)

// Groups are the cyclic groups: strongly connected components of two or more.
type Groups struct {
	// Members lists each group in order; groups are by their first member.
	Members [][]Vertex
	// number is each vertex's index in Members plus one, or 0.
	number []int32
}

// Of returns the index in Members of the vertex's group, if it is in one.
func (g Groups) Of(v Vertex) (index int, ok bool) { return int(g.number[v]) - 1, g.number[v] > 0 }

// Contain reports whether both ends of an arc are in one group.
func (g Groups) Contain(arc Arc) bool {
	return g.number[arc.From] > 0 && g.number[arc.From] == g.number[arc.To]
}

// Groups finds the cyclic groups that have a member in scope, exactly and in linear time.
func (g *Graph) Groups(follow Follow) Groups {
	edges, _ := g.pairs(follow)
	components := digraph.New(len(g.vertices), edges).Components()
	groups := Groups{number: make([]int32, g.Len())}
	numberOf := make([]int32, len(components.Size))
	inScope := make([]bool, len(components.Size))
	for v := range g.Len() {
		inScope[components.Of[v]] = inScope[components.Of[v]] || g.InScope(v)
	}
	for v := range g.Len() {
		if !components.Cyclic(int32(v)) || !inScope[components.Of[v]] {
			continue
		}
		number := &numberOf[components.Of[v]]
		if *number == 0 {
			groups.Members = append(groups.Members, nil)
			*number = int32(len(groups.Members))
		}
		groups.number[v] = *number
		groups.Members[*number-1] = append(groups.Members[*number-1], v)
	}
	return groups
}

// Cycles visits each simple cycle of at most maxLength vertices, shortest first
// and from its smallest vertex, under a fixed budget of work. The slice is
// reused. Every cycle up to the length countedTo was visited, and perhaps some
// that are one longer. exhausted says that no longer cycle exists.
func (g *Graph) Cycles(ctx context.Context, follow Follow, maxLength int, visit func([]Vertex)) (countedTo int, exhausted bool) {
	edges, _ := g.pairs(follow)
	var cycle []Vertex
	search := digraph.Cycles(ctx, len(g.vertices), edges, maxLength, countingBudget, func(numbers []int32) {
		cycle = cycle[:0]
		for _, number := range numbers {
			cycle = append(cycle, Vertex(number))
		}
		visit(cycle)
	})
	return search.CountedTo, search.Exhausted
}

// Cuts returns a small set of arcs, one to a pair, whose removal leaves no
// cycle. If minimal is true none is needless; it is false when a fixed budget of
// work ended before each was tried.
func (g *Graph) Cuts(ctx context.Context, follow Follow) (cuts []Arc, minimal bool) {
	return g.cutsWithin(ctx, follow, cuttingBudget)
}

func (g *Graph) cutsWithin(ctx context.Context, follow Follow, budget int) (cuts []Arc, minimal bool) {
	edges, arcs := g.pairs(follow)
	chosen, minimal := digraph.Cuts(ctx, len(g.vertices), edges, list.Map(arcs, g.cutCost), budget)
	return list.Map(chosen, func(index int32) Arc { return arcs[index] }), minimal
}

const usualCost = 100

// cutCost makes an import of types win a tie. A parent is cut late, and an import
// in a generated file only where a cycle has no other.
func (g *Graph) cutCost(arc Arc) int {
	switch {
	case g.Node(arc.From).Generated:
		return digraph.LastResort
	case arc.Edge.Role == sdk.RoleHierarchy:
		return 1000 * usualCost
	case arc.Edge.Marks.Any(sdk.MarkTypeOnly):
		return usualCost - 1
	default:
		return usualCost
	}
}

// CycleFindings returns a finding for each cyclic group, which names the
// shortest cycle through its first member and lies at that cycle's first edge
// that no program wrote.
func (g *Graph) CycleFindings(follow Follow, severity sdk.Severity, code sdk.Code) []Finding {
	groups := g.Groups(follow)
	inGroup := func(arc Arc) bool { return groups.Contain(arc) && follow(arc) }
	var findings []Finding
	for _, members := range groups.Members {
		first := members[0]
		arcs := g.Path(first, first, inGroup)
		if at := slices.IndexFunc(arcs, func(arc Arc) bool { return !g.Node(arc.From).Generated }); at > 0 {
			first = arcs[at].From
			arcs = slices.Concat(arcs[at:], arcs[:at])
		}
		chain := []Vertex{first}
		for _, arc := range arcs {
			chain = append(chain, arc.To)
		}
		found := sdk.Diagnostic{
			Severity: severity, Code: code, Node: g.ID(first), Subject: g.ID(arcs[0].To),
			Message: "cycle: " + g.list(chain, " -> "),
			File:    g.Origin(first).Path(arcs[0].Edge.File), Line: arcs[0].Edge.Line,
			Fix: g.Removal(arcs[0]),
		}
		if len(members) > len(arcs) {
			found.Message += fmt.Sprintf(", in a cyclic group of %d", len(members))
			if g.Node(first).Kind.IsWork() {
				found.Message += ": " + g.list(members, ", ") // Paths would bury the cycle.
			}
			found.Fix = "cut the group's cycles"
			found.Advice = &sdk.Advice{Before: "run ", Question: "cycles", After: " for the edges to cut"}
		}
		findings = append(findings, Finding{Diagnostic: found, Vertex: first, Cycle: members})
	}
	return findings
}
