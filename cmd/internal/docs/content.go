package docs

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/docsite"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// siteContent asks render, plan and cycles of one graph.
func siteContent(ctx context.Context, session *query.Session, graph *core.Graph) (docsite.Content, error) {
	whole, renderErr := session.Ask(ctx, "render", query.Arguments{"kind": sdk.Strings{"all"}, "archived": sdk.Bool(true)}, graph)
	plan, planErr := session.Ask(ctx, "plan", nil, graph)
	cycles, cyclesErr := session.Ask(ctx, "cycles", query.Arguments{"max-cycles": sdk.Int(50), "all-cuts": sdk.Bool(true)}, graph)
	if err := cmp.Or(renderErr, planErr, cyclesErr); err != nil {
		return docsite.Content{}, err
	}
	picture := whole.Picture()
	picture.Edges = slices.DeleteFunc(picture.Edges, func(edge sdk.PictureEdge) bool { return picture.Nodes[edge.To].Kind == sdk.KindExternal })
	for i := range picture.Nodes {
		if node := &picture.Nodes[i]; filepath.IsAbs(node.File) {
			node.File = safefile.Relative(session.Base, node.File)
		}
	}
	return docsite.Content{Graph: picture, Plan: sitePlan(graph, plan), Cycles: siteCycles(graph, cycles), Qualified: len(session.Projects) > 1}, nil
}

func sitePlan(graph *core.Graph, answer *query.Answer) docsite.Plan {
	picture, planned := answer.Picture(), graph.Plan()
	work := planned.Work(core.Nowhere)
	plan := docsite.Plan{Summary: picture.Notes[0], Picture: picture, CriticalPath: planned.CriticalPath(work)}
	for i, v := range work { // which the picture starts with
		if phase := planned.Phase(v); phase > 0 {
			plan.Steps = append(plan.Steps, docsite.Step{Vertex: v, Phase: phase, Blockers: planned.Blockers(v), Hold: picture.Nodes[i].Hold})
		}
	}
	slices.SortStableFunc(plan.Steps, func(a, b docsite.Step) int { return cmp.Compare(a.Phase, b.Phase) })
	if !slices.ContainsFunc(work, func(v core.Vertex) bool { return planned.Phase(v) == 0 }) {
		return plan
	}
	for _, row := range rows(answer.Document(), "deadlocked") {
		plan.Deadlocks = append(plan.Deadlocks, docsite.Deadlock{Vertex: vertices(graph, row.text("id"))[0], Cause: row.text("reason"), Fix: row.text("fix")})
	}
	return plan
}

func siteCycles(graph *core.Graph, answer *query.Answer) docsite.Cycles {
	picture, document := answer.Picture(), answer.Document()
	cycles := docsite.Cycles{Summary: picture.Notes[0], Picture: picture}
	for _, row := range rows(document, "groups") {
		members, _ := row["members"].(sdk.Strings)
		cycles.Groups = append(cycles.Groups, vertices(graph, members...))
	}
	for _, row := range rows(document, "cycles") {
		if chain := vertices(graph, strings.Split(row.text("chain"), "->")...); len(chain) > 1 {
			cycles.Shortest = append(cycles.Shortest, chain[:len(chain)-1])
		}
	}
	for _, row := range rows(document, "cuts") {
		ends := vertices(graph, row.text("from"), row.text("to"))
		cycles.Cuts = append(cycles.Cuts, docsite.Cut{From: ends[0], To: ends[1], Fix: row.text("fix")})
	}
	return cycles
}

// row is one row of a document's list, by its JSON keys.
type row map[string]sdk.Value

func (r row) text(key string) string {
	text, _ := r[key].(sdk.String)
	return string(text)
}

func rows(document sdk.Object, key string) (found []row) {
	table, _ := query.Field[sdk.Table](document, key)
	for _, cells := range table.Rows {
		found = append(found, row{})
		for i, column := range table.Columns {
			found[len(found)-1][column] = cells[i]
		}
	}
	return found
}

// vertices returns nil unless every id is known.
func vertices(graph *core.Graph, ids ...string) (found []core.Vertex) {
	for _, id := range ids {
		v, known := graph.ByID(id)
		if !known {
			return nil
		}
		found = append(found, v)
	}
	return found
}
