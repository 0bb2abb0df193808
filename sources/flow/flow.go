// Package flow reads the specs and tasks of a flow-next project from its .flow
// folder, or from the JSON that flowctl prints.
package flow

import (
	"context"
	"errors"
	"io/fs"
	"sync/atomic"
	"syscall"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/jsonwalk"
)

const (
	flowFolder  = ".flow/"
	specsFolder = ".flow/specs"
	epicsFolder = ".flow/epics"
	tasksFolder = ".flow/tasks"
	metaFile    = ".flow/meta.json"
)

// The source's own warnings.
const (
	codeIgnoredFile     sdk.Code = "ignored-file"
	codeCrossSpecTask   sdk.Code = "cross-spec-task"
	codeUnreadableState sdk.Code = "unreadable-state"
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
		Provides:    sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentMentions,
		ReadsInput:  true,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	p := &project{request: request, reader: textfile.NewReader(request), listings: map[string][]fs.DirEntry{}}
	read := p.readFiles
	if request.Input != nil {
		read = p.readInput
	}
	if err := read(ctx); err != nil {
		return nil, err
	}
	reply := p.link()
	if request.Input != nil {
		return reply, nil
	}
	if request.Want.Any(sdk.ContentMentions) {
		if err := p.addMentions(ctx, reply); err != nil {
			return nil, err
		}
	}
	reply.Diagnostics = append(reply.Diagnostics, p.problems...)
	reply.Read = p.reader.Visited()
	return reply, nil
}

// project is the state of one load.
type project struct {
	request  *sdk.LoadRequest
	reader   *textfile.Reader
	listings map[string][]fs.DirEntry

	// items and nodes run in parallel: the specs in flowctl's order, then the tasks.
	items     []item
	nodes     []sdk.Node
	specCount int
	// usesEpics says that the project's flowctl still calls a spec an epic.
	usesEpics bool
	// problems are those that belong to no item.
	problems  []sdk.Diagnostic
	filesRead atomic.Int64
}

// list returns a folder's entries. A folder that is not there is empty.
func (p *project) list(folder string) []fs.DirEntry {
	entries, known := p.listings[folder]
	if !known {
		var err error
		if entries, err = p.reader.Dir(folder); err != nil && !isAbsent(err) {
			p.problems = append(p.problems, textfile.Problem(folder, err))
		}
		p.listings[folder] = entries
	}
	return entries
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// scratch is what one worker keeps between files.
type scratch struct {
	buffer []byte
	cursor jsonwalk.Cursor
}

// readRecord reads a file that holds one JSON object.
func (p *project) readRecord(space *scratch, file string) (record, error) {
	raw, err := p.reader.Bytes(file, sdk.LimitDataBytes, space.buffer)
	if err != nil {
		return record{}, err
	}
	space.buffer = raw
	text := textfile.Decode(raw)
	space.cursor.Reset(text, p.request.Limits)
	var found record
	for key := range space.cursor.Members() {
		found.readMember(&space.cursor, key)
	}
	// JSON starts with ASCII, so anything else is a byte-order mark or a wide encoding.
	found.foreignEncoding = len(text) > 1 && (raw[0] == 0 || raw[0] >= 0x80 || raw[1] == 0)
	return found, space.cursor.End()
}
