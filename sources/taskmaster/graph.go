package taskmaster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/specdir"
)

var states = map[string]sdk.State{
	"pending": sdk.StateOpen, "blocked": sdk.StateOpen, "deferred": sdk.StateOpen,
	"in-progress": sdk.StateActive, "review": sdk.StateActive,
	"done": sdk.StateDone, "completed": sdk.StateDone,
	"cancelled": sdk.StateArchived, "canceled": sdk.StateArchived,
}

var priorities = []string{"critical", "high", "medium", "low"}

// graph makes the nodes and edges of one tag.
type graph struct {
	*specdir.Reader
	reply     *sdk.LoadReply
	file, tag string
	// isOnly says that the file has no other tag.
	isActive, isOnly bool
	// known holds the names within the tag, such as "12" and "12.2".
	known map[string]bool
}

func (g *graph) id(name string) string {
	if g.isActive {
		return name
	}
	return g.tag + "/" + name
}

func (g *graph) add(tasks []task) {
	g.known = make(map[string]bool, len(tasks))
	g.name(tasks, "")
	for i := range tasks {
		g.name(tasks[i].subtasks, tasks[i].id+".")
	}
	for i := range tasks {
		parent := &tasks[i]
		work := g.read(parent, nil)
		work.Node.HasTasks = len(parent.subtasks) > 0
		if g.Wants(sdk.ContentProgress) {
			work.Node.Progress = progress(parent.subtasks)
		}
		work.AddTo(g.reply)
		// Subtasks are given even where they are not wanted, since a task may depend on one.
		for j := range parent.subtasks {
			part := g.read(&parent.subtasks[j], parent)
			part.ChildOf(work.Node.ID)
			if parent.spelling() == "in-progress" { // the tool offers these whatever their task needs
				part.Edges[len(part.Edges)-1].Marks = 0
			}
			part.AddTo(g.reply)
		}
	}
}

// name gives each task its whole name. The first to have an id keeps it.
func (g *graph) name(tasks []task, prefix string) {
	var unnamed []int
	for i := range tasks {
		task := &tasks[i]
		if name := prefix + strings.TrimPrefix(task.id, prefix); task.id != "" && !g.known[name] {
			task.id = name
			g.known[name] = true
		} else {
			unnamed = append(unnamed, i)
		}
	}
	for _, i := range unnamed {
		task := &tasks[i]
		warning := sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: sdk.CodeDuplicateNumber, File: g.file, Line: task.line, Subject: task.id,
			Message: "an earlier task also has the id " + task.id, Fix: "give it an id of its own",
		}
		if task.id == "" {
			warning.Code = sdk.CodeInvalidField
			warning.Message = "this task has no id"
		}
		task.id = prefix + cmp.Or(strings.TrimPrefix(task.id, prefix), "item") + "-" + strconv.Itoa(i+1)
		for g.known[task.id] {
			task.id += "+"
		}
		g.known[task.id] = true
		warning.Node = g.id(task.id)
		warning.Message += ", so it is called " + warning.Node
		g.Diagnostics = append(g.Diagnostics, warning)
	}
}

// spelling is the status as the tool would write it.
func (t *task) spelling() string {
	return cmp.Or(strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(t.status), "_", "-"), " ", "-"), "pending")
}

func progress(subtasks []task) sdk.Progress {
	count := sdk.Progress{Total: len(subtasks)}
	for i := range subtasks {
		if states[subtasks[i].spelling()].Finished() {
			count.Done++
		}
	}
	return count
}

// read takes a nil parent for a task at the top.
func (g *graph) read(task, parent *task) *specdir.Work {
	work := &specdir.Work{Reader: g.Fork(nil), Node: sdk.Node{
		ID: g.id(task.id), Kind: sdk.KindSpec, Title: task.title, File: g.file, Line: task.line, Priority: task.priority,
		Tags:    slices.DeleteFunc(task.tags, func(tag string) bool { return tag == "" }),
		Created: specdir.Date(task.created), Updated: specdir.Date(task.updated),
	}}
	node := &work.Node
	if parent != nil {
		node.Kind = sdk.KindTask
		node.Priority = cmp.Or(task.priority, parent.priority)
	}
	node.Urgency = 1 + slices.Index(priorities, strings.ToLower(cmp.Or(node.Priority, "medium")))
	switch {
	case g.isActive:
		node.Aliases = []string{g.tag + "/" + task.id}
	case g.isOnly:
		node.Nicknames = []string{task.id}
	}
	if !g.isOnly {
		node.Area = g.tag
	}
	if task.assignee != "" {
		node.Assignees = []string{task.assignee}
	}
	if g.isActive && !g.isOnly && parent == nil { // The tool works on this tag, so it comes first.
		work.Attribute("current", "true")
	}
	work.Attribute("complexity", task.complexity)
	g.readStatus(work, task)
	node.Optional = parent != nil && node.Status == "deferred"
	command := []string{"task-master", "set-status", "--id=" + task.id, "--status=done"}
	if !g.isActive {
		command = append(command, "--tag="+g.tag)
	}
	work.CloseWith(command...)
	g.readDependencies(work, task, parent)
	for _, file := range task.files {
		work.Declare(file.text, g.file, file.line)
	}
	for _, passage := range task.body {
		passage.File = g.file
		passage.Embedded = true
		work.AddText(passage, []byte(passage.Text))
	}
	return work
}

func (g *graph) readStatus(work *specdir.Work, task *task) {
	status := task.spelling()
	state, known := states[status]
	if !known {
		status = task.status
		state = sdk.StateOpen
		work.Warn(sdk.Diagnostic{
			Code: sdk.CodeUnknownStatus, File: g.file, Line: task.line, Subject: status,
			Message: "the status " + strconv.Quote(status) + " is unknown, so " + work.Node.ID + " counts as open",
			Fix:     "use pending, in-progress, review, done, blocked, deferred or cancelled",
		})
	}
	work.SetState(status, state)
	if status == "blocked" || status == "deferred" {
		work.Node.Hold = "status is " + status
	}
}

func (g *graph) readDependencies(work *specdir.Work, task, parent *task) {
	for _, dependency := range task.dependencies {
		name := dependency.text
		if parent != nil && !strings.Contains(name, ".") {
			// A number means a sibling. The tool also writes one for a task, where there is no such sibling.
			if sibling := parent.id + "." + name; !g.known[name] || g.known[sibling] && sibling != task.id {
				name = sibling
			}
		}
		// A subtask belongs to its task, and as an edge that would be a deadlock.
		if parent == nil || name != parent.id {
			work.DependOn(g.id(name), g.file, dependency.line)
		} else if !work.Node.State.Finished() {
			work.Warn(specdir.UnreadDependency(g.file, dependency.line, name, "name a sibling or another task, not the subtask's own task"))
		}
	}
	for _, unread := range task.unread {
		work.Warn(specdir.UnreadDependency(g.file, unread.line, unread.text, `list the ids under "dependencies"`))
	}
}
