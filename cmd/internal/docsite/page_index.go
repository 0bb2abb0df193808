package docsite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// maxInCell bounds a list in a table's cell. The spec's own page has it all.
const maxInCell = 20

func (s *Site) writeIndex(page *pageWriter) {
	page.start("Dependencies")
	contents := report.Count(len(s.specs), "spec")
	if len(s.areas) > 0 && len(s.specs) > 0 {
		contents += " and " + report.Count(len(s.areas), "code area")
	} else if len(s.areas) > 0 {
		contents = report.Count(len(s.areas), "code area")
	}
	page.block(contents + ". An arrow points from the dependent to what it needs.")
	page.block(page.link("Cycles", cyclesPage) + ": " + escape(s.Cycles.Summary))
	if len(s.specs) > 0 {
		s.writeStatus(page)
		s.writePlan(page)
		s.writeOverview(page)
	}
	if len(s.areas) > 0 {
		s.writeAreaList(page)
	}
	if len(s.specs) > 0 {
		page.startSection("Specs")
		page.table("Spec", "Title", "Status", "Depends on")
	}
	for _, spec := range s.specs {
		page.row(page.vertex(spec), s.titleOf(spec), statusOf(&s.Nodes[spec]), some(s.relatives(spec, dependsOn), maxInCell, page.vertex))
	}
}

func (s *Site) writeOverview(page *pageWriter) {
	page.startSection("Overview")
	isShown := func(v core.Vertex) bool {
		return s.Nodes[v].Kind == sdk.KindMissing || s.Nodes[v].Kind == sdk.KindSpec && s.Nodes[v].State != sdk.StateArchived
	}
	specs := s.canvas(func(arc core.Arc) bool {
		return arc.From != arc.To && isShown(arc.From) && isShown(arc.To) && isShownEdge(arc)
	})
	var shown, loose []core.Vertex
	archived := 0
	for v := range s.Graph.Len() {
		switch isSpec := s.Nodes[v].Kind == sdk.KindSpec; {
		case isShown(v) && len(specs.neighbours(v)) > 0:
			shown = append(shown, v)
		case isShown(v) && isSpec:
			loose = append(loose, v)
		case isSpec:
			archived++
		}
	}
	if archived > 0 {
		page.block("Not drawn here: " + report.Count(archived, "archived spec") + ". Each has its page.")
	}
	const fewLoose = 4
	if len(shown)+len(loose) > 0 && (len(shown) > 0 || len(loose) <= fewLoose) {
		page.block(legend)
	}
	if whole := specs.fitting(slices.Concat(shown, loose)); whole != nil && len(loose) <= fewLoose {
		page.draw("", whole)
		return
	}
	if len(loose) > 0 {
		page.block("Not drawn here: " + report.Count(len(loose), "spec") + " with no arrow.")
	}
	components := s.Graph.Subgraph(shown, specs.follow).Components()
	for _, members := range components {
		for i, member := range members {
			members[i] = shown[member]
		}
	}
	s.drawComponents(page, specs, components)
}

// drawComponents summarises each large set of connected specs, and packs the small ones together.
func (s *Site) drawComponents(page *pageWriter, specs canvas, components [][]core.Vertex) {
	const maxPacked = 12
	for drawn := 0; len(components) > 0 && drawn < sectionDiagrams; drawn++ {
		members := components[0]
		picture := specs.summary(members, nil)
		caption := ""
		components = components[1:]
		if picture != nil && len(picture.Nodes) < len(members) {
			caption = fmt.Sprintf("%d of %d specs that hang together, around the most connected. The table of specs has the rest.",
				len(picture.Nodes), len(members))
		}
		for len(components) > 0 && caption == "" && len(members)+len(components[0]) <= maxPacked {
			members = slices.Concat(members, components[0])
			packed := specs.fitting(members)
			if packed == nil || packed.Direction != sdk.LeftToRight {
				break
			}
			picture = packed
			components = components[1:]
		}
		page.draw(caption, picture)
	}
	if len(components) > 0 {
		page.block("Not drawn here: " + report.Count(len(components), "smaller set") + " of connected specs. Each spec's page has its diagram.")
	}
}

// isShownEdge leaves out the edges that must be asked for.
func isShownEdge(arc core.Arc) bool { return !arc.Edge.Marks.Any(sdk.MarkOnRequest) }

func (s *Site) titleOf(v core.Vertex) string { return escape(brief(s.Nodes[v].Title)) }

func statusOf(node *sdk.PictureNode) string {
	if node.Kind == sdk.KindMissing {
		return "**missing**"
	}
	status := escape(brief(cmp.Or(node.Status, string(node.State), string(node.Kind))))
	if node.Hold != "" {
		return status + " (on hold: " + escape(brief(node.Hold)) + ")"
	}
	if node.Readiness != "" && status != string(node.Readiness) {
		status += " (" + string(node.Readiness) + ")"
	}
	return status
}
