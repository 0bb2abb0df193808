package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// cycles reports the imports that run against the dominant direction among the parts.
func (c *checker) cycles(ctx context.Context) (breaches []breach) {
	divided := c.partition()
	counts := func(arc core.Arc) bool {
		return c.counts(arc) && (!c.RuntimeOnly || !arc.Edge.Marks.Any(view.NotAtRunTime))
	}
	// With indirect, a cycle may also pass through files that are in no part.
	inRule := list.Filter(view.All(c.graph), func(v core.Vertex) bool { return divided.of[v] > 0 || c.Indirect && c.paths[v] != "" })
	folded := c.graph.Fold(inRule, counts, func(v core.Vertex) string {
		if divided.of[v] == 0 {
			return ""
		}
		return divided.parts[divided.of[v]-1].name
	})
	isPart := func(v core.Vertex) bool { return divided.of[folded.Members(v)[0]] > 0 }
	groups := folded.Groups(core.Dependencies)
	joinsParts := list.Map(groups.Members, func(members []core.Vertex) bool { return len(list.Filter(members, isPart)) > 1 })
	inCycle := func(arc core.Arc) bool {
		group, _ := groups.Of(arc.From)
		return groups.Contain(arc) && joinsParts[group]
	}
	cuts, _ := folded.Cuts(ctx, inCycle)
	for _, cut := range cuts {
		names := []string{folded.ID(cut.From), folded.ID(cut.To)}
		for _, arc := range folded.Path(cut.To, cut.From, inCycle) {
			names = append(names, folded.ID(arc.To))
		}
		for i, name := range names {
			names[i] = strings.TrimSuffix(name, "/")
		}
		reason := "it closes the cycle " + strings.Join(names, " -> ")
		breaches = append(breaches, list.Map(folded.Merged(cut), func(arc core.Arc) breach { return breach{arc: arc, reason: reason} })...)
	}
	return breaches
}

// orphans reports the files that nothing needs. With indirect, what only orphans need is one too.
func (c *checker) orphans() (findings []core.Finding) {
	matched := c.matching(c.Paths...)
	isCandidate := func(v core.Vertex) bool {
		node := c.graph.Node(v)
		return matched[v] && !c.exempt[v] && node.Kind == sdk.KindFile && !node.Test && !node.Generated
	}
	needs := func(arc core.Arc) bool {
		return arc.Edge.Role == sdk.RoleDependency && arc.From != arc.To && (!c.RuntimeOnly || !arc.Edge.Marks.Any(sdk.MarkTypeOnly))
	}
	isNeeded := func(v core.Vertex) bool { return slices.ContainsFunc(c.graph.In(v), needs) }
	if c.Indirect {
		roots := list.Filter(view.All(c.graph), func(v core.Vertex) bool { return !isCandidate(v) })
		isNeeded = view.NewSet(c.graph, view.Vertices(c.graph.Walk(roots, core.Upstream, needs))).Has
	}
	for v := range c.graph.Len() {
		if isCandidate(v) && !isNeeded(v) {
			who := "nothing imports "
			if slices.ContainsFunc(c.graph.In(v), needs) {
				who = "only orphans import "
			}
			findings = append(findings, core.Finding{Vertex: v, Diagnostic: sdk.Diagnostic{
				Severity: c.Severity, Code: CodeViolation, File: c.graph.File(v), Line: 1, Node: c.graph.ID(v), Subject: c.Name,
				Message: fmt.Sprintf("%s%s, against the rule %q", who, c.graph.ID(v), c.Name),
				Fix:     "delete it, or list it under the rule's except if it is an entry point",
			}})
		}
	}
	return findings
}
