package docsite

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// cyclesSummary claims nothing of code that the pages do not cover.
func (s *Site) cyclesSummary() string {
	const scope = " These pages do not cover the code, which may have cycles of its own."
	switch {
	case len(s.areas) > 0:
		return escape(s.Cycles.Summary)
	case len(s.Cycles.Cuts) == 0:
		return "No spec depends on itself, directly or through others." + scope
	default:
		return "Among the specs: " + escape(s.Cycles.Summary) + scope
	}
}

func (s *Site) writeCycles(page *pageWriter) {
	cycles := &s.Cycles
	page.start("Cycles")
	page.block(page.link(indexTitle, indexPage))
	page.block(s.cyclesSummary())
	if len(cycles.Cuts) == 0 {
		return
	}
	page.startSection("Cuts")
	page.block("Without these edges there would be no cycle. The best cut is first.")
	for _, cut := range cycles.Cuts {
		page.item(itemText(page.vertex(cut.From)+" → "+page.vertex(cut.To), "", escape(cut.Fix)))
	}
	page.startSection("Groups")
	page.block("Each member of a group needs every other, directly or not.")
	for i, members := range cycles.Groups {
		page.chain("Group "+strconv.Itoa(i+1)+": ", members, ", ")
		if i < sectionDiagrams {
			s.drawGroup(page, members)
		}
	}
	if len(cycles.Shortest) > 0 {
		page.startSection("Shortest cycles")
	}
	for _, members := range cycles.Shortest {
		page.chain("Length "+strconv.Itoa(len(members))+": ", append(slices.Clone(members), members[0]), " → ")
	}
}

// drawGroup draws a cyclic group, or of a large one what lies around its best cut.
func (s *Site) drawGroup(page *pageWriter, members []core.Vertex) {
	number, _ := s.cyclic.Of(members[0])
	cuts := map[[2]core.Vertex]bool{}
	var seeds []core.Vertex
	group := s.canvas(func(arc core.Arc) bool { return core.Stated(arc) && s.cyclic.Contain(arc) })
	for _, cut := range s.Cycles.Cuts {
		if other, _ := s.cyclic.Of(cut.From); other != number {
			continue
		}
		cuts[[2]core.Vertex{cut.From, cut.To}] = true
		if seeds == nil {
			seeds = []core.Vertex{cut.To}
			for _, arc := range s.Graph.Path(cut.To, cut.From, group.follow) {
				seeds = append(seeds, arc.To)
			}
			slices.Reverse(seeds[1:]) // so that the cut is drawn even if its cycle is too long
		}
	}
	group.adjust = func(arc core.Arc, edge *sdk.PictureEdge) { edge.Cut = cuts[[2]core.Vertex{arc.From, arc.To}] }
	picture := group.summary(members, seeds)
	caption := ""
	if picture != nil && len(picture.Nodes) < len(members) {
		caption = fmt.Sprintf("Around its best cut: %d of its %d members.", len(picture.Nodes), len(members))
	}
	page.draw(caption, picture)
}
