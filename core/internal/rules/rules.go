// Package rules holds a project's imports to the rules in its config.
package rules

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// The codes of what rules find.
const (
	// CodeViolation is an error: an import or a file breaks a rule.
	CodeViolation sdk.Code = "rule-violation"
	// CodeUnmatched is an error: a rule can match nothing.
	CodeUnmatched sdk.Code = "unmatched-pattern"
)

// Scope is the code that one config governs.
type Scope struct {
	// File is the config, as answers show it.
	File string
	// Prefixes gives, for each project in scope, the way from the config's folder to its root.
	Prefixes map[string]string
}

// NeedsUses reports whether a rule looks at the edges that must be asked for with [sdk.ContentUses].
func NeedsUses(rule config.Rule) bool { return rule.Kind == config.NoOrphans || namesFiles(rule) }

// namesFiles reports whether a rule may set the files of one folder apart. Where
// those need no import of each other, as in Go, only uses edges join them.
func namesFiles(rule config.Rule) bool {
	return slices.ContainsFunc(slices.Concat(rule.From, rule.Paths, slices.Concat(rule.Layers...)), func(written pattern.Pattern) bool {
		return !isExternal(written) && len(path.Ext(string(written))) > 1
	})
}

// checker applies one rule.
type checker struct {
	config.Rule
	*index
	withinFolders bool
	// exempt holds the units that an exception covers, and pairs the two ends of each exempt pair.
	exempt map[unit]bool
	pairs  [][2]map[unit]bool
	// entered holds the entries that have matched a file.
	entered map[pattern.Pattern]bool
}

// Check returns each violation, and a finding for each pattern or rule that can match nothing.
func Check(ctx context.Context, graph *core.Graph, scope Scope, rules []config.Rule) (findings []core.Finding) {
	code := newIndex(graph, scope)
	for _, rule := range rules {
		c := &checker{Rule: rule, index: code, withinFolders: namesFiles(rule), entered: map[pattern.Pattern]bool{}}
		c.readExceptions()
		divided := c.partition()
		switch rule.Kind {
		case config.Acyclic:
			findings = append(findings, c.findings(c.cycles(ctx, divided))...)
		case config.NoOrphans:
			findings = append(findings, c.orphans(divided)...)
		default:
			findings = append(findings, c.findings(c.crossings(divided))...)
		}
		findings = append(findings, c.unmatched(divided, scope.File)...)
	}
	return findings
}

func (c *checker) matching(patterns ...pattern.Pattern) map[unit]bool {
	matched := map[unit]bool{}
	for _, wanted := range patterns {
		for _, found := range c.find(wanted) {
			matched[found.unit] = true
		}
	}
	return matched
}

func (c *checker) readExceptions() {
	var paths []pattern.Pattern
	for _, exception := range c.Except {
		if exception.To == "" {
			paths = append(paths, exception.Path)
		} else {
			c.pairs = append(c.pairs, [2]map[unit]bool{c.matching(exception.Path), c.matching(exception.To)})
		}
	}
	c.exempt = c.matching(paths...)
}

// counts reports whether the rule looks at an arc that leads to a unit.
func (c *checker) counts(arc core.Arc, to unit) bool {
	from := unit(arc.From)
	followed := core.Dependencies(arc) || c.withinFolders && view.IsUse(arc) && path.Dir(c.paths[arc.From]) == path.Dir(c.paths[arc.To])
	return followed && c.paths[from] != "" && !c.exempt[from] && !c.exempt[to] &&
		(!c.RuntimeOnly || !arc.Edge.Marks.Any(sdk.MarkTypeOnly|sdk.MarkLazy)) &&
		!slices.ContainsFunc(c.pairs, func(pair [2]map[unit]bool) bool { return pair[0][from] && pair[1][to] })
}

// violation is an import that a rule forbids.
type violation struct {
	arc core.Arc
	// chain leads on from the import to what is forbidden, if that is indirect.
	chain  []core.Arc
	reason string
}

// findings gives one for each line, since one import may reach every file of a package,
// and one for each pair of nodes, since a baseline counts them.
func (c *checker) findings(violations []violation) (findings []core.Finding) {
	lines := map[[2]int]bool{}
	pairs := map[[2]core.Vertex]bool{}
	for _, found := range violations {
		line := [2]int{int(found.arc.From), found.arc.Edge.Line}
		pair := [2]core.Vertex{found.arc.From, found.arc.To}
		if lines[line] && found.arc.Edge.Line > 0 || pairs[pair] {
			continue
		}
		lines[line] = true
		pairs[pair] = true
		findings = append(findings, core.Finding{Vertex: found.arc.From, Diagnostic: sdk.Diagnostic{
			Severity: c.Severity, Code: CodeViolation, File: view.ArcFile(c.graph, found.arc), Line: found.arc.Edge.Line,
			Node: c.graph.ID(found.arc.From), Subject: c.Name + ": " + c.graph.ID(found.arc.To),
			Message: fmt.Sprintf("%s, against the rule %q: %s", c.describe(found), c.Name, found.reason), Fix: c.graph.ShortRemoval(found.arc),
		}})
	}
	return findings
}

func (c *checker) describe(found violation) string {
	ids := []string{c.graph.ID(found.arc.From), c.graph.ID(found.arc.To)}
	switch {
	case len(found.chain) > 0:
		ids = append(ids, list.Map(found.chain, func(arc core.Arc) string { return c.graph.ID(arc.To) })...)
		return ids[0] + " reaches " + ids[len(ids)-1] + " (" + strings.Join(ids, " -> ") + ")"
	case found.arc.Edge.Kind == sdk.Uses:
		return ids[0] + " uses " + ids[1]
	default:
		return ids[0] + " imports " + ids[1]
	}
}
