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
func (c *checker) cycles(ctx context.Context, divided partition) (violations []violation) {
	counts := func(arc core.Arc) bool {
		return c.counts(arc, unit(arc.To)) && (!c.RuntimeOnly || !arc.Edge.Marks.Any(view.NotAtRunTime))
	}
	isInPart := func(v core.Vertex) bool {
		_, inPart := divided.of[unit(v)]
		return inPart
	}
	// With indirect, a cycle may also pass through files that are in no part.
	inRule := list.Filter(view.All(c.graph), func(v core.Vertex) bool { return c.paths[v] != "" && (c.Indirect || isInPart(v)) })
	folded := c.graph.Fold(inRule, counts, func(v core.Vertex) string {
		if !isInPart(v) {
			return ""
		}
		return divided.parts[divided.of[unit(v)]].name
	})
	isPart := func(v core.Vertex) bool { return isInPart(folded.Members(v)[0]) }
	groups := folded.Groups(func(core.Arc) bool { return true })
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
		// A pair of parts has an arc for each kind of edge, and all must go.
		for _, between := range list.Filter(folded.Out(cut.From), func(arc core.Arc) bool { return arc.To == cut.To }) {
			for _, arc := range folded.Merged(between) {
				violations = append(violations, violation{arc: arc, reason: reason})
			}
		}
	}
	return violations
}

// orphans reports the files that nothing needs. With indirect, what only orphans need is one too.
func (c *checker) orphans(divided partition) (findings []core.Finding) {
	isCandidate := func(v core.Vertex) bool {
		node := c.graph.Node(v)
		_, matched := divided.of[unit(v)]
		return matched && !c.exempt[unit(v)] && node.Kind == sdk.KindFile && !node.Test && !node.Generated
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
