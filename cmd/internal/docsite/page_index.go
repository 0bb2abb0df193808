package docsite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

const indexTitle = "Overview"

// maxInLine bounds the names in one line. The spec's own page has them all.
const maxInLine = 20

func (s *Site) writeIndex(page *pageWriter) {
	page.start(indexTitle)
	if len(s.specs) > 0 {
		s.writeStatus(page)
		s.writePlan(page)
		s.writeGraph(page)
	}
	if len(s.areas) > 0 {
		s.writeAreaList(page)
	}
	page.startSection("Cycles")
	page.block(s.cyclesSummary() + " " + page.link("Details", cyclesPage) + ".")
	s.writeSpecList(page, "Unfinished specs", false)
	s.writeSpecList(page, "Finished specs", true)
}

func (s *Site) writeSpecList(page *pageWriter, title string, finished bool) {
	specs := slices.DeleteFunc(slices.Clone(s.specs), func(v core.Vertex) bool { return s.Nodes[v].State.Finished() != finished })
	if len(specs) > 0 {
		page.startSection(title)
	}
	for _, spec := range specs {
		page.item(page.work(spec))
	}
}

// writeGraph draws the specs that have a dependency or a parent. Mere links would tangle it, and each spec's page has its own.
func (s *Site) writeGraph(page *pageWriter) {
	isShown := func(v core.Vertex) bool {
		return s.Nodes[v].Kind == sdk.KindMissing || s.Nodes[v].Kind == sdk.KindSpec && s.Nodes[v].State != sdk.StateArchived
	}
	specs := s.canvas(func(arc core.Arc) bool {
		return arc.From != arc.To && isShown(arc.From) && isShown(arc.To) && isShownEdge(arc) && arc.Edge.Role != sdk.RoleAssociation
	})
	var shown []core.Vertex
	for v := range s.Graph.Len() {
		if isShown(v) && len(specs.neighbours(v)) > 0 {
			shown = append(shown, v)
		}
	}
	if len(shown) == 0 {
		return
	}
	page.startSection("How the specs fit together")
	page.block("An arrow points from the dependent to what it needs. Specs that are archived or have no arrow are not drawn. " + legend)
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
			caption = fmt.Sprintf("%d of %d connected specs, around the most connected. Each spec's page has its own.",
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

func statusOf(node *sdk.PictureNode) string {
	if node.Kind == sdk.KindMissing {
		return "**missing**"
	}
	status := escape(brief(cmp.Or(node.Status, string(node.State), string(node.Kind))))
	if node.Hold != "" {
		return status + " (on hold: " + escape(brief(node.Hold)) + ")"
	}
	actions := map[string]string{
		"close": "to close", "verify": "looks built", "taken": "on a branch", "stalled": "stalled", "aside": "set aside",
	}
	if standing := cmp.Or(actions[detailsOf(node).Action], string(node.Readiness)); standing != "" && standing != status {
		status += " (" + standing + ")"
	}
	return status
}
