package diff

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// match pairs the work of two graphs: by its names, and then what is left by the evidence of a move.
func (c *changes) match(renames func() map[string]string) {
	c.now, c.was = slices.Repeat([]core.Vertex{core.Nowhere}, int(c.before.Len())),
		slices.Repeat([]core.Vertex{core.Nowhere}, int(c.after.Len()))
	for old, v := range byAlias(c.before, c.after) {
		c.pair(old, v)
	}
	for v, old := range byAlias(c.after, c.before) {
		c.pair(old, v)
	}
	for old := range c.before.Len() {
		if v, known := c.after.ByID(c.before.ID(old)); known {
			c.pair(old, v)
		}
	}
	// An archive keeps a spec's name, perhaps after a date.
	c.matchBy(func(graph *core.Graph, v core.Vertex) string {
		return datePrefix.ReplaceAllString(names.LastSegment(graph.Node(v).ID), "")
	})
	c.matchBy(func(graph *core.Graph, v core.Vertex) string { return graph.Node(v).Title })
	c.matchBy(func(graph *core.Graph, v core.Vertex) string {
		_, slug := names.NumberAndSlug(graph.Node(v).ID)
		return strings.TrimLeft(slug, ".0123456789")
	})
	c.matchBy(func(graph *core.Graph, v core.Vertex) string {
		if graph == c.before {
			return renames()[graph.File(v)]
		}
		return graph.File(v)
	})
}

func (c *changes) pair(old, v core.Vertex) {
	if c.now[old] == core.Nowhere && c.was[v] == core.Nowhere && c.after.Node(v).Kind == c.before.Node(old).Kind {
		c.now[old], c.was[v] = v, old
	}
}

// byAlias yields the work of one graph that in the other has its alias for an id. Its own id may
// there mean other work, as Taskmaster's "11" does once "master/11" is no longer in the current list.
func byAlias(graph, other *core.Graph) iter.Seq2[core.Vertex, core.Vertex] {
	return func(yield func(core.Vertex, core.Vertex) bool) {
		for v := range graph.Len() {
			node := graph.Node(v)
			if len(node.Aliases) == 0 {
				continue
			}
			namesake, hasNamesake := other.ByID(graph.ID(v))
			for _, alias := range node.Aliases {
				if hasNamesake && slices.Contains(other.Node(namesake).Aliases, alias) {
					continue
				}
				found, known := other.ByID(strings.TrimSuffix(graph.ID(v), node.ID) + alias)
				if known && other.Origin(found).Source == graph.Origin(v).Source && !yield(v, found) {
					return
				}
			}
		}
	}
}

var datePrefix = regexp.MustCompile(`^\d{4}-\d\d-\d\d-`)

// matchBy pairs the specs that are left, where a key that is not empty fits one on each side.
func (c *changes) matchBy(key func(*core.Graph, core.Vertex) string) {
	olds, news := unmatched(c.before, c.now), unmatched(c.after, c.was)
	if len(olds) == 0 || len(news) == 0 {
		return
	}
	index := func(graph *core.Graph, specs []core.Vertex) map[[3]string][]core.Vertex {
		byKey := map[[3]string][]core.Vertex{}
		for _, v := range specs {
			if full := [3]string{key(graph, v), graph.Origin(v).Project, graph.Origin(v).Source}; full[0] != "" {
				byKey[full] = append(byKey[full], v)
			}
		}
		return byKey
	}
	candidates := index(c.after, news)
	for full, same := range index(c.before, olds) {
		if others := candidates[full]; len(same) == 1 && len(others) == 1 {
			c.now[same[0]], c.was[others[0]] = others[0], same[0]
			c.matchParts(same[0], others[0])
		}
	}
}

func unmatched(graph *core.Graph, partners []core.Vertex) []core.Vertex {
	return list.Filter(view.All(graph), func(v core.Vertex) bool { return partners[v] == core.Nowhere && graph.Node(v).Kind == sdk.KindSpec })
}

// matchParts follows the tasks whose ids start with that of a spec that moved.
func (c *changes) matchParts(oldSpec, newSpec core.Vertex) {
	for _, visit := range c.before.Walk([]core.Vertex{oldSpec}, core.Downstream, view.IsHierarchy) {
		rest, isNamedAfter := strings.CutPrefix(c.before.ID(visit.Vertex), c.before.ID(oldSpec))
		if v, known := c.after.ByID(c.after.ID(newSpec) + rest); known && isNamedAfter && c.was[v] == core.Nowhere &&
			c.now[visit.Vertex] == core.Nowhere {
			c.now[visit.Vertex], c.was[v] = v, visit.Vertex
		}
	}
}

// currentID gives a vertex of the earlier graph the id that it has now.
func (c *changes) currentID(old core.Vertex) string {
	if c.now[old] == core.Nowhere {
		return c.before.ID(old)
	}
	return c.after.ID(c.now[old])
}

// isArchive reports whether a file lies in a folder for finished work, which its source may not read.
func isArchive(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return strings.HasPrefix(strings.ToLower(strings.TrimLeft(folder, "._")), "archive")
	})
}
