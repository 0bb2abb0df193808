package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/sdk"
)

// externalPrefix starts the name by which a rule means an outside package.
const externalPrefix = "external:"

func isExternal(wanted pattern.Pattern) bool {
	return strings.HasPrefix(string(wanted), externalPrefix)
}

// unit is the index of something that a pattern can match: a file, a symbol, an outside package,
// or a name that is imported from one, such as "django.db". A file or a symbol has its vertex's number.
type unit int

// index holds the code in one config's scope, so that a rule costs only as much as it matches.
type index struct {
	graph *core.Graph
	// paths has each vertex's path from the config's folder, or "" if it is no code in the scope.
	paths []string
	// code lists the units that have a path, and bySegment those with each folder, file name or stem in it.
	code      []unit
	bySegment map[string][]unit
	// externals holds the units of outside packages, and externalUnits lists them in order.
	externals     map[unit]*external
	externalUnits []unit
	matches       map[pattern.Pattern][]match
}

// external is an outside package, or a name in one, with its imports.
type external struct {
	vertex  core.Vertex
	name    string
	imports []core.Arc
}

// match is a unit, and the folder, file or package that a pattern matched for it.
type match struct {
	unit unit
	name string
}

func newIndex(graph *core.Graph, scope Scope) *index {
	x := &index{
		graph: graph, paths: make([]string, graph.Len()), bySegment: map[string][]unit{},
		externals: map[unit]*external{}, matches: map[pattern.Pattern][]match{},
	}
	for v := range graph.Len() {
		prefix, inScope := scope.Prefixes[graph.Origin(v).Project]
		switch node := graph.Node(v); {
		case !inScope:
		case node.Kind == sdk.KindExternal:
			x.addExternal(v)
		case node.IsCode():
			x.addCode(v, path.Join(prefix, node.File))
		}
	}
	return x
}

func (x *index) addCode(v core.Vertex, file string) {
	x.paths[v] = file
	x.code = append(x.code, unit(v))
	segments := append(strings.Split(file, "/"), strings.TrimSuffix(path.Base(file), path.Ext(file)))
	slices.Sort(segments)
	for _, segment := range slices.Compact(segments) {
		x.bySegment[segment] = append(x.bySegment[segment], unit(v))
	}
}

// addExternal gives a package a unit for each name that is imported from it.
func (x *index) addExternal(v core.Vertex) {
	id := strings.TrimPrefix(x.graph.Node(v).ID, externalPrefix)
	byName := map[string]*external{}
	add := func(name string, arc core.Arc) {
		if byName[name] == nil {
			byName[name] = &external{vertex: v, name: strings.ReplaceAll(name, `\`, "/")}
			number := unit(int(x.graph.Len()) + len(x.externalUnits))
			x.externals[number] = byName[name]
			x.externalUnits = append(x.externalUnits, number)
		}
		byName[name].imports = append(byName[name].imports, arc)
	}
	for _, arc := range x.graph.In(v) {
		for _, edge := range x.graph.Written(arc) {
			arc.Edge = edge
			if len(edge.Bindings) == 0 {
				add(id, arc)
			}
			for _, binding := range edge.Bindings {
				if binding.Remote == "" || binding.Remote == "*" {
					binding.Remote = id
				}
				add(binding.Remote, arc)
			}
		}
	}
}

// importsOf returns the arcs that lead to a unit.
func (x *index) importsOf(target unit) []core.Arc {
	if outside := x.externals[target]; outside != nil {
		return outside.imports
	}
	return x.graph.In(core.Vertex(target))
}

// find returns what a pattern matches, in order. Only a pattern for packages matches one.
func (x *index) find(wanted pattern.Pattern) []match {
	found, known := x.matches[wanted]
	if known {
		return found
	}
	if isExternal(wanted) {
		found = x.findExternal(wanted[len(externalPrefix):])
	} else {
		found = x.findCode(wanted)
	}
	x.matches[wanted] = found
	return found
}

func (x *index) findCode(wanted pattern.Pattern) (found []match) {
	candidates := x.code
	for _, segment := range wanted.LiteralSegments() {
		if having := x.bySegment[segment]; len(having) < len(candidates) {
			candidates = having
		}
	}
	for _, candidate := range candidates {
		if name := wanted.Find(x.paths[candidate]); name != "" {
			found = append(found, match{unit: candidate, name: name})
		}
	}
	return found
}

func (x *index) findExternal(wanted pattern.Pattern) (found []match) {
	for _, candidate := range x.externalUnits {
		outside := x.externals[candidate]
		id := strings.TrimPrefix(x.graph.Node(outside.vertex).ID, externalPrefix)
		if wanted.Find(strings.ReplaceAll(id, `\`, "/")) != "" || matchesModule(wanted, outside.name) {
			found = append(found, match{unit: candidate, name: externalPrefix + id})
		}
	}
	return found
}

// matchesModule reports whether a pattern matches a name, or a module above it, as "a.b" and "a::b" are above "a.b.c" and "a::b::c".
func matchesModule(wanted pattern.Pattern, name string) bool {
	for end := range len(name) {
		if (name[end] == '.' || name[end] == ':') && wanted.Find(name[:end]) != "" {
			return true
		}
	}
	return wanted.Find(name) != ""
}
