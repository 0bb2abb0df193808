package documents

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// task is an entry of the list that the option tasks-key names.
type task struct {
	ID, Title, Content, Status string
	Dependencies               []string
	line                       int
	meaning                    meaning
}

// readTasks reads the list of tasks in a YAML header, and returns how many are finished.
func (d *document) readTasks(header []byte, settings *settings) (progress sdk.Progress) {
	var keys map[string]yaml.Node
	// The header starts the file, so the library's lines are the file's.
	if err := yaml.NewDecoder(bytes.NewReader(header)).Decode(&keys); err != nil {
		if bytes.Contains(header, []byte(settings.tasksKey+":")) {
			d.Fail(d.Node.File, fmt.Errorf("%s cannot be read: %w", settings.tasksKey, err))
		}
		return progress
	}
	taken := map[string]bool{}
	for i, entry := range keys[settings.tasksKey].Content {
		one := task{line: entry.Line}
		if entry.Kind == yaml.ScalarNode {
			one.Title = entry.Value
		} else if entry.Decode(&one) != nil {
			const cause = "a task needs text for its id and status, and a list of dependencies"
			d.Fail(d.Node.File, &textfile.SyntaxError{Line: entry.Line, Cause: cause})
			continue
		}
		for one.ID = cmp.Or(one.ID, strconv.Itoa(i+1)); taken[one.ID]; {
			one.ID += "+"
		}
		taken[one.ID] = true
		one.Status = cmp.Or(one.Status, "open")
		one.meaning = d.meaningOf(one.Status, one.line, settings)
		d.tasks = append(d.tasks, one)
		progress.Total++
		if one.meaning.state.Finished() {
			progress.Done++
		}
	}
	return progress
}

// addTasks runs once the document's id is settled.
func (d *document) addTasks(reply *sdk.LoadReply) {
	for _, one := range d.tasks {
		title, _, _ := strings.Cut(cmp.Or(one.Title, one.Content, one.ID), "\n")
		work := specdir.Work{Reader: d.Fork(nil), Node: sdk.Node{
			ID: d.Node.ID + "/" + one.ID, Kind: sdk.KindTask, Title: specdir.Shorten(title), File: d.Node.File, Line: one.line, Area: d.Node.Area,
		}}
		one.meaning.apply(&work, one.Status)
		work.CloseBy("set its status to completed")
		work.ChildOf(d.Node.ID)
		for _, other := range one.Dependencies {
			work.DependOn(d.Node.ID+"/"+other, d.Node.File, one.line)
		}
		work.AddText(sdk.Passage{File: d.Node.File, Line: one.line, Embedded: true}, []byte(one.Content))
		work.AddTo(reply)
	}
}
