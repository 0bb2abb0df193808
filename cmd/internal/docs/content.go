package docs

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/docsite"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// siteContent asks render, status, plan and cycles of one graph. The pages take
// from the answers only what the graph cannot give: their ranking and their words.
func siteContent(ctx context.Context, session *query.Session, graph *core.Graph) (docsite.Content, error) {
	whole, renderErr := session.Ask(ctx, "render", query.Arguments{"kind": sdk.Strings{"all"}, "archived": sdk.Bool(true)}, graph)
	status, statusErr := session.Ask(ctx, "status", nil, graph)
	plan, planErr := session.Ask(ctx, "plan", nil, graph)
	cycles, cyclesErr := session.Ask(ctx, "cycles", query.Arguments{"max-cycles": sdk.Int(50), "all-cuts": sdk.Bool(true)}, graph)
	if err := cmp.Or(renderErr, statusErr, planErr, cyclesErr); err != nil {
		return docsite.Content{}, err
	}
	nodes := make([]sdk.PictureNode, graph.Len())
	for _, node := range whole.Picture().Nodes {
		if filepath.IsAbs(node.File) {
			node.File = safefile.Relative(session.Base, node.File)
		}
		v, _ := graph.ByID(node.ID)
		node.Group = 0
		nodes[v] = node
	}
	return docsite.Content{
		Graph: graph, Nodes: nodes, Status: siteStatus(graph, status.Document()), Plan: sitePlan(graph, plan), Cycles: siteCycles(graph, cycles),
		Qualified: len(session.Projects) > 1,
	}, nil
}

// siteStatus leaves out what rests on git's history, which differs between clones.
// That takes room from the document's lists, so only their first rows are used.
func siteStatus(graph *core.Graph, document sdk.Object) docsite.Status {
	const maxRows = 3
	summary, _ := query.Field[sdk.Object](document, "summary")
	totals, _ := query.Field[sdk.Object](document, "totals")
	number := func(object sdk.Object, key string) int {
		value, _ := query.Field[sdk.Int](object, key)
		return int(value)
	}
	status := docsite.Status{Summary: fmt.Sprintf("%d unfinished and %d finished.", number(summary, "unfinished"),
		number(summary, "finished"))}
	for _, list := range [][2]string{
		{"active", "In progress"}, {"next", "To work on next"}, {"bottlenecks", "Bottlenecks"},
		{"closable", "To close, as every part is finished"},
	} {
		shortlist := docsite.Shortlist{Title: list[1], Total: number(totals, list[0])}
		for _, row := range rows(document, list[0]) {
			if v, known := graph.ByID(row.text("id")); known && len(shortlist.Rows) < maxRows {
				shortlist.Rows = append(shortlist.Rows, docsite.Listed{Vertex: v, Remark: remark(graph.Node(v), row)})
			}
		}
		status.Lists = append(status.Lists, shortlist)
	}
	return status
}

func remark(node *sdk.Node, listed row) string {
	if waiting, isBottleneck := listed["waiting"].(sdk.Int); isBottleneck {
		return fmt.Sprintf("holds up %d", waiting)
	}
	if node.Progress.Done > 0 {
		return fmt.Sprintf("%d of %d done", node.Progress.Done, node.Progress.Total)
	}
	return ""
}

func sitePlan(graph *core.Graph, answer *query.Answer) docsite.Plan {
	plan := docsite.Plan{Summary: answer.Picture().Notes[0]}
	if !slices.ContainsFunc(graph.Plan().Work(core.Nowhere), func(v core.Vertex) bool { return graph.Plan().Phase(v) == 0 }) {
		return plan
	}
	for _, row := range rows(answer.Document(), "deadlocked") {
		v, _ := graph.ByID(row.text("id"))
		plan.Deadlocks = append(plan.Deadlocks, docsite.Deadlock{Vertex: v, Cause: row.text("reason"), Fix: row.text("fix")})
	}
	return plan
}

func siteCycles(graph *core.Graph, answer *query.Answer) docsite.Cycles {
	document := answer.Document()
	cycles := docsite.Cycles{Summary: answer.Picture().Notes[0]}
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
		fix := row.text("fix")
		if reason := row.text("harmless"); reason != "" {
			fix += " (harmless at run time: " + reason + ")"
		}
		cycles.Cuts = append(cycles.Cuts, docsite.Cut{From: ends[0], To: ends[1], Fix: fix})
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
	list, _ := query.Field[sdk.List](document, key) // Rows that hold an object are no table.
	for _, item := range list {
		object, _ := item.(sdk.Object)
		found = append(found, row{})
		for _, field := range object {
			found[len(found)-1][field.Name] = field.Value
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
