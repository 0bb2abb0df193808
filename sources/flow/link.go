package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// link returns the edges, and the problems that take more than one file to see.
func (p *project) link() *sdk.LoadReply {
	edgeCount := len(p.tasks)
	for index := range p.specs {
		edgeCount += len(p.specs[index].needs)
	}
	reply := &sdk.LoadReply{Edges: make([]sdk.Edge, 0, edgeCount)}
	p.warnOfSharedNumbers()
	for index := range p.specs {
		spec := &p.specs[index]
		needs, repeated := distinct(spec.needs)
		for _, need := range needs {
			edge := spec.dependency(need)
			if spec.editable && spec.isSpec() && !repeated[need.text] && p.survivesExpansion(need.text) {
				edge.Remove = []string{"flowctl", p.specNoun(), "rm-dep", spec.id, need.text}
			}
			reply.Edges = append(reply.Edges, edge)
		}
		reply.Diagnostics = append(reply.Diagnostics, spec.problems...)
	}
	for index := range p.tasks {
		task := &p.tasks[index]
		reply.Edges = append(reply.Edges, sdk.Edge{
			From: task.id, To: task.spec(), Kind: sdk.ChildOf, Role: sdk.RoleHierarchy,
			Marks: sdk.MarkInheritsBlockers, File: task.node.File, Line: task.node.Line,
		})
		needs, _ := distinct(task.needs)
		for _, need := range needs {
			reply.Edges = append(reply.Edges, p.linkTask(task, need))
		}
		reply.Diagnostics = append(reply.Diagnostics, task.problems...)
	}
	p.addNicknames()
	return reply
}

func (i *item) dependency(need located) sdk.Edge {
	return sdk.Edge{From: i.id, To: need.text, Kind: sdk.DependsOn, File: i.node.File, Line: need.line}
}

// specNoun is the word for a spec in the commands of the project's flowctl.
func (p *project) specNoun() string {
	if p.usesEpics {
		return "epic"
	}
	return "spec"
}

// survivesExpansion reports whether flowctl takes an argument as it is. Unless a spec has
// exactly that id, it first turns "fn-1" into "fn-1-auth", and a tracker's name into its spec's id.
func (p *project) survivesExpansion(dependency string) bool {
	target := parseName(dependency)
	at, exists := search(p.specs, target)
	if !target.isSpec() || !exists && target.key() != nativeKey {
		return false
	}
	// A hyphen sorts before every other character of an id, so a longer id comes next.
	return exists || at == len(p.specs) || !strings.HasPrefix(p.specs[at].id, dependency+"-")
}

// distinct drops later mentions of a target, and says which targets had them.
func distinct(needs []located) (kept []located, repeated map[string]bool) {
	repeated = map[string]bool{}
	return slices.DeleteFunc(slices.Clone(needs), func(need located) bool {
		_, seen := repeated[need.text]
		repeated[need.text] = seen
		return seen
	}), repeated
}

// find returns the item of a name among sorted items, or nil.
func find(items []item, wanted name) *item {
	if at, found := search(items, wanted); found {
		return &items[at]
	}
	return nil
}

// search returns where a name is, or would be, among sorted items.
func search(items []item, wanted name) (int, bool) {
	return slices.BinarySearchFunc(items, wanted, func(candidate item, wanted name) int {
		return compareNames(candidate.name, wanted)
	})
}

// linkTask mirrors flowctl, which resumes a task in progress whatever it depends
// on, and looks for a task's dependencies only among the tasks of its own spec.
func (p *project) linkTask(task *item, need located) sdk.Edge {
	edge := task.dependency(need)
	target := parseName(need.text)
	needed := find(p.tasks, target)
	started := task.node.Status == statusActive
	if started && (needed == nil || needed.node.State != sdk.StateDone) {
		edge.Marks = sdk.MarkWaived
	}
	if target.isTask() && target.spec() == task.spec() || needed == nil && find(p.specs, target) == nil {
		return edge
	}
	cause := fmt.Sprintf("depends on %s, which is not a task of %s", need.text, task.spec())
	if task.node.State != sdk.StateDone && !started {
		task.node.Hold = cmp.Or(task.node.Hold, cause)
	}
	task.warn(codeCrossSpecTask, need, cause+": flowctl never counts that as met", "remove it, and let the one spec depend on the other")
	return edge
}

func (p *project) warnOfSharedNumbers() {
	first := 0
	for index := 1; index < len(p.specs); index++ {
		current := &p.specs[index]
		earlier := &p.specs[first]
		if !current.isSpec() || current.number != earlier.number || current.key() != earlier.key() {
			first = index
		} else if current.id != earlier.id {
			current.warn(sdk.CodeDuplicateNumber, located{text: current.short()},
				fmt.Sprintf("%s and %s share the number %s", earlier.id, current.id, current.short()),
				"use their full ids, or renumber one")
		}
	}
}

// addNicknames also lets an issue's identifier find its spec. Of specs that
// are linked to one issue, the one named after it is meant.
func (p *project) addNicknames() {
	named := map[string]bool{}
	for _, spec := range p.specs {
		if spec.tracker.id != "" && strings.EqualFold(spec.short(), spec.tracker.identifier) {
			named[spec.tracker.id] = true
		}
	}
	identifiers := map[string]string{}
	for index := range p.specs {
		spec := &p.specs[index]
		spec.node.Nicknames = spec.nicknames()
		if spec.tracker.identifier != "" && !named[spec.tracker.id] {
			identifiers[spec.id] = spec.tracker.identifier
			spec.node.Nicknames = append(spec.node.Nicknames, spec.tracker.identifier)
		}
	}
	for index := range p.tasks {
		task := &p.tasks[index]
		task.node.Nicknames = task.nicknames()
		if identifier := identifiers[task.spec()]; identifier != "" {
			task.node.Nicknames = append(task.node.Nicknames, identifier+task.id[task.specEnd:])
		}
	}
}
