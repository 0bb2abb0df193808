package docsite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// writeStatus lists all the work under way, and the start of each other list.
func (s *Site) writeStatus(page *pageWriter) {
	const maxRows = 10
	page.block(escape(strings.Join(s.Summary, " ")))
	for _, list := range slices.Concat(s.Lists, []sdk.WorkList{s.onHold()}) {
		if len(list.Rows) == 0 || list.Name == "critical_path" {
			continue
		}
		rows := list.Rows
		if list.Name != "active" {
			rows = rows[:min(len(rows), maxRows)]
		}
		page.startSection(escape(list.Title))
		for _, row := range rows {
			page.item(itemText(page.named(row.ID), titleOf(row.ID, row.Title), escape(brief(row.Remark))))
		}
		if len(rows) < list.Total {
			page.block(fmt.Sprintf("And %d more.", list.Total-len(rows)))
		}
	}
}

func (s *Site) onHold() sdk.WorkList {
	held := sdk.WorkList{Title: "On hold"}
	for _, spec := range s.specs {
		if node := &s.Nodes[spec]; node.Hold != "" {
			held.Rows = append(held.Rows, sdk.Entry{ID: node.ID, Title: node.Title, Remark: node.Hold})
		}
	}
	held.Total = len(held.Rows)
	return held
}

// writePlan gives the order of the specs, if any waits for another.
func (s *Site) writePlan(page *pageWriter) {
	plan := s.Graph.Plan()
	work := plan.Work(core.Nowhere)
	critical := plan.CriticalPath(work)
	if len(critical) > 1 {
		page.startSection("Order of the specs")
		page.block(escape(s.Plan.Summary))
		page.chain("The critical path, first to last: ", critical, " → ")
		if !s.drawPlan(page, work, critical) {
			s.drawPath(page, critical)
		}
	}
	waiting := slices.DeleteFunc(slices.Clone(work), func(v core.Vertex) bool { return plan.Phase(v) < 2 })
	slices.SortStableFunc(waiting, func(a, b core.Vertex) int { return plan.Phase(a) - plan.Phase(b) })
	for _, v := range waiting {
		facts := "phase " + strconv.Itoa(plan.Phase(v))
		if blockers := plan.Blockers(v); len(blockers) > 0 {
			facts += ", waits for " + some(blockers, maxInLine, page.vertex)
		}
		page.item(itemText(page.vertex(v), titleOf(s.Nodes[v].ID, s.Nodes[v].Title), facts))
	}
	if len(s.Plan.Deadlocks) > 0 {
		page.startSection("To end the deadlocks")
	}
	for _, deadlock := range s.Plan.Deadlocks {
		page.item(itemText(page.vertex(deadlock.Vertex), escape(deadlock.Cause), escape(deadlock.Fix)))
	}
}

// drawPlan draws the work that waits or is waited for, if it all fits.
func (s *Site) drawPlan(page *pageWriter, work, critical []core.Vertex) (drawn bool) {
	plan := s.Graph.Plan()
	waits := s.canvas(func(arc core.Arc) bool {
		return plan.Unfinished(arc.From) && plan.Unfinished(arc.To) && (core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers))
	})
	waits.node = func(v core.Vertex) sdk.PictureNode {
		node := s.box(v)
		node.Highlighted = len(critical) > 1 && slices.Contains(critical, v)
		return node
	}
	waits.adjust = func(arc core.Arc, edge *sdk.PictureEdge) {
		at := slices.Index(critical, arc.From)
		edge.Highlighted = at > 0 && critical[at-1] == arc.To
		edge.InCycle = plan.InCycle(arc)
	}
	picture := waits.fitting(slices.DeleteFunc(slices.Clone(work), func(v core.Vertex) bool { return len(waits.neighbours(v)) == 0 }))
	if picture == nil {
		return false
	}
	// The first work is then on the left, or on top.
	picture.Direction = map[sdk.Direction]sdk.Direction{sdk.LeftToRight: sdk.RightToLeft, sdk.TopToBottom: sdk.BottomToTop}[picture.Direction]
	page.draw("The work that waits, and what it waits for. The critical path is violet.", picture)
	return true
}

// drawPath draws the start of a chain as one column, which always fits.
func (s *Site) drawPath(page *pageWriter, path []core.Vertex) {
	const most = 6
	picture := &sdk.Picture{Direction: sdk.BottomToTop}
	caption := ""
	if len(path) > most {
		caption = fmt.Sprintf("The first %d of its %d steps.", most, len(path))
		path = path[:most]
	}
	for i, v := range path {
		picture.Nodes = append(picture.Nodes, s.box(v))
		if i > 0 {
			picture.Edges = append(picture.Edges, sdk.PictureEdge{From: i, To: i - 1, Kind: sdk.DependsOn, Highlighted: true})
		}
	}
	if direction(picture) == sdk.LeftToRight {
		picture.Direction = sdk.RightToLeft
	}
	page.draw(caption, picture)
}
