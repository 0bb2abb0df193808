package docsite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// relation is a section of a spec's page.
type relation struct {
	title             string
	role              sdk.Role
	outgoing, ingoing bool
}

func (s *Site) writeSpec(page *sheet, spec int) {
	node := &s.Graph.Nodes[spec]
	if title := clean(node.Title); title == "" || title == node.ID {
		page.start(node.ID)
	} else {
		page.start(node.ID + ": " + title)
	}
	page.block(page.link("Dependencies", indexPage))
	page.block(factsOf(page, node))
	if len(s.edges.out.of(spec))+len(s.edges.in.of(spec)) == 0 {
		page.block("It has no relations.")
		return
	}
	page.startSection("Neighbourhood")
	page.draw(s.neighbourhood(spec), false)
	for _, section := range [...]relation{
		{"Depends on", sdk.RoleDependency, true, false},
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
			page.row(page.node(other), s.titleOf(other), statusOf(&s.Graph.Nodes[other]))
		}
	}
}

func factsOf(page *sheet, node *sdk.PictureNode) string {
	facts := []string{"- Status: " + statusOf(node)}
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

func (s *Site) relatives(spec int, section relation) []int {
	var others []int
	gather := func(edges []int32) {
		for _, index := range edges {
			if edge := &s.Graph.Edges[index]; edge.Role == section.role {
				others = append(others, edge.From+edge.To-spec)
			}
		}
	}
	if section.outgoing {
		gather(s.edges.out.of(spec))
	}
	if section.ingoing {
		gather(s.edges.in.of(spec))
	}
	return sortedSet(others)
}

// neighbourhood draws a spec's own edges and, if it has few neighbours, the
// dependencies among those.
func (s *Site) neighbourhood(spec int) *sdk.Picture {
	const fewNeighbours = 5 // More would stretch the diagram until its text is too small.
	edges := slices.Concat(s.edges.out.of(spec), s.edges.in.of(spec))
	near := []int{spec}
	for _, index := range edges {
		near = append(near, s.Graph.Edges[index].From+s.Graph.Edges[index].To-spec)
	}
	if near = sortedSet(near); len(near) <= fewNeighbours+1 {
		for _, from := range near {
			for _, to := range near {
				edges = s.appendDependencies(edges, from, to)
			}
		}
	}
	picture := excerpt(&s.Graph, nil, sortedSet(edges))
	picture.Nodes[placeIn(near, spec)].Focus = true
	return picture
}

// appendDependencies searches, as a neighbour may have any number of edges.
func (s *Site) appendDependencies(edges []int32, from, to int) []int32 {
	out := s.edges.out.of(from)
	at, _ := slices.BinarySearchFunc(out, to, func(edge int32, to int) int { return cmp.Compare(s.Graph.Edges[edge].To, to) })
	for ; at < len(out) && s.Graph.Edges[out[at]].To == to; at++ {
		if s.Graph.Edges[out[at]].Role == sdk.RoleDependency {
			edges = append(edges, out[at])
		}
	}
	return edges
}
