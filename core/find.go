package core

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/sdk"
)

// Find returns the vertices that a user may mean by an id, a number, a slug, a
// short id or a file path. Only the most exact kind of match is returned.
func (g *Graph) Find(typed string) []Vertex {
	if exact, ok := g.ByID(typed); ok && g.Node(exact).Kind != sdk.KindMissing {
		return []Vertex{exact}
	}
	if typed == "" {
		return nil
	}
	within, name := g.cutScope(typed)
	folded := names.Fold(strings.TrimRight(name, "/"))
	loose := names.Key(name, true)
	file := path.Clean(name)
	isName := func(other string) bool { return names.Fold(other) == folded }
	for _, matches := range []func(vertex) bool{
		func(v vertex) bool { return v.node.ID == name },
		func(v vertex) bool {
			if v.part.Reply.Matching.Loose && names.Key(v.node.ID, true) == loose {
				return true
			}
			return isName(v.node.ID) || slices.ContainsFunc(v.node.Aliases, isName) || slices.ContainsFunc(v.node.Nicknames, isName)
		},
		func(v vertex) bool { return v.node.Kind != sdk.KindSymbol && v.isAt(file) },
		func(v vertex) bool {
			return v.node.Kind == sdk.KindSpec && strings.HasPrefix(names.Fold(names.LastSegment(v.node.ID)), folded+"-")
		},
		func(v vertex) bool {
			before, ok := strings.CutSuffix(v.node.ID, name)
			return ok && !v.node.Kind.IsWork() && (strings.HasSuffix(before, "/") || strings.HasSuffix(before, ":"))
		},
	} {
		var found []Vertex
		for i, v := range g.vertices {
			if v.node.Kind != sdk.KindMissing && within(v.part) && matches(v) {
				found = append(found, Vertex(i))
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// cutScope reads a prefix as a project, a plan or a source, if one of that name is loaded.
func (g *Graph) cutScope(typed string) (within func(*linkedPart) bool, name string) {
	prefix, name, _ := strings.Cut(typed, ":")
	within = func(part *linkedPart) bool {
		return part.Project == prefix || part.Name() == prefix || part.Source == prefix
	}
	if name != "" && slices.ContainsFunc(g.parts, within) {
		return within, name
	}
	return func(*linkedPart) bool { return true }, typed
}

// isAt reports whether the path is the vertex's file, or the folder named
// after it that holds its file.
func (v vertex) isAt(typed string) bool {
	if v.node.File == "" {
		return false
	}
	for _, file := range [...]string{v.node.File, v.part.Path(v.node.File)} {
		rest, ok := strings.CutPrefix(file, typed)
		if ok && (rest == "" || rest[0] == '/' && v.node.Kind.IsWork() && path.Base(typed) == path.Base(v.node.ID)) {
			return true
		}
	}
	return false
}

// NearMisses returns the few vertices whose ids most resemble a name.
func (g *Graph) NearMisses(typed string) []Vertex {
	const most = 5
	type candidate struct {
		vertex   Vertex
		distance int
	}
	_, name := g.cutScope(typed)
	name = names.Fold(names.LastSegment(name))
	number, slug := names.NumberAndSlug(name)
	limit := min(len(name)/4, 3)
	var near []candidate
	for i, v := range g.vertices {
		if v.node.Kind == sdk.KindMissing || v.node.Kind == sdk.KindExternal || name == "" {
			continue
		}
		id := names.Fold(names.LastSegment(v.node.ID))
		ownNumber, ownSlug := names.NumberAndSlug(id)
		distance := names.Distance(name, id, limit)
		switch {
		case distance <= limit && (!v.node.Kind.IsWork() || names.Misspells(name, id)):
		case len(slug) >= shortestSlug && names.Distance(slug, ownSlug, min(len(slug)/4, 2)) <= min(len(slug)/4, 2):
			distance = limit + 1
		case v.node.Kind.IsWork() && number != "" && number == ownNumber:
			distance = limit + 2
		case len(name) > 2 && strings.Contains(id, name):
			distance = limit + 3
		default:
			continue
		}
		near = append(near, candidate{Vertex(i), distance})
	}
	slices.SortStableFunc(near, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	return list.Map(list.First(near, most), func(one candidate) Vertex { return one.vertex })
}

// suggestionIndex holds work by slug and by number, so that each of very many
// missing references gets its suggestion without a pass over the graph.
type suggestionIndex map[string][]Vertex

const (
	mostSuggestions = 3
	// A shorter slug is alike by chance.
	shortestSlug = 3
)

func (g *Graph) indexSuggestions() suggestionIndex {
	index := suggestionIndex{}
	for i, v := range g.vertices {
		number, slug := names.NumberAndSlug(v.node.ID)
		if len(slug) < shortestSlug {
			slug = ""
		}
		for _, key := range []string{strings.ToLower(slug), number} {
			if v.node.Kind == sdk.KindSpec && key != "" && len(index[key]) < mostSuggestions {
				index[key] = append(index[key], Vertex(i))
			}
		}
	}
	return index
}

// suggest returns what a stale reference may have meant: the same slug under
// another number, else the same number, else a near spelling.
func (g *Graph) suggest(reference string, from Vertex) []Vertex {
	const mostComparisons = 2_000_000
	_, name := g.cutScope(reference)
	number, slug := names.NumberAndSlug(name)
	likely := g.suggestions()[strings.ToLower(slug)]
	if len(likely) == 0 {
		likely = g.suggestions()[number]
	}
	if len(likely) == 0 && len(g.findings)*len(g.vertices) <= mostComparisons {
		likely = g.NearMisses(reference)
	}
	likely = slices.DeleteFunc(slices.Clone(likely), func(v Vertex) bool {
		return v == from || strings.HasPrefix(g.Node(v).ID, name+".") // a part of it, not another spelling
	})
	return likely[:min(len(likely), mostSuggestions)]
}
