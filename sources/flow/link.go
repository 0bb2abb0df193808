package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// link adds what takes more than one file to know.
func (p *project) link() *sdk.LoadReply {
	edgeCount := len(p.items) - p.specCount
	for index := range p.items {
		edgeCount += len(p.items[index].needs)
	}
	reply := &sdk.LoadReply{Nodes: p.nodes, Edges: make([]sdk.Edge, 0, edgeCount)}
	p.warnOfSharedNumbers()
	commands := removals{specs: p.items[:p.specCount], noun: "spec"}
	if p.usesEpics {
		commands.noun = "epic"
	}
	for index := range p.items {
		current, node := &p.items[index], &p.nodes[index]
		isSpec := index < p.specCount
		if !isSpec {
			reply.Edges = append(reply.Edges, sdk.Edge{
				From: node.ID, To: current.spec(), Kind: sdk.ChildOf, Role: sdk.RoleHierarchy,
				Marks: sdk.MarkInheritsBlockers, File: node.File, Line: node.Line,
			})
		}
		needs, repeated := distinct(current.needs)
		for _, need := range needs {
			edge := sdk.Edge{From: node.ID, To: need.text, Kind: sdk.DependsOn, File: node.File, Line: need.line}
			if !isSpec {
				p.linkTask(current, node, need, &edge)
			} else if edgeCount <= mostCommands && current.editable && current.isSpec() && !repeated[need.text] {
				edge.Remove = commands.remove(node.ID, need.text)
			}
			reply.Edges = append(reply.Edges, edge)
		}
		reply.Diagnostics = append(reply.Diagnostics, current.problems...)
	}
	p.addNicknames()
	return reply
}

// distinct drops later mentions of a target, and says which targets had them.
func distinct(needs []located) (kept []located, repeated map[string]bool) {
	const fewEnoughToCompare = 8
	if len(needs) <= fewEnoughToCompare && !hasRepeat(needs) {
		return needs, nil
	}
	repeated = make(map[string]bool, len(needs))
	return slices.DeleteFunc(needs, func(need located) bool {
		_, seen := repeated[need.text]
		repeated[need.text] = seen
		return seen
	}), repeated
}

func hasRepeat(needs []located) bool {
	for index, need := range needs {
		for _, earlier := range needs[:index] {
			if earlier.text == need.text {
				return true
			}
		}
	}
	return false
}

// search returns where a name is, or would be, among sorted items.
func search(items []item, wanted name) (int, bool) {
	return slices.BinarySearchFunc(items, wanted, func(candidate item, wanted name) int {
		return compareNames(candidate.name, wanted)
	})
}

// linkTask mirrors flowctl, which resumes a task in progress whatever it depends
// on, and looks for a task's dependencies only among the tasks of its own spec.
func (p *project) linkTask(task *item, node *sdk.Node, need located, edge *sdk.Edge) {
	target := parseName(need.text)
	at, isTask := search(p.items[p.specCount:], target)
	started := node.Status == statusActive
	if started && (!isTask || p.nodes[p.specCount+at].State != sdk.StateDone) {
		edge.Marks = sdk.MarkWaived
	}
	if target.isTask() && target.spec() == task.spec() {
		return
	}
	if _, isSpec := search(p.items[:p.specCount], target); !isSpec && !isTask {
		return
	}
	cause := fmt.Sprintf("depends on %s, which is not a task of %s", need.text, task.spec())
	if node.State != sdk.StateDone && !started {
		node.Hold = cmp.Or(node.Hold, cause)
	}
	task.warn(node, codeCrossSpecTask, need, cause+": flowctl never counts that as met",
		"remove it, and let the one spec depend on the other")
}

func (p *project) warnOfSharedNumbers() {
	first := 0
	for index := 1; index < p.specCount; index++ {
		current, earlier := &p.items[index], &p.items[first]
		if !current.isSpec() || current.number != earlier.number || current.key() != earlier.key() {
			first = index
		} else if current.id != earlier.id {
			current.warn(&p.nodes[index], sdk.CodeDuplicateNumber, located{text: current.short()},
				fmt.Sprintf("%s and %s share the number %s", earlier.id, current.id, current.short()),
				"use their full ids, or renumber one")
		}
	}
}

// addNicknames also lets an issue's identifier find its spec. Of specs that
// are linked to one issue, the one named after it is meant.
func (p *project) addNicknames() {
	named := map[string]bool{}
	for index := range p.specCount {
		if spec := &p.items[index]; spec.tracker != nil && spec.tracker.id != "" &&
			strings.EqualFold(spec.short(), spec.tracker.identifier) {
			named[spec.tracker.id] = true
		}
	}
	identifiers := map[string]string{}
	for index := range p.items {
		current, node := &p.items[index], &p.nodes[index]
		node.Nicknames = current.nicknames()
		if link := current.tracker; link != nil && link.identifier != "" && !named[link.id] {
			identifiers[current.id] = link.identifier
			node.Nicknames = append(node.Nicknames, link.identifier)
		} else if index >= p.specCount && identifiers[current.spec()] != "" {
			node.Nicknames = append(node.Nicknames, identifiers[current.spec()]+current.id[current.specEnd:])
		}
	}
}
