package selection

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// project is the scanned code of one project.
type project struct {
	graph *core.Graph
	// files has each scanned file by its path. It lacks a path that is in the graph only because a spec names it.
	files map[string]core.Vertex
	tests []core.Vertex
	parts []*core.Part
	// scopes has the reaches of all files, by their path.
	scopes map[string][]*scope
	// tested holds the files that a test is known to need.
	tested func() view.Set
}

// scope is one reach, with the files that have it.
type scope struct {
	sdk.Reach
	holders []core.Vertex
}

func (s *scope) covers(file string) bool {
	hasExtension := func(extension string) bool { return strings.HasSuffix(file, extension) }
	return (len(s.Extensions) == 0 || slices.ContainsFunc(s.Extensions, hasExtension)) &&
		(s.Path == file || !isFile(s.Reach) && strings.HasPrefix(file, s.Path))
}

func isFile(reach sdk.Reach) bool { return reach.Path != "" && !strings.HasSuffix(reach.Path, "/") }

func isSelectedByModule(file *sdk.Node) bool {
	return slices.ContainsFunc(file.Reaches, func(reach sdk.Reach) bool { return reach.Kind == sdk.ReachModule && !isFile(reach) })
}

func isTest(node *sdk.Node) bool { return node.Test || node.HoldsTests }

// Dependencies follows one file's need of another, whether or not an import states it.
func Dependencies(graph *core.Graph) core.Follow {
	return func(arc core.Arc) bool {
		return (core.Dependencies(arc) || arc.Edge.Kind == sdk.Uses) && graph.Node(arc.From).Kind == sdk.KindFile
	}
}

func newProject(graph *core.Graph, name string) *project {
	p := &project{graph: graph, files: map[string]core.Vertex{}, scopes: map[string][]*scope{}}
	p.tested = sync.OnceValue(p.findTested)
	isScan := map[*core.Part]bool{}
	for v := range graph.Len() {
		part := graph.Origin(v)
		node := graph.Node(v)
		if part.Project != name || part.Reply == nil || node.Kind != sdk.KindFile {
			continue
		}
		if _, known := isScan[part]; !known {
			isScan[part] = slices.ContainsFunc(part.Reply.Nodes, func(node sdk.Node) bool { return node.Kind == sdk.KindFile })
			p.parts = append(p.parts, part)
		}
		if !isScan[part] {
			continue
		}
		p.files[node.ID] = v
		if isTest(node) {
			p.tests = append(p.tests, v)
		}
		for _, reach := range node.Reaches {
			held := p.scopeOf(reach)
			held.holders = append(held.holders, v)
		}
	}
	whole := p.scopeOf(sdk.Reach{Kind: sdk.ReachStarted})
	whole.holders = append(whole.holders, p.detachedTests()...)
	return p
}

func (p *project) scopeOf(reach sdk.Reach) *scope {
	for _, known := range p.scopes[reach.Path] {
		if known.Kind == reach.Kind && slices.Equal(known.Extensions, reach.Extensions) {
			return known
		}
	}
	added := &scope{Reach: reach}
	p.scopes[reach.Path] = append(p.scopes[reach.Path], added)
	return added
}

// detachedTests returns the tests that need none of the product's code. They must come at it by some other way.
func (p *project) detachedTests() []core.Vertex {
	var product []core.Vertex
	for file, v := range p.files {
		switch {
		case p.graph.Node(v).Test || supportFile().MatchString(file):
		case path.Base(file) != "__init__.py":
			product = append(product, v)
		default: // A test that merely lies in a Python package uses this file, so only an import counts.
			for _, arc := range list.Filter(p.graph.In(v), core.Dependencies) {
				product = append(product, arc.From)
			}
		}
	}
	attached := view.NewSet(p.graph, product, view.Vertices(p.graph.Walk(product, core.Downstream, Dependencies(p.graph))))
	return list.Filter(p.tests, func(test core.Vertex) bool { return !attached[test] && !isSelectedByModule(p.graph.Node(test)) })
}

// dependents returns the scanned files that can see a change, with the changed ones.
func (p *project) dependents(code, prose []string) []core.Vertex {
	seen := view.NewSet(p.graph)
	entered := map[*scope]bool{}
	var pending []core.Vertex
	add := func(vertices ...core.Vertex) {
		for _, v := range vertices {
			if !seen[v] {
				seen[v] = true
				pending = append(pending, v)
			}
		}
	}
	// Code that could be anything is never prose or another test, so those count only where they are named.
	addHolders := func(file string, mustBeNamed bool) {
		for _, covering := range p.scopesAbove(file) {
			isNamed := covering.Kind == sdk.ReachNamed || isFile(covering.Reach)
			if !entered[covering] && (isNamed || !mustBeNamed) && covering.covers(file) {
				entered[covering] = true
				add(covering.holders...)
			}
		}
	}
	for i, file := range slices.Concat(code, prose) {
		if v, isScanned := p.files[file]; isScanned {
			add(v)
		} else {
			addHolders(file, i >= len(code))
		}
	}
	follow := Dependencies(p.graph)
	for len(pending) > 0 {
		v := pending[0]
		pending = pending[1:]
		node := p.graph.Node(v)
		addHolders(node.ID, node.Test && !isSelectedByModule(node))
		for _, arc := range p.graph.In(v) {
			if follow(arc) {
				add(arc.From)
			}
		}
	}
	return seen.Members()
}

// scopesAbove returns the scopes of a file's own path, of its folders and of the whole project.
func (p *project) scopesAbove(file string) []*scope {
	scopes := slices.Concat(p.scopes[""], p.scopes[file])
	for end, char := range file {
		if char == '/' {
			scopes = append(scopes, p.scopes[file[:end+1]]...)
		}
	}
	return scopes
}

// findTested follows edges, named files and modules from the tests. A reach of a whole folder or
// project does not count, since it only says that a file may be needed.
func (p *project) findTested() view.Set {
	tested := view.NewSet(p.graph, p.tests)
	pending := slices.Clone(p.tests)
	add := func(v core.Vertex) {
		if !tested[v] {
			tested[v] = true
			pending = append(pending, v)
		}
	}
	entered := map[*scope]bool{}
	follow := Dependencies(p.graph)
	for len(pending) > 0 {
		from := pending[0]
		pending = pending[1:]
		for _, arc := range p.graph.Out(from) {
			if follow(arc) {
				add(arc.To)
			}
		}
		for _, reach := range p.graph.Node(from).Reaches {
			if v, isScanned := p.files[reach.Path]; isScanned {
				add(v)
			} else if module := p.scopeOf(reach); reach.Kind == sdk.ReachModule && !entered[module] {
				entered[module] = true
				for file, v := range p.files {
					if module.covers(file) {
						add(v)
					}
				}
			}
		}
	}
	return tested
}

// reported returns the files of which the scan gave a diagnostic, whatever the config makes of its severity.
func (p *project) reported(code sdk.Code) (files []string) {
	for _, part := range p.parts {
		for _, found := range part.Reply.Diagnostics {
			if found.Code == code {
				files = append(files, found.File)
			}
		}
	}
	return slices.Compact(files)
}
