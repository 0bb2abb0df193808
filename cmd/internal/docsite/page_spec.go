package docsite

import (
	"cmp"
	"fmt"
	"path"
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
	page.block(page.link(indexTitle, indexPage))
	details := detailsOf(node)
	if details.Summary != "" {
		page.block(escape(details.Summary))
	}
	s.writeFacts(page, node)
	s.writeOpenParts(page, node)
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
		}
		for _, other := range others {
			page.item(page.work(other))
		}
	}
	if len(details.Files) > 0 {
		page.startSection("Files")
	}
	for _, file := range details.Files {
		page.item(itemText(escape(file.ID), "", escape(brief(file.Remark))))
	}
	if len(details.Commits) > 0 {
		page.startSection("Commits")
	}
	for _, commit := range details.Commits {
		page.item(itemText(escape(commit.ID), escape(brief(commit.Title)), escape(commit.Remark)))
	}
}

func (s *Site) writeFacts(page *pageWriter, node *sdk.PictureNode) {
	details := detailsOf(node)
	page.item("Status: " + statusOf(node))
	if details.Progress.Total > 0 {
		page.item("Progress: " + progressOf(node))
	}
	if len(details.Blockers) > 0 {
		page.item("Blocked by: " + some(details.Blockers, maxInLine, page.named))
	}
	for _, fact := range [...][2]string{
		{"Priority", node.Priority}, {"Assignees", strings.Join(details.Assignees, ", ")}, {"Area", node.Area},
		{"Tags", strings.Join(node.Tags, ", ")},
	} {
		if value := escape(fact[1]); value != "" {
			page.item(fact[0] + ": " + value)
		}
	}
	if file := textFile(node); file != "" {
		page.item("Full text: " + page.file(node.Project, file, file))
	}
}

// textFile is the file that holds a spec's text. Some formats keep the spec's record in another.
func textFile(node *sdk.PictureNode) string {
	for _, passage := range detailsOf(node).Text {
		if !passage.Embedded && passage.File != "" && !path.IsAbs(passage.File) {
			return passage.File
		}
	}
	return node.File
}

// writeOpenParts lists the unfinished tasks, with those that can start first.
func (s *Site) writeOpenParts(page *pageWriter, node *sdk.PictureNode) {
	var ready, others []sdk.Part
	for _, part := range detailsOf(node).Parts {
		if part.Readiness == sdk.Ready {
			ready = append(ready, part)
		} else if !part.State.Finished() {
			others = append(others, part)
		}
	}
	if len(ready)+len(others) > 0 {
		page.startSection("Open tasks")
	}
	for _, part := range slices.Concat(ready, others) {
		name := "**" + escape(brief(strings.TrimPrefix(part.ID, node.ID+"/"))) + "**"
		if v, isSpec := s.Graph.ByID(part.ID); isSpec {
			name = page.vertex(v)
		}
		facts := string(part.Readiness)
		if part.State == sdk.StateActive {
			facts = "in progress, " + facts
		}
		if part.Optional {
			facts += ", optional"
		}
		page.item(itemText(name, titleOf(part.ID, part.Title), facts))
	}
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
		caption = fmt.Sprintf("%d of its %d neighbours. The lists below have them all.", drawn, len(all))
	}
	page.startSection("Neighbourhood")
	page.draw(caption, picture)
}
