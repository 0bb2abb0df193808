// Package taskmaster reads Task Master projects: one JSON file of tasks and their
// subtasks, in one or more tags.
package taskmaster

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

const (
	toolFolder = ".taskmaster"
	// Older releases keep these two.
	oldConfigFile = ".taskmasterconfig"
	oldTasksFile  = "tasks/tasks.json"

	defaultTag = "master"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "taskmaster",
		Description: "Task Master tasks and their subtasks",
		Provides:    specdir.Content,
		Markers:     []string{toolFolder, toolFolder + "/tasks/tasks.json", oldConfigFile, oldTasksFile},
		Roots:       []string{toolFolder, oldConfigFile},
		Options:     []sdk.Option{specdir.FolderOption("the folder that holds tasks/tasks.json", toolFolder)},
		PlansTasks:  true,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		home, _ := reader.Home(toolFolder)
		file, text, err := findTasks(reader, home)
		if textfile.Absent(err) || file == "" {
			return nil
		}
		reply.Folders = []string{home}
		if file == oldTasksFile {
			reply.Folders = append(reply.Folders, path.Dir(file))
		}
		var tags []tag
		if err == nil {
			tags, err = parse(text, request)
		}
		if err != nil {
			reply.Diagnostics = append(reply.Diagnostics, textfile.Problem(file, err))
			return nil
		}
		active := activeTag(reader, home)
		for _, tag := range tags {
			graph := graph{Reader: reader, reply: reply, file: file, tag: tag.name, isActive: tag.name == active, isOnly: len(tags) == 1}
			graph.add(tag.tasks)
		}
		return nil
	})
}

// findTasks returns no file where the older path, which is a common one, holds something else.
func findTasks(reader *specdir.Reader, home string) (file string, text []byte, err error) {
	tasksFile := cmp.Or(reader.List(path.Join(home, "tasks")).File("tasks.json"), path.Join(home, "tasks/tasks.json"))
	if text, err = reader.Files.Text(tasksFile, sdk.LimitDataBytes); !textfile.Absent(err) {
		return tasksFile, text, err
	}
	text, err = reader.Files.Text(oldTasksFile, sdk.LimitDataBytes)
	has := func(key string) bool { return bytes.Contains(text, []byte(`"`+key+`"`)) }
	if err != nil || has("dependencies") && (has("testStrategy") || has("subtasks")) {
		return oldTasksFile, text, err
	}
	if _, err := reader.Files.Stat(oldConfigFile); textfile.Absent(err) {
		return "", nil, nil
	}
	return oldTasksFile, text, nil
}

func activeTag(reader *specdir.Reader, home string) (name string) {
	if name = os.Getenv("TASKMASTER_TAG"); name != "" {
		return name
	}
	stateFile := path.Join(home, "state.json")
	text := reader.Data(stateFile)
	if len(text) == 0 {
		return defaultTag
	}
	var cursor jsonwalk.Cursor
	cursor.Reset(text, reader.Request.Limits)
	for key := range cursor.Members() {
		if string(key) == "currentTag" {
			name = cursor.Text()
		}
	}
	if err := cursor.End(); err != nil {
		reader.Diagnostics = append(reader.Diagnostics, textfile.Problem(stateFile, err))
	}
	return cmp.Or(name, defaultTag)
}
