package main

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
)

// mostDirect bounds the smaller side of a barrier that has no stage. Direct edges
// say more than one to a stage, but their number is the product of both sides.
const mostDirect = 32

// family is what waits-for gates need to know of one issue's children.
type family struct {
	// children leaves out the pinned, which hold up nothing.
	children             []*issue
	anyClosed, anyActive bool
	// waiters counts the gates that wait for all the children.
	waiters int
	// stage is the id of the node that stands for them, once there is one.
	stage string
}

// gatherFamilies gives a family to each issue that a gate waits for.
func gatherFamilies(links []link) {
	for _, gate := range links {
		if gate.word != wordWaitsFor || gate.to == nil {
			continue
		}
		if gate.to.family == nil {
			gate.to.family = &family{}
		}
		if !gate.anyChild {
			gate.to.family.waiters++
		}
	}
	for _, link := range links {
		if link.word != wordParentChild || link.to == nil {
			continue
		}
		link.from.parents = append(link.from.parents, link.to)
		link.to.children = append(link.to.children, link.from)
		if known := link.to.family; known != nil && !link.from.pinned() {
			known.children = append(known.children, link.from)
			known.anyClosed = known.anyClosed || link.from.closed()
			known.anyActive = known.anyActive || link.from.active()
		}
	}
}

// addGate turns "waits for the children of X" into dependencies.
func (e *export) addGate(reply *sdk.LoadReply, gate link) {
	if gate.to == nil || gate.to.unreadable {
		reply.Edges = append(reply.Edges, e.blocking(reply, gate))
		return
	}
	reply.Edges = append(reply.Edges, gate.as(kindWaitsFor, sdk.RoleAssociation))
	awaited := gate.to.family
	waitFor := func(target string) {
		gate.edge.To = target
		gate.from.blocked = gate.from.blocked || awaited.anyActive
		reply.Edges = append(reply.Edges, gate.as(sdk.DependsOn, sdk.RoleDependency))
	}
	switch {
	case gate.anyChild:
		// An edge cannot say "any one of these".
		if awaited.anyActive && !awaited.anyClosed {
			gate.from.unmet = fmt.Sprintf("it waits for any child of %s to close", gate.to.ID)
		}
	case slices.Contains(gate.from.parents, gate.to):
		gate.from.unmet = fmt.Sprintf("it waits for all children of %s, and is one of them", gate.to.ID)
	case min(awaited.waiters, len(awaited.children)) <= mostDirect:
		for _, child := range awaited.children {
			waitFor(string(child.ID))
		}
	default:
		waitFor(e.stageOf(reply, gate.to))
	}
}

// stageOf returns the id of the stage for an issue's children, and adds it if it is new.
func (e *export) stageOf(reply *sdk.LoadReply, parent *issue) string {
	awaited := parent.family
	if awaited.stage != "" {
		return awaited.stage
	}
	awaited.stage = e.addStage(reply, parent, "children")
	for _, child := range awaited.children {
		reply.Edges = append(reply.Edges, sdk.Edge{
			From: awaited.stage, To: string(child.ID), Kind: sdk.DependsOn, File: e.file, Line: child.line,
		})
	}
	return awaited.stage
}

// gatherBlockers puts a stage between an issue and its many unmet dependencies, if
// many parts of it inherit them. Each part then waits for one thing, not for all.
func (e *export) gatherBlockers(reply *sdk.LoadReply) {
	unmet := map[string][]int{}
	var crowded []*issue
	for at := range reply.Edges {
		edge := &reply.Edges[at]
		if from := e.byID[edge.From]; from != nil && len(from.children) > 0 && from.active() && edge.Kind == sdk.DependsOn {
			if to := e.byID[edge.To]; to != nil && to != from && to.active() {
				if unmet[edge.From] = append(unmet[edge.From], at); len(unmet[edge.From]) == mostDirect+1 {
					crowded = append(crowded, from)
				}
			}
		}
	}
	for _, parent := range crowded {
		if !parent.hasManyParts() {
			continue
		}
		stage := e.addStage(reply, parent, "blockers")
		for _, at := range unmet[string(parent.ID)] {
			reply.Edges[at].From = stage
		}
		reply.Edges = append(reply.Edges, sdk.Edge{From: string(parent.ID), To: stage, Kind: sdk.DependsOn, File: e.file, Line: parent.line})
	}
}

// hasManyParts counts children at any depth, and stops once there are enough.
func (i *issue) hasManyParts() bool {
	family := []*issue{i}
	for at := 0; at < len(family); at++ {
		if len(family)+len(family[at].children) > mostDirect+1 {
			return true
		}
		family = append(family, family[at].children...)
	}
	return false
}

// addStage adds the node for an issue's children or blockers, and returns its id.
func (e *export) addStage(reply *sdk.LoadReply, of *issue, members string) string {
	id := string(of.ID) + "/" + members
	for e.byID[id] != nil {
		id += "~"
	}
	reply.Nodes = append(reply.Nodes, sdk.Node{
		ID: id, Kind: sdk.KindStage, Title: "The " + members + " of " + string(of.ID), File: e.file, Line: of.line,
	})
	return id
}
