// Package flow reads the specs and tasks of a flow-next project from its .flow
// folder, or from the JSON that flowctl prints.
package flow

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	flowFolder  = ".flow/"
	specsFolder = ".flow/specs"
	epicsFolder = ".flow/epics"
	tasksFolder = ".flow/tasks"
	metaFile    = ".flow/meta.json"

	optionTrackedOnly = "tracked-only"

	provides = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies | sdk.ContentFolders |
		sdk.ContentRequirements
)

// The source's own diagnostics.
const (
	// codeIgnoredFile is a warning: a spec whose file name is no id, or a task file without an `id`. Other JSON files among the tasks
	// are passed over.
	codeIgnoredFile sdk.Code = "ignored-file"
	// codeCrossSpecTask is a warning: a task depends on something outside its spec. flowctl never counts that as met, so the task is
	// not offered.
	codeCrossSpecTask sdk.Code = "cross-spec-task"
	// codeUnreadableState is a warning: the run-time state cannot be read, so the committed status is used. The answer is incomplete.
	codeUnreadableState sdk.Code = "unreadable-state"
	// codeStaleTasks is a note: a task's text records its completion, but it reads `todo` for want of run-time state.
	codeStaleTasks sdk.Code = "stale-task-status"
)

type source struct{}

// New returns the source "flow".
func New() sdk.Source { return source{} }

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "flow",
		Version:     "1.0.0",
		Description: "flow-next specs and tasks in .flow/, or flowctl's JSON",
		Markers:     []string{specsFolder, epicsFolder, metaFile},
		Roots:       []string{specsFolder, epicsFolder, metaFile},
		Provides:    provides,
		ReadsInput:  true,
		Codes:       []sdk.Code{codeIgnoredFile, codeCrossSpecTask, codeUnreadableState, codeStaleTasks},
		Options: []sdk.Option{{
			Name: optionTrackedOnly, Description: "leave out flowctl's run-time state, so that every clone gives the same answer",
			Default: "false", Choices: []string{"true", "false"},
		}},
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	p := &project{
		request: request, want: cmp.Or(request.Want, provides), reader: textfile.NewReader(request), listings: map[string][]fs.DirEntry{},
	}
	read := p.readFiles
	if request.Input != nil {
		read = p.readInput
	}
	if p.want != sdk.ContentFolders {
		if err := read(ctx); err != nil {
			return nil, err
		}
	}
	reply := p.link()
	if request.Input == nil {
		if err := p.addDocuments(ctx, reply); err != nil {
			return nil, err
		}
		reply.Read = p.reader.Visited()
	}
	reply.Nodes = nodesOf(p.specs, p.tasks)
	if p.want.Any(sdk.ContentFolders) {
		reply.Folders = []string{path.Clean(flowFolder)}
	}
	reply.Diagnostics = slices.Concat(reply.Diagnostics, p.problems, p.reader.Warnings())
	return reply, ctx.Err()
}

// project is the state of one load.
type project struct {
	request  *sdk.LoadRequest
	want     sdk.Content
	reader   *textfile.Reader
	listings map[string][]fs.DirEntry

	// specs and tasks are each in flowctl's order.
	specs, tasks []item
	// unsettled holds the tasks of open specs that read "todo" only because flowctl has no state for them.
	unsettled map[string]bool
	// usesEpics says that the project's flowctl still calls a spec an epic.
	usesEpics bool
	// problems are those that belong to no item.
	problems []sdk.Diagnostic
}

// list returns a folder's entries. A folder that is not there is empty.
func (p *project) list(folder string) []fs.DirEntry {
	entries, known := p.listings[folder]
	if !known {
		var err error
		if entries, err = p.reader.Dir(folder); err != nil && !textfile.Absent(err) {
			p.problems = append(p.problems, textfile.Problem(folder, err))
		}
		p.listings[folder] = entries
	}
	return entries
}

// readRecord reads a file that holds one JSON object.
func (p *project) readRecord(file string) (record, error) {
	raw, err := p.reader.Bytes(file, sdk.LimitDataBytes, nil)
	if err != nil {
		return record{}, err
	}
	var text []byte
	if strings.HasPrefix(file, flowFolder) {
		text = p.reader.Decode(file, raw)
	} else { // a state file may lie outside the project, where no warning can point
		text = textfile.Decode(raw)
	}
	var cursor jsonwalk.Cursor
	cursor.Reset(text, p.request.Limits)
	var found record
	for key := range cursor.Members() {
		found.readMember(&cursor, key)
	}
	// JSON starts with ASCII, so anything else is a byte-order mark or a wide encoding.
	found.foreignEncoding = len(text) > 1 && (raw[0] == 0 || raw[0] >= 0x80 || raw[1] == 0)
	return found, cursor.End()
}
