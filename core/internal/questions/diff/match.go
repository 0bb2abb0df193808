package diff

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// match pairs the work of the two graphs, first by alias and id. What is left may have moved, and is paired by weaker keys.
func (r *Result) match(renames func() map[string]string) {
	r.toAfter = slices.Repeat([]core.Vertex{core.Nowhere}, int(r.before.Len()))
	r.toBefore = slices.Repeat([]core.Vertex{core.Nowhere}, int(r.after.Len()))
	r.matchTasksByTitle()
	for old, v := range byAlias(r.before, r.after) {
		r.pair(old, v)
	}
	for v, old := range byAlias(r.after, r.before) {
		r.pair(old, v)
	}
	for old := range r.before.Len() {
		if v, known := r.after.ByID(r.before.ID(old)); known && !isReplaced(r.before.Node(old), r.after.Node(v)) {
			r.pair(old, v)
		}
	}
	r.matchBy(func(graph *core.Graph, v core.Vertex) string { return names.Unarchived(graph.Node(v).ID) })
	r.matchBy(func(graph *core.Graph, v core.Vertex) string { return graph.Node(v).Title })
	r.matchBy(func(graph *core.Graph, v core.Vertex) string {
		_, slug := names.NumberAndSlug(graph.Node(v).ID)
		return strings.TrimLeft(slug, ".0123456789")
	})
	r.matchBy(func(graph *core.Graph, v core.Vertex) string {
		if graph == r.before {
			return renames()[graph.File(v)]
		}
		return graph.File(v)
	})
}

// matchTasksByTitle goes before ids, since a task that is put into a list renumbers those after it.
func (r *Result) matchTasksByTitle() {
	type key struct{ file, title string }
	index := func(graph *core.Graph) map[key][]core.Vertex {
		tasks := map[key][]core.Vertex{}
		for v := range graph.Len() {
			if node := graph.Node(v); (node.Kind == sdk.KindTask || node.Kind == sdk.KindStage) && node.Title != "" {
				place := key{graph.File(v), node.Title}
				tasks[place] = append(tasks[place], v)
			}
		}
		return tasks
	}
	later := index(r.after)
	for place, olds := range index(r.before) {
		if news := later[place]; len(news) == len(olds) { // Tasks of one title keep their order.
			for i := range olds {
				r.pair(olds[i], news[i])
			}
		}
	}
}

// isReplaced reports whether a task's place in a list has passed to another: at most half of the shorter title's words remain.
func isReplaced(earlier, later *sdk.Node) bool {
	hasOwnFile := strings.Contains(path.Base(earlier.File), path.Base(earlier.ID))
	if earlier.Kind != sdk.KindTask || hasOwnFile || earlier.Title == later.Title {
		return false
	}
	before := strings.Fields(strings.ToLower(earlier.Title))
	after := strings.Fields(strings.ToLower(later.Title))
	shared := list.Filter(after, func(word string) bool { return slices.Contains(before, word) })
	return 2*len(shared) <= min(len(before), len(after))
}

func (r *Result) pair(old, v core.Vertex) {
	if r.toAfter[old] == core.Nowhere && r.toBefore[v] == core.Nowhere && r.after.Node(v).Kind == r.before.Node(old).Kind {
		r.toAfter[old] = v
		r.toBefore[v] = old
	}
}

// byAlias yields each piece of work whose alias is an id in the other graph, with that vertex. Aliases go
// before ids since an id can pass to other work: Taskmaster's "11" is task 11 of whichever list is current.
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

// matchBy pairs the specs that are left, where a key that is not empty fits one on each side.
func (r *Result) matchBy(key func(*core.Graph, core.Vertex) string) {
	olds := unmatched(r.before, r.toAfter)
	news := unmatched(r.after, r.toBefore)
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
	candidates := index(r.after, news)
	for full, same := range index(r.before, olds) {
		if others := candidates[full]; len(same) == 1 && len(others) == 1 {
			r.pair(same[0], others[0])
			r.matchParts(same[0], others[0])
		}
	}
}

func unmatched(graph *core.Graph, partners []core.Vertex) []core.Vertex {
	return list.Filter(view.All(graph), func(v core.Vertex) bool { return partners[v] == core.Nowhere && graph.Node(v).Kind == sdk.KindSpec })
}

// matchParts follows the tasks whose ids start with that of a spec that moved.
func (r *Result) matchParts(oldSpec, newSpec core.Vertex) {
	for _, visit := range r.before.Walk([]core.Vertex{oldSpec}, core.Downstream, view.IsHierarchy) {
		rest, isNamedAfter := strings.CutPrefix(r.before.ID(visit.Vertex), r.before.ID(oldSpec))
		if v, known := r.after.ByID(r.after.ID(newSpec) + rest); known && isNamedAfter {
			r.pair(visit.Vertex, v)
		}
	}
}

// currentID gives a vertex of the earlier graph the id that it has now.
func (r *Result) currentID(old core.Vertex) string {
	if r.toAfter[old] == core.Nowhere {
		return r.before.ID(old)
	}
	return r.after.ID(r.toAfter[old])
}

// isArchive reports whether a file lies in a folder for finished work, which its source may not read.
func isArchive(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return strings.HasPrefix(strings.ToLower(strings.TrimLeft(folder, "._")), "archive")
	})
}
