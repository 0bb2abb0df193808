package docsite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func (s *Site) writeStatus(page *pageWriter) {
	page.startSection("Status")
	page.block(escape(s.Status.Summary))
	for _, list := range slices.Concat(s.Status.Lists, []Shortlist{s.onHold()}) {
		if len(list.Rows) == 0 {
			continue
		}
		title := "**" + list.Title + "**"
		if len(list.Rows) < list.Total {
			title += fmt.Sprintf(" (%d of %d)", len(list.Rows), list.Total)
		}
		lines := []string{title, ""}
		for _, row := range list.Rows {
			line := "- " + page.vertex(row.Vertex) + " " + s.titleOf(row.Vertex)
			if row.Remark != "" {
				line += " (" + escape(brief(row.Remark)) + ")"
			}
			lines = append(lines, line)
		}
		page.block(strings.Join(lines, "\n"))
	}
}

func (s *Site) onHold() Shortlist {
	const most = 5 // The table of phases has them all.
	held := Shortlist{Title: "On hold"}
	for _, spec := range s.specs {
		if hold := s.Nodes[spec].Hold; hold != "" {
			if held.Total++; held.Total <= most {
				held.Rows = append(held.Rows, Listed{Vertex: spec, Remark: hold})
			}
		}
	}
	return held
}

func (s *Site) writePlan(page *pageWriter) {
	plan := s.Graph.Plan()
	work := plan.Work(core.Nowhere)
	critical := plan.CriticalPath(work)
	page.startSection("Plan")
	page.block(escape(s.Plan.Summary))
	drawn := s.drawPlan(page, work, critical)
	if len(critical) > 1 {
		page.startSection("Critical path")
		page.chain("First to last: ", critical, " → ")
	}
	if len(critical) > 1 && !drawn {
		s.drawPath(page, critical)
	}
	steps := slices.DeleteFunc(slices.Clone(work), func(v core.Vertex) bool { return plan.Phase(v) == 0 })
	slices.SortStableFunc(steps, func(a, b core.Vertex) int { return plan.Phase(a) - plan.Phase(b) })
	if len(steps) > 0 {
		page.startSection("Phases")
		page.table("Phase", "Spec", "Title", "Status", "Blocked by")
	}
	for _, v := range steps {
		page.row(strconv.Itoa(plan.Phase(v)), page.vertex(v), s.titleOf(v), statusOf(&s.Nodes[v]),
			some(plan.Blockers(v), maxInCell, page.vertex))
	}
	if len(s.Plan.Deadlocks) > 0 {
		page.startSection("Deadlocked")
		page.table("Spec", "Likely cause", "Fix")
	}
	for _, deadlock := range s.Plan.Deadlocks {
		page.row(page.vertex(deadlock.Vertex), escape(deadlock.Cause), escape(deadlock.Fix))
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
