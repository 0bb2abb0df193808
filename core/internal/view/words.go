package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// DefaultDepth is how far a walk from a node reaches unless told.
const DefaultDepth = 3

// CodeBudgetReached is a warning: an answer is less exact than more work would make it.
const CodeBudgetReached sdk.Code = "budget-reached"

// BudgetReached returns that warning.
func BudgetReached(consequence, fix string) sdk.Diagnostic {
	message := "the budget of work was reached, so " + consequence
	return sdk.Diagnostic{Severity: sdk.SeverityWarning, Code: CodeBudgetReached, Message: message, Fix: fix}
}

// IDs returns the ids of some vertices.
func IDs(graph *core.Graph, vertices []core.Vertex) []string { return list.Map(vertices, graph.ID) }

// Chain joins ids with arrows.
func Chain(ids []string) sdk.Line {
	line := make(sdk.Line, 0, 2*len(ids))
	for i, id := range ids {
		if i > 0 {
			line = append(line, report.Plain(" → "))
		}
		line = append(line, report.Code(id))
	}
	return line
}

// Label shows a vertex as "id [status]".
func Label(graph *core.Graph, v core.Vertex) sdk.Line {
	status := Status(graph.Node(v))
	if status.Text == "" {
		return sdk.Line{report.Code(graph.ID(v))}
	}
	status.Text = "[" + status.Text + "]"
	return sdk.Line{report.Code(graph.ID(v)), report.Plain(" "), status}
}

// Status shows a node's status in the style of its state.
func Status(node *sdk.Node) sdk.Span {
	switch {
	case node.Kind == sdk.KindMissing:
		return report.Bad("missing")
	case node.Kind == sdk.KindExternal:
		return report.Muted("external")
	case node.Unreadable:
		return report.Bad(node.Status)
	case node.State.Finished():
		return report.Muted(node.Status)
	case node.State == sdk.StateActive:
		return sdk.Span{Text: node.Status, Style: sdk.StyleWarning}
	default:
		return report.Plain(node.Status)
	}
}

// Hold says why work cannot start even once its dependencies are met, or returns "".
func Hold(graph *core.Graph, v core.Vertex) string {
	switch holder := graph.Plan().HeldBy(v); {
	case holder == core.Nowhere || graph.Plan().Readiness(v) == "":
		return ""
	case holder == v:
		return graph.Node(v).Hold
	default:
		return "parent " + graph.ID(holder) + ": " + graph.Node(holder).Hold
	}
}

// Beyond counts what a walk left out, in one note or none.
func Beyond(session *query.Session, upstream, downstream, depth int) []string {
	counts := fmt.Sprintf("%d more", upstream+downstream)
	if upstream > 0 && downstream > 0 {
		counts = fmt.Sprintf("%d more upstream and %d more downstream", upstream, downstream)
	} else if upstream+downstream == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s beyond depth %d; %s shows all.", counts, depth, session.Flag("depth=0"))}
}

// None returns a claim that nothing was found, which covers only what was read.
func None(graph *core.Graph, claim string) string {
	if len(graph.Unread()) > 0 {
		return claim + " in what could be read."
	}
	return claim + "."
}

// AreaName returns the first segment of a node's area.
func AreaName(area string) string {
	name, _, _ := strings.Cut(area, "/")
	return name
}

// InAreas reports whether one of the prefixes, if there are any, starts the node's area.
func InAreas(node *sdk.Node, prefixes []string) bool {
	return len(prefixes) == 0 || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(node.Area, prefix) })
}
