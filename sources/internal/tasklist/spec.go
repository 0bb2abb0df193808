// Package tasklist reads specs whose tasks are a Markdown list of boxes. A format
// says how its tasks are numbered and what order its layout implies. This package
// parses the list, reads the dependencies stated in it, and builds the graph.
package tasklist

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sources/internal/specdir"
)

const (
	// codeUnnumberedTasks is a warning: a task list has items or headings, but no box, so its spec has no tasks.
	codeUnnumberedTasks sdk.Code = "unnumbered-tasks"
	// codeUnreadBox is a warning: an unticked box is not read as a task, as when it lies in a fence, a comment or a table.
	codeUnreadBox sdk.Code = "unread-box"
)

// Codes returns the warnings that a task list can give, and a source's own.
func Codes(own ...sdk.Code) []sdk.Code {
	return append([]sdk.Code{codeUnnumberedTasks, codeUnreadBox}, own...)
}

const (
	optionOrder = "order"
	statedOrder = "stated"
)

// OrderOption turns off the order that a format only implies.
func OrderOption() sdk.Option {
	return sdk.Option{
		Name: optionOrder, Default: "implied", Choices: []string{"implied", statedOrder},
		Description: "whether tasks also wait for the order that their list implies, or only for what is stated",
	}
}

// Spec is a spec with its tasks.
type Spec struct {
	specdir.Work
	Tasks    []Task
	Headings []Heading
	// Notes are kept only if tasks are wanted.
	Notes []Note

	syntax Syntax
	// isEnglish reports whether the list is in English.
	isEnglish func() bool
	// unreadBoxes holds the unticked boxes that are no tasks, each with the cause as its text.
	unreadBoxes []Note
	// boxless is the first item of a list that has no box at all.
	boxless  Note
	byNumber map[string]int
	stages   []stage
	links    []link
}

// ReadAll calls read for each of count specs, side by side, and adds those that
// it named to the reply.
func ReadAll(ctx context.Context, reader *specdir.Reader, reply *sdk.LoadReply, count int, read func(spec *Spec, index int)) error {
	specs := make([]Spec, count)
	err := parallel.Each(ctx, count, func(scratch *specdir.Scratch, index int) {
		spec := &specs[index]
		spec.Reader = reader.Fork(scratch)
		read(spec, index)
		spec.finish()
	})
	if err != nil {
		return err
	}
	addAll(specs, reply)
	return nil
}

// Name makes the spec one. Accents are composed, so that a checkout on macOS has the same ids.
func (s *Spec) Name(id, file string) {
	id = norm.NFC.String(id)
	s.Node = sdk.Node{ID: id, Kind: sdk.KindSpec, Title: path.Base(id), File: file, Line: 1}
}

// Settle gives the tasks their ids, and the spec the state that their boxes show, unless
// it has a state already. Call it once all tasks are read.
func (s *Spec) Settle() {
	progress := s.progress()
	// Boxes do not matter in a spec that its tool records as finished.
	if !s.Node.State.Finished() {
		s.warnOfUnreadTasks()
	}
	switch {
	case s.Node.State != "":
		s.SetState(s.Node.Status, s.Node.State)
	case progress.Done == progress.Total && progress.Done > 0:
		s.SetState("complete", sdk.StateDone)
	case progress.Done > 0 || slices.ContainsFunc(s.Tasks, func(task Task) bool { return task.started() }):
		s.SetState("in-progress", sdk.StateActive)
	case len(s.Tasks) > 0:
		s.SetState("planned", sdk.StateOpen)
	default:
		s.SetState("no-tasks", sdk.StateOpen)
	}
	s.Node.HasTasks = len(s.Tasks) > 0
	if s.Wants(sdk.ContentProgress) {
		s.Node.Progress = progress
	}
	if s.Wants(sdk.ContentTasks) {
		s.identifyTasks()
		s.links = make([]link, 0, 3*len(s.Tasks))
	}
}

func (s *Spec) warnOfUnreadTasks() {
	fix := "write each task on a line of its own in the list, as in " + strconv.Quote(cmp.Or(s.syntax.Example, "- [ ] Create the schema"))
	if len(s.Tasks) == 0 && s.boxless.Line > 0 {
		s.Warn(sdk.Diagnostic{
			Code: codeUnnumberedTasks, File: s.boxless.File, Line: s.boxless.Line,
			Message: s.Node.ID + " has no tasks, since its list has no box", Fix: fix,
		})
	}
	if len(s.unreadBoxes) == 0 {
		return
	}
	first := slices.MinFunc(s.unreadBoxes, func(a, b Note) int { return a.Line - b.Line })
	message := "this unticked box is not read as a task, since " + first.Text
	if others := len(s.unreadBoxes) - 1; others > 0 {
		message += " (and " + strconv.Itoa(others) + " more)"
	}
	s.Warn(sdk.Diagnostic{Code: codeUnreadBox, File: first.File, Line: first.Line, Message: message, Fix: fix})
}

// progress leaves out optional tasks until they are done.
func (s *Spec) progress() sdk.Progress {
	var progress sdk.Progress
	for i := range s.Tasks {
		if task := &s.Tasks[i]; task.Done() {
			progress.Done++
			progress.Total++
		} else if !task.Optional {
			progress.Total++
		}
	}
	return progress
}

// identifyTasks lets the first task with a number keep it.
func (s *Spec) identifyTasks() {
	s.byNumber = make(map[string]int, len(s.Tasks))
	for i := range slices.Backward(s.Tasks) {
		s.byNumber[s.Tasks[i].Number] = i
	}
	for i := range s.Tasks {
		task := &s.Tasks[i]
		name := task.Number
		if name == "" || s.byNumber[name] != i {
			name = s.spareName(i)
		}
		task.id = s.Node.ID + "/" + name
		if name != task.Number && task.Number != "" && !s.syntax.EveryBox && !s.Node.State.Finished() {
			s.Warn(sdk.Diagnostic{
				Code: sdk.CodeDuplicateNumber, File: task.File, Line: task.Line, Node: task.id, Subject: task.Number,
				Message: "an earlier task is also " + task.Number + ", so this one is called " + task.id, Fix: "renumber one of them",
			})
		}
	}
}

// spareName names a task by its position, where it has no number or one that is taken.
func (s *Spec) spareName(index int) string {
	position := strconv.Itoa(index + 1)
	switch _, taken := s.byNumber[position]; {
	case s.syntax.EveryBox && !taken:
		return position
	case s.syntax.EveryBox || s.Tasks[index].Number == "":
		return "item-" + position
	default:
		return s.Tasks[index].Number + "-" + position
	}
}

// Find returns the index of the task with a number, or -1.
func (s *Spec) Find(number string) int {
	if index, found := s.byNumber[number]; found && number != "" {
		return index
	}
	return -1
}

// Nest makes each task whose number is "2.1" a part of the task "2" above it. A
// part of an optional task is optional, and one that is still to do reopens its parent.
func (s *Spec) Nest() {
	latest := make(map[string]int, len(s.Tasks))
	for i := range s.Tasks {
		task := &s.Tasks[i]
		for number := task.Number; path.Ext(number) != "" && task.Parent < 0; {
			number = number[:len(number)-len(path.Ext(number))]
			if parent, found := latest[number]; found {
				task.Parent = parent
				task.Optional = task.Optional || s.Tasks[parent].Optional
				s.Tasks[parent].hasParts = s.Tasks[parent].hasParts || task.Optional == s.Tasks[parent].Optional
			}
		}
		latest[task.Number] = i
	}
	for i := range slices.Backward(s.Tasks) {
		if task := &s.Tasks[i]; task.Parent >= 0 && !task.Done() && !task.Optional {
			s.Tasks[task.Parent].reopened = s.Tasks[task.Parent].reopened || s.Tasks[task.Parent].Done()
		}
	}
}

// Leaves returns the indexes of the tasks that have no parts, or only optional ones.
func (s *Spec) Leaves() []int {
	leaves := make([]int, 0, len(s.Tasks))
	for i := range s.Tasks {
		if !s.Tasks[i].hasParts {
			leaves = append(leaves, i)
		}
	}
	return leaves
}

// WantsOrder reports whether the order that the format implies is to be given.
func (s *Spec) WantsOrder() bool {
	return s.Wants(sdk.ContentTasks) && ImpliesOrder(s.Request)
}

// ImpliesOrder reports whether the [OrderOption] leaves the implied order on.
func ImpliesOrder(request *sdk.LoadRequest) bool { return request.Options[optionOrder] != statedOrder }
