package kiro

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

// order follows the waves if there are any, and else the list. Only tasks without
// parts are ordered, since the boxes of parents are often left behind.
func order(spec *tasklist.Spec, file, text string) {
	leaves := spec.Leaves()
	reader := waveReader{spec: spec, file: file, leaves: leaves, placed: make([]bool, len(spec.Tasks))}
	switch reader.read(text); {
	case len(reader.steps) > 0:
		spec.InSteps(reader.steps)
		// A task that no wave lists, as checkpoints never are, waits for all above it, and those below wait for it.
		checkpoint := tasklist.None
		for _, leaf := range leaves {
			task := &spec.Tasks[leaf]
			task.Parallel = reader.placed[leaf]
			switch {
			case task.Done():
			case task.Parallel:
				spec.Follow(leaf, checkpoint, task.Line)
			case !task.Optional:
				checkpoint = leaf
			}
		}
		spec.InSequence(leaves)
	case slices.ContainsFunc(spec.Tasks, func(task tasklist.Task) bool { return task.Parallel }):
		inGroups(spec, leaves)
	default:
		spec.InSequence(leaves)
	}
}

// inGroups lets a task with (P) run beside the others of its top-level task, but
// not before the one above is finished. Top-level tasks with (P) form one group.
func inGroups(spec *tasklist.Spec, leaves []int) {
	topOf := func(task int) int {
		for spec.Tasks[task].Parent >= 0 {
			task = spec.Tasks[task].Parent
		}
		return task
	}
	var steps []tasklist.Step
	for len(leaves) > 0 {
		top := topOf(leaves[0])
		count := 1
		for count < len(leaves) && (topOf(leaves[count]) == top || spec.Tasks[top].Parallel && spec.Tasks[topOf(leaves[count])].Parallel) {
			count++
		}
		group := leaves[:count]
		first := 0
		for i := 1; i <= count; i++ {
			if i == count || topOf(group[i]) != topOf(group[first]) {
				spec.InSequence(group[first:i])
				first = i
			}
		}
		stage := spec.AddStage("group-"+strconv.Itoa(len(steps)+1), spec.Tasks[top].Title, spec.Tasks[top].Line, group)
		steps = append(steps, tasklist.Step{Tasks: group, Stage: stage})
		leaves = leaves[count:]
	}
	spec.InSteps(steps)
}

type waveReader struct {
	jsonwalk.Cursor
	spec   *tasklist.Spec
	file   string
	leaves []int
	// linesBefore counts the lines of the file above the JSON.
	linesBefore int
	waves       []wave
	steps       []tasklist.Step
	placed      []bool
}

type wave struct {
	line  int
	tasks []int
}

// read finds the last "waves" of the file, which is in a block of JSON.
func (r *waveReader) read(text string) {
	const key = `"waves"`
	at := strings.LastIndex(text, key)
	if at < 0 {
		return
	}
	value, isKey := strings.CutPrefix(strings.TrimLeft(text[at+len(key):], " \t"), ":")
	if !isKey {
		return
	}
	r.linesBefore = strings.Count(text[:at], "\n")
	r.Reset([]byte(value), r.spec.Request.Limits)
	for range r.Elements() {
		r.waves = append(r.waves, wave{line: r.linesBefore + r.Line()})
		r.readTasks()
	}
	if err := r.Err(); err != nil {
		if fault, ok := errors.AsType[*textfile.SyntaxError](err); ok {
			fault.Line += r.linesBefore
		}
		problem := textfile.Problem(r.file, err)
		problem.Code = sdk.CodeUnreadDependency
		problem.Message = "the waves cannot be read, so the list gives the order: " + problem.Message
		r.warn(problem)
		return
	}
	r.addStages()
}

// readTasks takes a number, a list of them, or an object that has "tasks" or an "id".
func (r *waveReader) readTasks() {
	line := r.linesBefore + r.Line()
	switch r.Kind() {
	case '[':
		for range r.Elements() {
			r.readTasks()
		}
	case '{':
		id := ""
		hasTasks := false
		for key := range r.Members() {
			switch name := strings.ToLower(string(key)); {
			case name == "tasks" || name == "taskids":
				hasTasks = true
				r.readTasks()
			case name == "id":
				id = r.Text()
			case strings.HasPrefix(name, "depend") && r.listsAny():
				const fix = "a wave waits for the one before it; state more in the task that waits"
				r.warn(specdir.UnreadDependency(r.file, line, name, fix))
			}
		}
		if !hasTasks {
			r.add(id, line)
		}
	default:
		r.add(r.Text(), line)
	}
}

func (r *waveReader) listsAny() (found bool) {
	if r.Kind() != '[' {
		return r.Kind() != 'n'
	}
	for range r.Elements() {
		found = true
	}
	return found
}

func (r *waveReader) add(number string, line int) {
	task := r.spec.Find(strings.TrimSuffix(strings.TrimSpace(number), "."))
	if task == tasklist.None {
		warning := specdir.UnreadDependency(r.file, line, number, "list the number of a task")
		warning.Message = "a wave lists " + strconv.Quote(number) + ", which is no task"
		r.warn(warning)
		return
	}
	last := &r.waves[len(r.waves)-1]
	last.tasks = append(last.tasks, task)
}

func (r *waveReader) warn(warning sdk.Diagnostic) {
	if !r.spec.Node.State.Finished() {
		r.spec.Warn(warning)
	}
}

// addStages puts each task in the first wave that lists it, or else that lists a parent of it.
func (r *waveReader) addStages() {
	waveOf := map[int]int{}
	for index, wave := range slices.Backward(r.waves) {
		for _, task := range wave.tasks {
			waveOf[task] = index
		}
	}
	members := make([][]int, len(r.waves))
	for _, leaf := range r.leaves {
		for task := leaf; task >= 0 && !r.placed[leaf]; task = r.spec.Tasks[task].Parent {
			if index, listed := waveOf[task]; listed {
				members[index] = append(members[index], leaf)
				r.placed[leaf] = true
			}
		}
	}
	for index, tasks := range members {
		if number := strconv.Itoa(index + 1); len(tasks) > 0 {
			stage := r.spec.AddStage("wave-"+number, "Wave "+number, r.waves[index].line, tasks)
			r.steps = append(r.steps, tasklist.Step{Tasks: tasks, Stage: stage})
		}
	}
}
