package flow

import (
	"context"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

// specOf returns the node of the spec that a task or a spec's own name belongs to, or nil.
func (p *project) specOf(task name) *sdk.Node {
	task.id = task.spec()
	if spec := find(p.specs, task); spec != nil {
		return &spec.node
	}
	return nil
}

// markSpecsWithTasks goes by the names of the task files alone. The answer does not
// rest on them, so a folder that cannot be listed is not reported.
func (p *project) markSpecsWithTasks() {
	entries, _ := p.reader.Dir(tasksFolder)
	hasTasks := map[string]bool{}
	for _, entry := range entries {
		stem, isRecord := strings.CutSuffix(entry.Name(), recordExtension)
		if spec, _, _ := strings.Cut(stem, "."); isRecord && !hasTasks[spec] {
			hasTasks[spec] = parseName(stem).isTask()
		}
	}
	for index := range p.specs {
		p.specs[index].node.HasTasks = hasTasks[p.specs[index].id]
	}
}

// countTasks sets each spec's progress. All tasks of a finished spec count as
// done: their status is not committed, so in a clone most of them read todo.
func (p *project) countTasks(tasks []item) {
	p.unsettled = map[string]bool{}
	for _, task := range tasks {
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
			if spec.State == sdk.StateDone || task.node.State == sdk.StateDone {
				spec.Progress.Done++
			}
		}
	}
}

// countTaskFiles sets the specs' progress when the tasks are not wanted as nodes. It
// reads only the tasks of unfinished specs.
func (p *project) countTaskFiles(ctx context.Context, files []recordFile, state runState) error {
	tasks := make([]item, len(files))
	err := parallel.Each(ctx, len(files), func(_ *struct{}, index int) {
		tasks[index].name = files[index].name
		if spec := p.specOf(files[index].name); spec != nil && spec.State != sdk.StateDone {
			tasks[index] = p.readItem(files[index], state)
		}
	})
	for _, task := range tasks {
		for _, problem := range task.problems {
			if problem.Severity == sdk.SeverityError || problem.Unread { // others leave the count right
				problem.Node = task.spec()
				p.problems = append(p.problems, problem)
			}
		}
	}
	p.countTasks(tasks)
	return err
}
