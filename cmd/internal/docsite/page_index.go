package docsite

import (
	"cmp"
	"strconv"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// mostInCell bounds a list in a table's cell. The spec's own page has it all.
const mostInCell = 20

func (s *Site) writeIndex(page *sheet) {
	page.start("Dependencies")
	contents := count(len(s.specs), "spec")
	if len(s.areas) > 0 && len(s.specs) > 0 {
		contents += " and " + count(len(s.areas), "code area")
	} else if len(s.areas) > 0 {
		contents = count(len(s.areas), "code area")
	}
	page.block(contents + ". An arrow points from the dependent to what it needs.")
	page.block(page.link("Cycles", cyclesPage) + ": " + escape(s.Cycles.Summary))
	if len(s.specs) > smallNodes { // A long overview would bury the plan.
		s.writePlan(page)
		s.writeOverview(page)
	} else if len(s.specs) > 0 {
		s.writeOverview(page)
		s.writePlan(page)
	}
	if len(s.areas) > 0 {
		s.writeAreaList(page)
	}
	if len(s.specs) > 0 {
		page.startSection("Specs")
		page.table("Spec", "Title", "Status")
		for _, spec := range s.specs {
			page.row(page.node(spec), s.titleOf(spec), statusOf(&s.Graph.Nodes[spec]))
		}
	}
}

func (s *Site) writeOverview(page *sheet) {
	page.startSection("Overview")
	var shown []int
	var edges []int32
	for _, spec := range s.specs {
		if s.Graph.Nodes[spec].State == sdk.StateArchived {
			continue
		}
		shown = append(shown, spec)
		for _, edge := range s.edges.out.of(spec) {
			if s.Graph.Nodes[s.Graph.Edges[edge].To].State != sdk.StateArchived {
				edges = append(edges, edge)
			}
		}
	}
	if archived := len(s.specs) - len(shown); archived > 0 {
		page.block("Not drawn here: " + count(archived, "archived spec") + ". Each has its page.")
	}
	page.draw(excerpt(&s.Graph, shown, edges), true)
}

func (s *Site) writePlan(page *sheet) {
	plan := &s.Plan
	page.startSection("Plan")
	page.block(escape(plan.Summary))
	if len(plan.Picture.Edges) > 0 {
		page.draw(untitled(plan.Picture), true)
	}
	if len(plan.CriticalPath) > 1 {
		page.startSection("Critical path")
		page.chain("First to last: ", plan.CriticalPath, " → ")
	}
	if len(plan.Steps) > 0 {
		page.startSection("Phases")
		page.table("Phase", "Spec", "Title", "Status", "Blocked by")
	}
	for _, step := range plan.Steps {
		blockers := some(step.Blockers, mostInCell, page.vertex)
		if hold := "on hold: " + escape(brief(step.Hold)); step.Hold != "" && blockers != "" {
			blockers += "; " + hold
		} else if step.Hold != "" {
			blockers = hold
		}
		page.row(strconv.Itoa(step.Phase), page.vertex(step.Vertex), s.titleOf(int(step.Vertex)), statusOf(&s.Graph.Nodes[step.Vertex]), blockers)
	}
	if len(plan.Deadlocks) > 0 {
		page.startSection("Deadlocked")
		page.table("Spec", "Likely cause", "Fix")
	}
	for _, deadlock := range plan.Deadlocks {
		page.row(page.vertex(deadlock.Vertex), escape(deadlock.Cause), escape(deadlock.Fix))
	}
}

func (s *Site) writeCycles(page *sheet) {
	cycles := &s.Cycles
	page.start("Cycles")
	page.block(page.link("Dependencies", indexPage))
	page.block(escape(cycles.Summary))
	if len(s.areas) == 0 {
		page.block("These pages cover specs, and no code.")
	}
	if len(cycles.Cuts) == 0 {
		return
	}
	page.startSection("Cuts")
	page.block("Without these edges there would be no cycle. The best cut is first.")
	page.table("From", "To", "Fix")
	for _, cut := range cycles.Cuts {
		page.row(page.vertex(cut.From), page.vertex(cut.To), escape(cut.Fix))
	}
	page.startSection("Diagrams")
	page.draw(untitled(cycles.Picture), true)
	page.startSection("Groups")
	page.block("Each member of a group needs every other, directly or not.")
	for i, members := range cycles.Groups {
		page.chain("Group "+strconv.Itoa(i+1)+": ", members, ", ")
	}
	if len(cycles.Shortest) > 0 {
		page.startSection("Shortest cycles")
	}
	for _, members := range cycles.Shortest {
		page.chain("Length "+strconv.Itoa(len(members))+": ", append(append([]core.Vertex{}, members...), members[0]), " → ")
	}
}

// untitled leaves the words around a picture to the page.
func untitled(picture sdk.Picture) *sdk.Picture {
	picture.Title, picture.Notes = "", nil
	return &picture
}

func (s *Site) titleOf(node int) string { return escape(brief(s.Graph.Nodes[node].Title)) }

func statusOf(node *sdk.PictureNode) string {
	if node.Kind == sdk.KindMissing {
		return "**missing**"
	}
	status := escape(brief(cmp.Or(node.Status, string(node.State), string(node.Kind))))
	if node.Readiness != "" && status != string(node.Readiness) {
		status += " (" + string(node.Readiness) + ")"
	}
	return status
}
