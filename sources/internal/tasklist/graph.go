package tasklist

import (
	"cmp"
	"context"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// finish settles how many nodes and edges the spec has.
func (s *Spec) finish() {
	if !s.Wants(sdk.ContentTasks) {
		s.Tasks = nil
	}
	if len(s.links) > 0 && !s.waitsBackwards() {
		s.dropLoops()
	}
	if !s.Wants(sdk.ContentBodies | sdk.ContentMentions) {
		return
	}
	s.bodies = make([][]sdk.Passage, len(s.Tasks))
	for i := range s.Tasks {
		task := &s.Tasks[i]
		work := specdir.Work{Reader: s.Fork(nil), Node: sdk.Node{ID: task.id}}
		work.AddText(sdk.Passage{File: task.File, Line: task.Line}, []byte(task.Text))
		s.bodies[i], s.Edges = work.Node.Body, append(s.Edges, work.Edges...)
	}
}

// assemble writes each node and edge once, in its final place. Nodes are large,
// and growing lists of them would cost more than reading the files.
func assemble(ctx context.Context, specs []Spec, reply *sdk.LoadReply) error {
	nodesAt, edgesAt := make([]int, len(specs)+1), make([]int, len(specs)+1)
	for i := range specs {
		spec := &specs[i]
		nodesAt[i+1], edgesAt[i+1] = nodesAt[i], edgesAt[i]
		if spec.Node.ID != "" {
			nodesAt[i+1] += 1 + len(spec.Tasks) + len(spec.stages)
			edgesAt[i+1] += len(spec.Tasks) + len(spec.stages) + len(spec.links) + len(spec.Edges)
		}
		reply.Diagnostics = append(reply.Diagnostics, spec.Diagnostics...)
	}
	reply.Nodes, reply.Edges = make([]sdk.Node, nodesAt[len(specs)]), make([]sdk.Edge, edgesAt[len(specs)])
	return parallel.Each(ctx, len(specs), func(_ *struct{}, i int) {
		if nodes := reply.Nodes[nodesAt[i]:nodesAt[i+1]]; len(nodes) > 0 {
			specs[i].writeNodes(nodes)
			specs[i].writeEdges(nodes, reply.Edges[edgesAt[i]:edgesAt[i+1]])
		}
	})
}

func (s *Spec) writeNodes(nodes []sdk.Node) {
	nodes[0] = s.Node
	sections := make([]sdk.Attribute, len(s.Headings))
	for i, heading := range s.Headings {
		sections[i] = sdk.Attribute{Name: "section", Value: heading.Text}
	}
	for i := range s.Tasks {
		task, node := &s.Tasks[i], &nodes[1+i]
		node.ID, node.Kind, node.Title, node.Area = task.id, sdk.KindTask, cmp.Or(specdir.Shorten(task.Title), task.Number), s.Node.Area
		node.File, node.Line, node.Tags, node.Optional = task.File, task.Line, task.Tags, task.Optional
		node.Status, node.State = task.state()
		if at := task.Heading; at >= 0 && s.Headings[at].Level > 1 {
			node.Attributes = sections[at : at+1 : at+1]
		}
		if task.Optional {
			node.Tags = append(node.Tags, "optional")
		}
		if s.bodies != nil {
			node.Body = s.bodies[i]
		}
		if task.Parent >= 0 && s.Wants(sdk.ContentProgress) && (task.Done() || !task.Optional) {
			progress := &nodes[1+task.Parent].Progress
			progress.Total++
			if task.Done() {
				progress.Done++
			}
		}
	}
	for i, stage := range s.stages {
		node := &nodes[1+len(s.Tasks)+i]
		node.ID, node.Kind, node.Title, node.Area = stage.id, sdk.KindStage, stage.title, s.Node.Area
		node.File, node.Line, node.Status, node.State = stage.file, stage.line, "open", sdk.StateOpen
		if stage.done {
			node.Status, node.State = "done", sdk.StateDone
		}
	}
}

func (s *Spec) writeEdges(nodes []sdk.Node, edges []sdk.Edge) {
	vertices := nodes[1:]
	for i := range vertices {
		node, edge := &vertices[i], &edges[i]
		edge.From, edge.To, edge.Kind, edge.Role = node.ID, s.Node.ID, sdk.ChildOf, sdk.RoleHierarchy
		edge.File, edge.Line = node.File, node.Line
		if i < len(s.Tasks) {
			edge.To, edge.Marks = nodes[1+s.Tasks[i].Parent].ID, sdk.MarkInheritsBlockers
		}
	}
	edges = edges[len(vertices):]
	for i, link := range s.links {
		from, edge := &vertices[link.from], &edges[i]
		edge.From, edge.To, edge.Kind, edge.File, edge.Line = from.ID, vertices[link.to].ID, sdk.Follows, from.File, int(link.line)
		if link.kind == stated {
			edge.Kind = sdk.DependsOn
		}
	}
	copy(edges[len(s.links):], s.Edges)
}
