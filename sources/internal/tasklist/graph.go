package tasklist

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// finish drops the implied links that would close a cycle, and reads the text of each task.
func (s *Spec) finish() {
	if !s.Wants(sdk.ContentTasks) {
		s.Tasks = nil
	}
	if len(s.links) > 0 && s.mayHaveCycle() {
		s.dropLoops()
	}
	if !s.Wants(sdk.ContentBodies | sdk.ContentMentions) {
		return
	}
	for i := range s.Tasks {
		task := &s.Tasks[i]
		work := specdir.Work{Reader: s.Fork(nil), Node: sdk.Node{ID: task.id}}
		for _, file := range task.Declared {
			work.Declare(file.Path, task.File, file.Line)
		}
		work.AddText(sdk.Passage{File: task.File, Line: task.Line}, []byte(task.Text))
		task.body = work.Node.Body
		s.Edges = append(s.Edges, work.Edges...)
	}
}

// addAll puts the specs that were named in the reply, with their tasks and stages.
func addAll(specs []Spec, reply *sdk.LoadReply) {
	var nodes, edges int
	for i := range specs {
		spec := &specs[i]
		nodes += 1 + len(spec.Tasks) + len(spec.stages)
		edges += len(spec.Tasks) + len(spec.stages) + len(spec.links) + len(spec.Edges)
	}
	reply.Nodes = slices.Grow(reply.Nodes, nodes)
	reply.Edges = slices.Grow(reply.Edges, edges)
	for i := range specs {
		spec := &specs[i]
		reply.Diagnostics = append(reply.Diagnostics, spec.Diagnostics...)
		if spec.Node.ID != "" {
			first := len(reply.Nodes)
			reply.Nodes = spec.appendNodes(reply.Nodes)
			reply.Edges = spec.appendEdges(reply.Edges, reply.Nodes[first+1:])
		}
	}
}

func (s *Spec) appendNodes(nodes []sdk.Node) []sdk.Node {
	nodes = append(nodes, s.Node)
	first := len(nodes)
	for i := range s.Tasks {
		task := &s.Tasks[i]
		nodes = append(nodes, s.taskNode(i))
		if task.Parent >= 0 && s.Wants(sdk.ContentProgress) && (task.Done() || !task.Optional) {
			progress := &nodes[first+task.Parent].Progress
			progress.Total++
			if task.Done() {
				progress.Done++
			}
		}
	}
	for _, stage := range s.stages {
		node := sdk.Node{
			ID: stage.id, Kind: sdk.KindStage, Title: stage.title, Area: s.Node.Area, File: stage.file, Line: stage.line,
			Status: "open", State: sdk.StateOpen,
		}
		if stage.done {
			node.Status = "done"
			node.State = sdk.StateDone
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func (s *Spec) taskNode(index int) sdk.Node {
	task := &s.Tasks[index]
	node := sdk.Node{
		ID: task.id, Kind: sdk.KindTask, Title: cmp.Or(specdir.Shorten(task.Title), task.Number), Area: s.Node.Area,
		File: task.File, Line: task.Line, Tags: task.Tags, Optional: task.Optional, Body: task.body,
	}
	node.Status, node.State = task.state()
	if s.Wants(sdk.ContentProgress) && !task.Done() {
		node.Progress = task.Steps
	}
	if s.Wants(sdk.ContentRequirements) {
		node.Satisfies = task.Satisfies
	}
	if s.Wants(sdk.ContentBodies) {
		node.Outcome = task.Outcome
		if s.syntax.Headings && !task.Done() {
			node.CloseEdit = `tick its steps, or start its heading with "[x]"`
		}
	}
	if task.Heading >= 0 && s.Headings[task.Heading].Level > 1 {
		node.Attributes = []sdk.Attribute{{Name: "section", Value: s.Headings[task.Heading].Text}}
	}
	if task.Optional {
		node.Tags = append(node.Tags, "optional")
	}
	return node
}

// appendEdges takes the nodes of the spec's tasks and stages.
func (s *Spec) appendEdges(edges []sdk.Edge, vertices []sdk.Node) []sdk.Edge {
	for i := range vertices {
		node := &vertices[i]
		edge := sdk.Edge{From: node.ID, To: s.Node.ID, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy, File: node.File, Line: node.Line}
		if i < len(s.Tasks) {
			edge.Marks = sdk.MarkInheritsBlockers
			if parent := s.Tasks[i].Parent; parent != None {
				edge.To = vertices[parent].ID
			}
		}
		edges = append(edges, edge)
	}
	for _, link := range s.links {
		from := &vertices[link.from]
		edge := sdk.Edge{From: from.ID, To: vertices[link.to].ID, Kind: sdk.Follows, File: from.File, Line: int(link.line)}
		if link.kind == stated {
			edge.Kind = sdk.DependsOn
		}
		edges = append(edges, edge)
	}
	return append(edges, s.Edges...)
}
