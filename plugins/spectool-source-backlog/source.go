package main

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
)

// contentOfText is what takes more than a task's frontmatter to give.
const contentOfText = sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "backlog",
		Version:     "1.0.0",
		Description: "Backlog.md tasks, from backlog/tasks and backlog/completed",
		Markers:     configFiles(),
		Roots:       configFiles(),
		Options:     []sdk.Option{{Name: optionFolder, Description: "the folder that holds tasks and completed", Default: "backlog"}},
		Codes:       []sdk.Code{codeDuplicateTask},
		Provides:    sdk.ContentSpecs | contentOfText | sdk.ContentFolders,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reader := textfile.NewReader(request)
	settings, diagnostics := readConfig(reader, request)
	var folders []string
	if request.Want.Any(sdk.ContentFolders) {
		folders = []string{settings.folder}
	}
	if request.Want == sdk.ContentFolders {
		return &sdk.LoadReply{Folders: folders, Diagnostics: diagnostics, Read: reader.Visited()}, nil
	}
	tasks, problems := listTasks(reader, settings.folder)
	if len(tasks) > request.Limits.Of(sdk.LimitNodes) {
		return nil, fmt.Errorf("%s: %w", settings.folder, request.Limits.Exceeded(sdk.LimitNodes))
	}
	if err := readTasks(ctx, tasks, request, reader, settings); err != nil {
		return nil, err
	}
	nameTasks(tasks, settings.prefix)

	reply := &sdk.LoadReply{
		Nodes:       make([]sdk.Node, 0, len(tasks)),
		Diagnostics: slices.Concat(diagnostics, problems),
		Folders:     folders,
		Matching:    sdk.Matching{Loose: true},
	}
	for _, task := range tasks {
		if task.node.ID != "" {
			reply.Nodes = append(reply.Nodes, task.node)
		}
		for _, edge := range task.edges {
			edge.From = task.node.ID
			reply.Edges = append(reply.Edges, edge)
		}
		for _, diagnostic := range task.diagnostics {
			diagnostic.Node = task.node.ID
			reply.Diagnostics = append(reply.Diagnostics, diagnostic)
		}
	}
	reply.Omitted = omissions(reader, settings, reply)
	reply.Diagnostics = append(reply.Diagnostics, reader.Warnings()...)
	reply.Read = reader.Visited()
	return reply, nil
}

// listTasks leaves out drafts and the archive, which Backlog.md does not consult.
func listTasks(reader *textfile.Reader, folder string) (tasks []*task, problems []sdk.Diagnostic) {
	completed := path.Join(folder, "completed")
	for shelves := []string{path.Join(folder, "tasks"), completed}; len(shelves) > 0; shelves = shelves[1:] {
		shelf := shelves[0]
		entries, err := reader.Dir(shelf)
		if err != nil && !textfile.Absent(err) {
			problems = append(problems, textfile.Problem(shelf, err))
		}
		for _, entry := range entries {
			if entry.Name()[0] == '.' {
				continue
			}
			if entry.IsDir() {
				shelves = append(shelves, path.Join(shelf, entry.Name()))
			} else if strings.EqualFold(path.Ext(entry.Name()), ".md") {
				tasks = append(tasks, &task{
					node:      sdk.Node{Kind: sdk.KindSpec, State: sdk.StateOpen, File: path.Join(shelf, entry.Name()), Line: 1},
					completed: strings.HasPrefix(shelf, completed),
				})
			}
		}
	}
	return tasks, problems
}

func readTasks(ctx context.Context, tasks []*task, request *sdk.LoadRequest, reader *textfile.Reader, settings config) error {
	var done atomic.Int64
	return parallel.Each(ctx, len(tasks), func(space *scratch, i int) {
		parser := taskParser{reader: reader, config: settings, limits: request.Limits, want: request.Want, scratch: space}
		parser.read(tasks[i])
		if request.Progress != nil {
			request.Progress(int(done.Add(1)), len(tasks))
		}
	})
}
