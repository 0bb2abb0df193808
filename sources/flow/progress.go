package flow

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

// specOf returns the node of the spec that a task or a spec's own name belongs to, or nil.
func (p *project) specOf(task name) *sdk.Node {
	task.id = task.spec()
	if at, found := search(p.items[:p.specCount], task); found {
		return &p.nodes[at]
	}
	return nil
}

// markSpecsWithTasks goes by the names of the task files alone.
func (p *project) markSpecsWithTasks(entries []fs.DirEntry) {
	marked := ""
	for _, entry := range entries {
		stem, isRecord := strings.CutSuffix(entry.Name(), recordExtension)
		if owner, _, _ := strings.Cut(stem, "."); !isRecord || owner == marked {
			continue
		}
		if task := parseName(stem); task.isTask() {
			marked = task.spec()
			if spec := p.specOf(task); spec != nil {
				spec.HasTasks = true
			}
		}
	}
}

// countTasks sets each spec's progress. All tasks of a finished spec count as
// done: their status is not committed, so in a clone most of them read todo.
func (p *project) countTasks(items []item, nodes []sdk.Node) {
	p.unsettled = map[string]bool{}
	for index := range items {
		task := &items[index]
		spec := p.specOf(task.name)
		if spec == nil || task.skipped {
			continue
		}
		spec.HasTasks = true
		if task.unsettled && spec.State != sdk.StateDone {
			p.unsettled[task.id] = true
		}
		if p.want.Any(sdk.ContentProgress) {
			spec.Progress.Total++
			if spec.State == sdk.StateDone || nodes[index].State == sdk.StateDone {
				spec.Progress.Done++
			}
		}
	}
}

// countTaskFiles is countTasks for tasks that are not wanted as nodes. It reads
// only those of unfinished specs.
func (p *project) countTaskFiles(ctx context.Context, files []recordFile, state runState) error {
	items, nodes := make([]item, len(files)), make([]sdk.Node, len(files))
	err := parallel.Each(ctx, len(files), func(space *scratch, index int) {
		task := &items[index]
		task.name = files[index].name
		if spec := p.specOf(task.name); spec != nil && spec.State != sdk.StateDone {
			p.readItem(space, files[index], state, task, &nodes[index])
		}
	})
	for index := range items {
		for _, problem := range slices.DeleteFunc(items[index].problems, leavesCountWhole) {
			problem.Node = items[index].spec()
			p.problems = append(p.problems, problem)
		}
	}
	p.countTasks(items, nodes)
	return err
}

func leavesCountWhole(problem sdk.Diagnostic) bool {
	return problem.Severity != sdk.SeverityError && !problem.Unread
}
