package affected

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/core/internal/review"
	"github.com/spectool/spectool/sdk"
)

// Effect is what a change does to a spec as a whole. It is empty for most.
type Effect string

// The effects.
const (
	Adds     Effect = "adds"
	Archives Effect = "archives"
	Removes  Effect = "removes"
)

// The least scores at which the first line says that a change may be for a spec, and that it probably is.
const (
	possibleScore = 0.1
	probableScore = 0.5
)

func isStated(row Likely) bool { return row.isStated }

// likely ranks the specs that the change is for. One that is gone comes before any that is only estimated.
func (i *impact) likely(matches []footprint.Match, changes []*change) []Likely {
	const maxLikely = 5
	rows := list.Map(matches, func(match footprint.Match) Likely {
		node := i.graph.Node(match.Work)
		return Likely{
			ID: i.graph.ID(match.Work), Title: node.Title, Status: node.Status, Score: match.Score, Basis: match.Basis, Reason: match.Reason,
			Effect: i.effectOn(match.Work), work: match.Work, isStated: match.IsStated,
		}
	})
	for at, row := range rows {
		if row.Effect != "" {
			rows[at].Reason = "the change " + string(row.Effect) + " it"
		}
	}
	if gone := i.goneSpecs(changes); len(gone) > 0 {
		rows = slices.Concat(list.Filter(rows, isStated), gone)
		for at := 1; at < len(rows); at++ {
			rows[at].Score = min(rows[at].Score, rows[at-1].Score)
		}
	}
	return list.First(rows, maxLikely)
}

func (i *impact) effectOn(spec core.Vertex) Effect {
	if i.before == nil || !i.touched[spec] {
		return ""
	}
	earlier, existed := review.Counterpart(i.graph, spec, i.before)
	switch {
	case !existed:
		return Adds
	case i.graph.Node(spec).State == sdk.StateArchived && i.before.Node(earlier).State != sdk.StateArchived:
		return Archives
	default:
		return ""
	}
}

// goneSpecs returns the specs that the change deletes, or moves to where their source does not read them.
func (i *impact) goneSpecs(changes []*change) (rows []Likely) {
	if i.before == nil {
		return nil
	}
	for v := range i.before.Len() {
		node := i.before.Node(v)
		at := slices.IndexFunc(changes, func(c *change) bool { return c.project.Name == i.before.Origin(v).Project })
		if node.Kind != sdk.KindSpec || at < 0 {
			continue
		}
		if _, isKept := review.Counterpart(i.before, v, i.graph); isKept || !slices.Contains(changes[at].files(), node.File) {
			continue
		}
		effect := Removes
		if slices.ContainsFunc(changes[at].paths, func(one changedPath) bool { return !one.isGone && isMoved(node, one.path) }) {
			effect = Archives
		}
		rows = append(rows, Likely{
			ID: i.before.ID(v), Title: node.Title, Status: node.Status, Score: 1, Basis: footprint.Edited,
			Reason: "the change " + string(effect) + " it", Effect: effect, work: core.Nowhere,
		})
	}
	return rows
}

// isMoved reports whether a file is a spec's own in another folder: it has its name, and its id stands in its path.
func isMoved(spec *sdk.Node, file string) bool {
	hasID := strings.Contains(strings.ToLower(file), strings.ToLower(names.LastSegment(spec.ID)))
	return file != spec.File && path.Base(file) == path.Base(spec.File) && hasID
}

// review holds the change against its likeliest spec, unless that is only a guess.
func (i *impact) review(changes []*change, likely []Likely) *review.Review {
	if i.request.since == "" || i.lacksBlobs || len(likely) == 0 || likely[0].work == core.Nowhere ||
		!likely[0].isStated && likely[0].Score < probableScore {
		return nil
	}
	project := i.graph.Origin(likely[0].work).Project
	c := changes[slices.IndexFunc(changes, func(c *change) bool { return c.project.Name == project })]
	specs := []core.Vertex{likely[0].work}
	for _, row := range list.Filter(likely, isStated) {
		specs = append(specs, row.work)
	}
	for _, spec := range i.edited {
		specs = append(specs, spec.work)
	}
	seen := map[core.Vertex]bool{core.Nowhere: true}
	specs = list.Filter(specs, func(v core.Vertex) bool {
		isNew := !seen[v] && i.graph.Origin(v).Project == project
		seen[v] = true
		return isNew
	})
	return review.Of(review.Change{
		Graph: i.graph, Before: i.before, Specs: list.Map(specs, i.index.Attribution.Work),
		Changed: c.files(), Paths: c.tree, Patches: c.patches, Text: i.trees[project].Text,
	})
}
