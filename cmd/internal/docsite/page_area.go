package docsite

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// area is a part of one project's code.
type area struct {
	name, page   string
	index, files int
	members      []core.Vertex
	// needs and neededBy count the edges to and from other areas.
	needs, neededBy map[*area]int
}

func isCode(node *sdk.PictureNode) bool {
	return !node.Kind.IsWork() && node.Kind != sdk.KindStage && node.Kind != sdk.KindMissing && node.Kind != sdk.KindExternal
}

// areaEdge is all the dependencies of one area on another.
type areaEdge struct {
	from, to *area
	// against marks an edge that runs against the dominant direction.
	against bool
}

func areaName(node *sdk.Node) string {
	name, _, _ := strings.Cut(node.Area, "/")
	if name == "" || name == "." {
		return "(top level)"
	}
	return name
}

func (s *Site) gatherAreas(names pageNames) {
	byName := map[string]*area{}
	s.areaOf = make([]*area, len(s.Nodes))
	for i := range s.Graph.Len() {
		node := &s.Nodes[i]
		if !isCode(node) {
			continue
		}
		name := areaName(s.Graph.Node(i))
		if s.Qualified {
			name = node.Project + ":" + name
		}
		if byName[name] == nil {
			byName[name] = &area{name: name, needs: map[*area]int{}, neededBy: map[*area]int{}}
		}
		s.areaOf[i] = byName[name]
		byName[name].members = append(byName[name].members, i)
	}
	s.areas = slices.SortedFunc(maps.Values(byName), func(a, b *area) int { return cmp.Compare(a.name, b.name) })
	for i, one := range s.areas {
		one.index = i
		one.files = s.size(one)
		one.page = names.claim(areaStem, one.name)
	}
}

// linkAreas folds the code as render does, so that both mark the same edges.
func (s *Site) linkAreas(ctx context.Context) {
	folded := s.Graph.FoldCode(core.Dependencies, func(v core.Vertex) string { return areaName(s.Graph.Node(v)) })
	isAgainst := folded.Against(ctx)
	for _, arc := range folded.Arcs() {
		from := s.areaOf[folded.Members(arc.From)[0]]
		to := s.areaOf[folded.Members(arc.To)[0]]
		if from.needs[to] == 0 {
			s.areaEdges = append(s.areaEdges, areaEdge{from: from, to: to, against: isAgainst(arc)})
		}
		from.needs[to] += len(folded.Merged(arc))
		to.neededBy[from] = from.needs[to]
	}
}

func inOrder(areas map[*area]int) []*area {
	return slices.SortedFunc(maps.Keys(areas), func(a, b *area) int { return cmp.Compare(a.index, b.index) })
}

// size counts an area's files, each of which may hold many nodes.
func (s *Site) size(one *area) int {
	files := make([]string, 0, len(one.members))
	for _, member := range one.members {
		if node := &s.Nodes[member]; node.File != "" && node.Kind != sdk.KindFolder {
			files = append(files, node.File)
		}
	}
	return len(sortedSet(files))
}

func (w *pageWriter) area(one *area) string { return w.link(escape(brief(one.name)), one.page) }

func (s *Site) writeAreaList(page *pageWriter) {
	page.startSection("Code areas")
	s.drawAreas(page)
	for _, one := range s.areas {
		facts := report.Count(one.files, "file")
		if len(one.needs) > 0 {
			facts += "; depends on " + some(inOrder(one.needs), maxInLine, page.area)
		}
		page.item(itemText(page.area(one), "", facts))
	}
}

// drawAreas draws as many of the heaviest edges between areas as are readable.
func (s *Site) drawAreas(page *pageWriter) {
	edges := slices.SortedStableFunc(slices.Values(s.areaEdges), func(a, b areaEdge) int { return b.from.needs[b.to] - a.from.needs[a.to] })
	for drawn := min(len(edges), maxEdges); drawn > 0; drawn-- {
		picture := areaPicture(edges[:drawn])
		if picture.Direction = direction(picture); picture.Direction == "" {
			continue
		}
		caption := ""
		if drawn < len(edges) {
			caption = fmt.Sprintf("The %d heaviest of %d edges between areas. The list has them all. ", drawn, len(edges))
		}
		if slices.ContainsFunc(picture.Edges, func(edge sdk.PictureEdge) bool { return edge.Cut }) {
			caption += "The red edges run against the dominant direction. Without them the areas would form no cycle."
		}
		page.draw(strings.TrimSpace(caption), picture)
		return
	}
}

func areaPicture(edges []areaEdge) *sdk.Picture {
	picture := &sdk.Picture{}
	places := map[*area]int{}
	place := func(one *area) int {
		if _, drawn := places[one]; !drawn {
			places[one] = len(picture.Nodes)
			node := sdk.PictureNode{ID: shortWords(one.name), Kind: sdk.KindFolder, Title: report.Count(one.files, "file")}
			picture.Nodes = append(picture.Nodes, node)
		}
		return places[one]
	}
	for _, edge := range edges {
		picture.Edges = append(picture.Edges, sdk.PictureEdge{
			From: place(edge.from), To: place(edge.to), Kind: sdk.Imports, Count: edge.from.needs[edge.to], Cut: edge.against,
		})
	}
	return picture
}

func (s *Site) writeArea(page *pageWriter, one *area) {
	page.start(one.name)
	page.block(page.link(indexTitle, indexPage))
	page.block("A code area of " + report.Count(one.files, "file") + ".")
	for _, section := range [...]struct {
		title string
		areas map[*area]int
	}{{"Depends on", one.needs}, {"Required by", one.neededBy}} {
		if len(section.areas) > 0 {
			page.startSection(section.title)
		}
		for _, other := range inOrder(section.areas) {
			page.item(itemText(page.area(other), "", report.Count(section.areas[other], "edge")))
		}
	}
	inner := s.canvas(func(arc core.Arc) bool {
		return s.areaOf[arc.From] == one && s.areaOf[arc.To] == one && core.Dependencies(arc)
	})
	linked := slices.DeleteFunc(slices.Clone(one.members), func(v core.Vertex) bool { return len(inner.neighbours(v)) == 0 })
	if len(linked) > 0 {
		page.startSection("Within the area")
		picture := inner.summary(linked, nil)
		caption := ""
		if picture != nil && len(picture.Nodes) < len(linked) {
			caption = fmt.Sprintf("Around the most connected: %d of the %d with an edge here. The list has them all.", len(picture.Nodes),
				len(linked))
		}
		page.draw(caption, picture)
	}
	page.startSection("Contents")
	for _, member := range one.members {
		node := &s.Nodes[member]
		needs := ""
		if needed := s.relatives(member, dependsOn); len(needed) > 0 { // A file has no page of its own, so all are named.
			needs = "depends on " + some(needed, len(needed), page.vertex)
		}
		page.item(itemText(page.file(node.Project, node.File, node.ID), "", needs))
	}
}
