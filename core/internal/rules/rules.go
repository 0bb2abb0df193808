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
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// The codes of what rules find.
const (
	CodeViolation sdk.Code = "rule-violation"
	CodeUnmatched sdk.Code = "unmatched-pattern"
)

// externalPrefix starts the name by which a rule means an outside package.
const externalPrefix = "external:"

// Scope is the code that one config governs.
type Scope struct {
	// File is the config, as answers show it.
	File string
	// Prefixes gives, for each project in scope, the way from the config's folder to its root.
	Prefixes map[string]string
}

// checker applies one rule.
type checker struct {
	config.Rule
	graph *core.Graph
	// paths has the path that patterns see for each vertex, or "" outside the scope.
	paths []string
	// used holds the patterns that have matched something.
	used map[pattern.Pattern]bool
	// exempt marks the paths that an exception covers, and pairs the ends of each exempt pair.
	exempt view.Set
	pairs  [][2]view.Set
}

// Check adds each breach to findings, and a warning for each pattern that matches nothing.
func Check(ctx context.Context, findings []core.Finding, graph *core.Graph, scope Scope, rules []config.Rule) []core.Finding {
	paths := scope.paths(graph)
	for _, rule := range rules {
		c := &checker{Rule: rule, graph: graph, paths: paths, used: map[pattern.Pattern]bool{}}
		c.readExceptions()
		switch rule.Kind {
		case config.Acyclic:
			findings = c.addBreaches(findings, c.cycles(ctx))
		case config.NoOrphans:
			findings = append(findings, c.orphans()...)
		default:
			findings = c.addBreaches(findings, c.crossings())
		}
		findings = append(findings, c.unmatched(scope.File)...)
	}
	return findings
}

func (s Scope) paths(graph *core.Graph) []string {
	paths := make([]string, graph.Len())
	for v := range graph.Len() {
		prefix, inScope := s.Prefixes[graph.Origin(v).Project]
		switch node := graph.Node(v); {
		case !inScope:
		case node.Kind == sdk.KindExternal:
			paths[v] = externalPrefix + strings.TrimPrefix(node.ID, externalPrefix)
		case node.IsCode():
			paths[v] = path.Join(prefix, node.File)
		}
	}
	return paths
}

func isExternal[Text ~string](name Text) bool { return strings.HasPrefix(string(name), externalPrefix) }

// find is [pattern.Pattern.Find], where only a pattern for packages matches one.
func (c *checker) find(wanted pattern.Pattern, v core.Vertex) string {
	name := c.paths[v]
	if name == "" || isExternal(wanted) != isExternal(name) {
		return ""
	}
	if isExternal(wanted) { // so that "external:*" matches a name with slashes
		wanted = wanted[len(externalPrefix):]
		name = name[len(externalPrefix):]
		if wanted.Find(name) == "" {
			return ""
		}
		return c.paths[v]
	}
	found := wanted.Find(name)
	if found != "" {
		c.used[wanted] = true
	}
	return found
}

func (c *checker) matching(patterns ...pattern.Pattern) view.Set {
	matched := view.NewSet(c.graph)
	for v := range c.graph.Len() {
		for _, wanted := range patterns {
			matched[v] = c.find(wanted, v) != "" || matched[v]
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
			c.pairs = append(c.pairs, [2]view.Set{c.matching(exception.Path), c.matching(exception.To)})
		}
	}
	c.exempt = c.matching(paths...)
}

// counts follows the imports that the rule looks at.
func (c *checker) counts(arc core.Arc) bool {
	return core.Dependencies(arc) && c.paths[arc.From] != "" && c.paths[arc.To] != "" && !c.exempt[arc.From] && !c.exempt[arc.To] &&
		(!c.RuntimeOnly || !arc.Edge.Marks.Any(sdk.MarkTypeOnly|sdk.MarkLazy)) &&
		!slices.ContainsFunc(c.pairs, func(pair [2]view.Set) bool { return pair[0][arc.From] && pair[1][arc.To] })
}

// unmatched passes over packages, since one that nothing imports is what a rule wants.
func (c *checker) unmatched(file string) (findings []core.Finding) {
	patterns := slices.Concat(c.From, c.Paths, slices.Concat(c.Layers...))
	for _, exception := range c.Except {
		patterns = append(patterns, exception.Path, exception.To)
	}
	for _, written := range append(patterns, c.Entries...) {
		if written != "" && !c.used[written] && !isExternal(written) && c.Severity != query.Off {
			c.used[written] = true
			findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: CodeUnmatched, File: file, Line: c.Line, Subject: string(written),
				Message: fmt.Sprintf("%s matches no source file, in the rule %q", written, c.Name),
				Fix:     "give the path from the folder of " + config.File + ", or remove it",
			}})
		}
	}
	return findings
}

// breach is an import that a rule forbids.
type breach struct {
	arc core.Arc
	// chain leads on from the import to what is forbidden, if that is indirect.
	chain  []core.Arc
	reason string
}

// addBreaches adds one finding for each line, since one import may reach every file of a package.
func (c *checker) addBreaches(findings []core.Finding, breaches []breach) []core.Finding {
	type place struct {
		from core.Vertex
		line int
	}
	seen := make(map[place]bool, len(breaches))
	for _, found := range breaches {
		at := place{found.arc.From, found.arc.Edge.Line}
		if seen[at] && at.line > 0 {
			continue
		}
		seen[at] = true
		from := c.graph.ID(found.arc.From)
		to := c.graph.ID(found.arc.To)
		message := from + " imports " + to
		if len(found.chain) > 0 {
			chain := list.Map(found.chain, func(arc core.Arc) string { return c.graph.ID(arc.To) })
			message = from + " reaches " + chain[len(chain)-1] + " (" + strings.Join(slices.Concat([]string{from, to}, chain), " -> ") + ")"
		}
		findings = append(findings, core.Finding{Vertex: found.arc.From, Diagnostic: sdk.Diagnostic{
			Severity: c.Severity, Code: CodeViolation, File: view.ArcFile(c.graph, found.arc), Line: found.arc.Edge.Line,
			Node: from, Subject: c.Name + ": " + to,
			Message: fmt.Sprintf("%s, against the rule %q: %s", message, c.Name, found.reason), Fix: c.graph.ShortRemoval(found.arc),
		}})
	}
	return findings
}
