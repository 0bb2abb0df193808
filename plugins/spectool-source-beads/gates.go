package main

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
)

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
		link.from.parents, link.to.children = append(link.from.parents, link.to), append(link.to.children, link.from)
		if known := link.to.family; known != nil && !link.from.pinned() {
			known.children = append(known.children, link.from)
			known.anyClosed, known.anyActive = known.anyClosed || link.from.closed(), known.anyActive || link.from.active()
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
		gate.edge.To, gate.from.blocked = target, gate.from.blocked || awaited.anyActive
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
	case awaited.isSmall():
		for _, child := range awaited.children {
			waitFor(string(child.ID))
		}
	default:
		waitFor(e.stageOf(reply, gate.to))
	}
}

// isSmall reports whether an edge from each gate to each child still costs only
// a few edges for each of them. Such edges say more than one to a stage.
func (f *family) isSmall() bool {
	const edgesEach = 4
	return f.waiters*len(f.children) <= edgesEach*(f.waiters+len(f.children))
}

// stageOf returns the id of the stage for an issue's children, and adds it if it is new.
func (e *export) stageOf(reply *sdk.LoadReply, parent *issue) string {
	awaited := parent.family
	if awaited.stage != "" {
		return awaited.stage
	}
	awaited.stage = string(parent.ID) + "/children"
	for e.byID[awaited.stage] != nil {
		awaited.stage += "~"
	}
	reply.Nodes = append(reply.Nodes, sdk.Node{
		ID: awaited.stage, Kind: sdk.KindStage, Title: "The children of " + string(parent.ID), File: e.file, Line: parent.line,
	})
	for _, child := range awaited.children {
		reply.Edges = append(reply.Edges, sdk.Edge{
			From: awaited.stage, To: string(child.ID), Kind: sdk.DependsOn, File: e.file, Line: child.line,
		})
	}
	return awaited.stage
}
