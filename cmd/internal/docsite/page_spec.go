package docsite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// relation is a section of a spec's page.
type relation struct {
	title             string
	role              sdk.Role
	outgoing, ingoing bool
}

var dependsOn = relation{"Depends on", sdk.RoleDependency, true, false}

func (s *Site) writeSpec(page *pageWriter, spec core.Vertex) {
	node := &s.Nodes[spec]
	if title := clean(node.Title); title == "" || title == node.ID {
		page.start(node.ID)
	} else {
		page.start(node.ID + ": " + title)
	}
	page.block(page.link("Dependencies", indexPage))
	page.block(s.factsOf(page, spec))
	if !slices.ContainsFunc(s.Graph.Out(spec), s.isListed) && !slices.ContainsFunc(s.Graph.In(spec), s.isListed) {
		page.block("It has no relations.")
		return
	}
	s.drawNeighbourhood(page, spec)
	for _, section := range [...]relation{
		dependsOn,
		{"Required by", sdk.RoleDependency, false, true},
		{"Parent", sdk.RoleHierarchy, true, false},
		{"Children", sdk.RoleHierarchy, false, true},
		{"Related", sdk.RoleAssociation, true, true},
	} {
		others := s.relatives(spec, section)
		if len(others) > 0 {
			page.startSection(section.title)
			page.table("Spec", "Title", "Status")
		}
		for _, other := range others {
			page.row(page.vertex(other), s.titleOf(other), statusOf(&s.Nodes[other]))
		}
	}
}

func (s *Site) factsOf(page *pageWriter, spec core.Vertex) string {
	node := &s.Nodes[spec]
	facts := []string{"- Status: " + statusOf(node)}
	if blockers := s.Graph.Plan().Blockers(spec); node.Readiness != "" && len(blockers) > 0 {
		facts = append(facts, "- Blocked by: "+some(blockers, maxInCell, page.vertex))
	}
	for _, fact := range [...][2]string{{"Priority", node.Priority}, {"Area", node.Area}, {"Tags", strings.Join(node.Tags, ", ")}} {
		if value := escape(fact[1]); value != "" {
			facts = append(facts, "- "+fact[0]+": "+value)
		}
	}
	if node.File != "" {
		facts = append(facts, "- File: "+page.file(node, node.File))
	}
	return strings.Join(facts, "\n")
}

// isListed leaves out the edges to other people's packages.
func (s *Site) isListed(arc core.Arc) bool {
	return isShownEdge(arc) && s.Nodes[arc.To].Kind != sdk.KindExternal
}

func (s *Site) relatives(v core.Vertex, section relation) (others []core.Vertex) {
	gather := func(arcs []core.Arc) {
		for _, arc := range arcs {
			if arc.Edge.Role == section.role && s.isListed(arc) {
				others = append(others, arc.Other(v))
			}
		}
	}
	if section.outgoing {
		gather(s.Graph.Out(v))
	}
	if section.ingoing {
		gather(s.Graph.In(v))
	}
	return sortedSet(others)
}

// drawNeighbourhood draws a spec's own edges and, if it has few neighbours, the
// dependencies among those. Of many neighbours, the unfinished come first.
func (s *Site) drawNeighbourhood(page *pageWriter, spec core.Vertex) {
	const few = 5
	const most = 12
	isOwn := func(arc core.Arc) bool { return s.isListed(arc) && (arc.From == spec || arc.To == spec) }
	own := s.canvas(isOwn)
	own.node = func(v core.Vertex) sdk.PictureNode {
		node := s.box(v)
		node.Focus = v == spec
		return node
	}
	all := own.neighbours(spec)
	if len(all) == 0 {
		return
	}
	var picture *sdk.Picture
	if len(all) <= few {
		wider := own
		wider.follow = func(arc core.Arc) bool { return isOwn(arc) || core.Dependencies(arc) }
		picture = wider.fitting(append(all, spec))
	}
	slices.SortStableFunc(all, func(a, b core.Vertex) int {
		return cmp.Compare(s.Nodes[b].Readiness, s.Nodes[a].Readiness) // Finished work has none.
	})
	for drawn := min(len(all), most); picture == nil && drawn > 0; drawn-- {
		picture = own.fitting(append(all[:drawn:drawn], spec))
	}
	if picture == nil {
		return
	}
	caption := ""
	if drawn := len(picture.Nodes) - 1; drawn < len(all) {
		caption = fmt.Sprintf("%d of its %d neighbours. The tables below have them all.", drawn, len(all))
	}
	page.startSection("Neighbourhood")
	page.draw(caption, picture)
}
