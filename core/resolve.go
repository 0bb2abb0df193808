package core

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/sdk"
)

// target resolves an edge's reference. One that leads nowhere gets a missing node and a finding.
func (l *linker) target(part *linkedPart, from Vertex, edge *sdk.Edge) Vertex {
	if edge.Kind == sdk.Mentions {
		return l.mentioned(part, edge)
	}
	if exact, ok := part.byID[edge.To]; ok {
		return exact
	}
	project, reference, prefixed := cutProject(edge.To)
	others, loaded := l.partsNamed(part, project)
	var matches []Vertex
	if prefixed && loaded {
		for _, other := range others {
			matches = append(matches, other.resolve(reference)...)
		}
		// Only specs are loaded for every question, and readiness must not depend on which was asked.
		matches = slices.DeleteFunc(matches, func(match Vertex) bool {
			return l.Node(from).Kind.IsWork() && l.Node(match).Kind != sdk.KindSpec
		})
	} else {
		matches = part.resolve(edge.To)
	}
	if len(matches) == 1 {
		return matches[0]
	}
	if prefixed && !loaded {
		l.reportUnloadedProject(from, edge, project)
		return l.invent(&linkedPart{Part: Part{Project: project, Source: part.Source}}, sdk.Node{ID: edge.To, Kind: sdk.KindMissing})
	}
	l.reportUnresolved(from, edge, matches)
	if prefixed && (others[0].Qualified || others[0].Plan != "") {
		return l.invent(others[0], sdk.Node{ID: reference, Kind: sdk.KindMissing})
	}
	return l.invent(part, sdk.Node{ID: edge.To, Kind: sdk.KindMissing})
}

// Omission explains an arc to a missing node, if its source knows of the target.
func (g *Graph) Omission(arc Arc) (sdk.Omission, bool) {
	omission, found := g.vertices[arc.From].part.omitted[arc.Edge.To]
	return omission, found
}

// partsNamed returns the parts of a project or of a plan in a subfolder, or else that
// of a source in the asking part's own plan or project.
func (l *linker) partsNamed(asking *linkedPart, name string) (parts []*linkedPart, loaded bool) {
	if parts, loaded = l.projects[name]; loaded || name == "" {
		return parts, loaded
	}
	own := slices.Concat(l.projects[asking.Name()], l.projects[asking.Project])
	if at := slices.IndexFunc(own, func(part *linkedPart) bool { return part.Source == name }); at >= 0 {
		return own[at : at+1], true
	}
	return nil, false
}

// cutProject splits "NAME:ref". A URL is no such reference.
func cutProject(reference string) (project, rest string, ok bool) {
	project, rest, ok = strings.Cut(reference, ":")
	if !ok || project == "" || rest == "" || strings.ContainsAny(project, `/\`) || strings.HasPrefix(rest, "//") {
		return "", reference, false
	}
	return project, strings.TrimSpace(rest), true
}

// resolve applies the part's own rules to a reference.
func (p *linkedPart) resolve(reference string) []Vertex {
	if exact, ok := p.byID[reference]; ok {
		return []Vertex{exact}
	}
	rules := p.Reply.Matching
	key := names.Key(reference, rules.Loose)
	if matches := p.withAlias(key); len(matches) > 0 {
		return matches
	}
	if exact, ok := p.byID[key]; ok && !rules.Loose {
		return []Vertex{exact}
	}
	if !rules.LastSegment {
		return nil
	}
	last := names.Key(names.LastSegment(reference), rules.Loose)
	if strings.Trim(last, "0123456789") == "" {
		return nil // "issues/12" is not spec 12
	}
	if exact, ok := p.byID[strings.TrimRight(key, `/\`)]; ok {
		return []Vertex{exact}
	}
	matches := p.withAlias(last)
	if exact, ok := p.byID[last]; ok && !slices.Contains(matches, exact) {
		matches = append(matches, exact)
	}
	return matches
}

// withAlias returns the nodes that have an alias with this [names.Key].
func (p *linkedPart) withAlias(key string) []Vertex {
	if p.byAlias == nil {
		p.indexAliases()
	}
	return slices.Compact(slices.Clone(p.byAlias[key]))
}

func (p *linkedPart) indexAliases() {
	p.byAlias = map[string][]Vertex{}
	loose := p.Reply.Matching.Loose
	add := func(name string, node *sdk.Node) {
		key := names.Key(name, loose)
		p.byAlias[key] = append(p.byAlias[key], p.byID[node.ID])
	}
	for i := range p.Reply.Nodes {
		node := &p.Reply.Nodes[i]
		if loose {
			add(node.ID, node)
		}
		for _, alias := range node.Aliases {
			add(alias, node)
		}
	}
}

// addMentionedPaths runs before references are resolved, so that a path keeps its
// id when a missing reference is spelt the same.
func (l *linker) addMentionedPaths(part *linkedPart) {
	for i := range part.Reply.Edges {
		if edge := &part.Reply.Edges[i]; edge.Kind == sdk.Mentions {
			l.mentioned(part, edge)
		}
	}
}

// mentioned finds the file that a text names among all of the project's parts,
// or adds it.
func (l *linker) mentioned(part *linkedPart, edge *sdk.Edge) Vertex {
	if known, ok := l.inProject(part.Project, edge.To); ok && l.Node(known).Kind == sdk.KindFile {
		return known
	}
	path, isFolder := strings.CutSuffix(edge.To, "/")
	node := sdk.Node{ID: path, Kind: sdk.KindFile, File: path}
	if edge.Marks.Any(sdk.MarkGone) {
		node.Kind = sdk.KindMissing
	} else if isFolder {
		node.Kind = sdk.KindFolder
	}
	if part.Plan != "" { // A path is the project's, whichever of its plans names it.
		part = &linkedPart{Part: part.Part}
		part.Plan = ""
		part.PlanFolder = ""
	}
	return l.invent(part, node)
}

// invent adds a node that no source gave, unless it was added before.
func (l *linker) invent(part *linkedPart, node sdk.Node) Vertex {
	key := part.qualify(node.ID)
	known, ok := l.invented[key]
	if ok && node.Kind == sdk.KindMissing && l.Node(known).Kind != sdk.KindMissing {
		node.ID = part.Source + ":" + node.ID
		return l.invent(part, node)
	}
	if !ok {
		stored := node
		known = l.addVertex(part, &stored)
		l.invented[key] = known
	}
	return known
}
