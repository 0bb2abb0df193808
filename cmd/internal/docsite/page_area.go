package docsite

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/spectool/spectool/sdk"
)

// area is a part of one project's code.
type area struct {
	name, page string
	index      int
	members    []int
	// needs and neededBy count the edges to and from other areas.
	needs, neededBy map[*area]int
}

func isCode(node *sdk.PictureNode) bool {
	return !node.Kind.IsWork() && node.Kind != sdk.KindMissing && node.Kind != sdk.KindExternal
}

func (s *Site) gatherAreas(names pageNames) {
	byName := map[string]*area{}
	s.areaOf = make([]*area, len(s.Graph.Nodes))
	for i := range s.Graph.Nodes {
		node := &s.Graph.Nodes[i]
		if !isCode(node) {
			continue
		}
		name := topArea(node)
		if name == "" || name == "." {
			name = "(top level)"
		}
		if s.Qualified {
			name = node.Project + ":" + name
		}
		if byName[name] == nil {
			byName[name] = &area{name: name, needs: map[*area]int{}, neededBy: map[*area]int{}}
		}
		s.areaOf[i], byName[name].members = byName[name], append(byName[name].members, i)
	}
	s.areas = slices.SortedFunc(maps.Values(byName), func(a, b *area) int { return cmp.Compare(a.name, b.name) })
	for i, one := range s.areas {
		one.index, one.page = i, names.claim(areaStem, one.name)
	}
	for _, edge := range s.Graph.Edges {
		if from, to := s.areaOf[edge.From], s.areaOf[edge.To]; from != nil && to != nil && from != to && edge.Role == sdk.RoleDependency {
			from.needs[to]++
			to.neededBy[from]++
		}
	}
}

func inOrder(areas map[*area]int) []*area {
	return slices.SortedFunc(maps.Keys(areas), func(a, b *area) int { return cmp.Compare(a.index, b.index) })
}

// size counts an area's files, each of which may hold many nodes.
func (s *Site) size(one *area) int {
	files := make([]string, 0, len(one.members))
	for _, member := range one.members {
		if node := &s.Graph.Nodes[member]; node.File != "" && node.Kind != sdk.KindFolder {
			files = append(files, node.File)
		}
	}
	return len(sortedSet(files))
}

func (s *sheet) area(one *area) string { return s.link(escape(brief(one.name)), one.page) }

func (s *Site) writeAreaList(page *sheet) {
	page.startSection("Code areas")
	picture, sizes := &sdk.Picture{}, make([]int, len(s.areas))
	for i, one := range s.areas {
		sizes[i] = s.size(one)
		picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: one.name, Kind: sdk.KindFolder, Title: count(sizes[i], "file")})
		for _, needed := range inOrder(one.needs) {
			picture.Edges = append(picture.Edges, sdk.PictureEdge{From: i, To: needed.index, Kind: sdk.Imports, Count: one.needs[needed]})
		}
	}
	page.draw(picture, false)
	page.table("Area", "Files", "Depends on")
	for i, one := range s.areas {
		page.row(page.area(one), strconv.Itoa(sizes[i]), some(inOrder(one.needs), mostInCell, page.area))
	}
}

func (s *Site) writeArea(page *sheet, one *area) {
	page.start(one.name)
	page.block(page.link("Dependencies", indexPage))
	page.block("A code area of " + count(s.size(one), "file") + ".")
	for _, section := range [...]struct {
		title string
		areas map[*area]int
	}{{"Depends on", one.needs}, {"Required by", one.neededBy}} {
		if len(section.areas) > 0 {
			page.startSection(section.title)
			page.table("Area", "Edges")
		}
		for _, other := range inOrder(section.areas) {
			page.row(page.area(other), strconv.Itoa(section.areas[other]))
		}
	}
	var inner []int32
	for _, member := range one.members {
		for _, index := range s.edges.out.of(member) {
			if edge := &s.Graph.Edges[index]; s.areaOf[edge.To] == one && edge.Role == sdk.RoleDependency {
				inner = append(inner, index)
			}
		}
	}
	if len(inner) > 0 {
		page.startSection("Within the area")
		picture := excerpt(&s.Graph, one.members, inner)
		for i := range picture.Nodes {
			picture.Nodes[i].Title, picture.Nodes[i].Area = "", ""
		}
		page.draw(picture, true)
	}
	page.startSection("Contents")
	page.table("Name", "Depends on")
	for _, member := range one.members {
		node := &s.Graph.Nodes[member]
		needed := s.relatives(member, relation{role: sdk.RoleDependency, outgoing: true})
		// A file has no page of its own, so a long list takes further rows.
		for start := 0; start == 0 || start < len(needed); start += mostInCell {
			page.row(page.file(node, node.ID), some(needed[start:min(start+mostInCell, len(needed))], mostInCell, page.node))
		}
	}
}
