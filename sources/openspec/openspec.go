// Package openspec reads OpenSpec projects: a folder for each change, with its
// proposal and a list of tasks.
package openspec

import (
	"context"
	"path"
	"slices"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const toolFolder = "openspec"

const (
	// codeNestedChange is a warning: an OpenSpec change lies within another folder and is not read, so the answer is incomplete.
	codeNestedChange sdk.Code = "nested-change"
	// codeExternalStore is a warning: the changes lie in a store elsewhere, which `-d` must name, so the answer is incomplete.
	codeExternalStore sdk.Code = "external-store"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	markers := []string{toolFolder + "/changes", toolFolder + "/specs", toolFolder + "/config.yaml", toolFolder + "/config.yml"}
	return sdk.SourceInfo{
		Name:        "openspec",
		Description: "OpenSpec changes and their tasks",
		Provides:    specdir.Content | sdk.ContentRequirements,
		Markers:     markers,
		Roots:       markers,
		Options:     []sdk.Option{specdir.FolderOption("the folder that holds changes and specs", toolFolder), tasklist.OrderOption()},
		PlansTasks:  true,
		Codes:       tasklist.Codes(codeNestedChange, codeExternalStore),
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		all := project{ids: map[string]string{}}
		all.home, _ = reader.Home(toolFolder)
		archiveFolder := path.Join(all.home, "changes/archive")
		for _, folder := range reader.List(path.Dir(archiveFolder)).Folders() {
			if folder != archiveFolder {
				all.changes = append(all.changes, change{folder: folder, id: path.Base(folder)})
			}
		}
		for _, folder := range reader.List(archiveFolder).Folders() {
			all.changes = append(all.changes, change{folder: folder, id: path.Base(folder), archived: true})
		}
		all.nameChanges()
		all.readConfig(reader)
		capabilities := all.readCapabilities(reader)
		reply.Folders = []string{all.home}
		err := tasklist.ReadAll(ctx, reader, reply, len(all.changes), func(spec *tasklist.Spec, index int) {
			all.readChange(spec, all.changes[index])
		})
		for i := range capabilities {
			capabilities[i].AddTo(reply)
		}
		return err
	})
}

type project struct {
	home    string
	changes []change
	// ids gives a change's id by each of its names.
	ids map[string]string
	// capabilities gives the id of each by its name, if they are wanted.
	capabilities map[string]string
	// defaultSchema is the schema of a change that names none.
	defaultSchema string
	// taskPatterns gives the pattern of the task files by the name of each of the project's own schemas.
	taskPatterns map[string]string
}

type change struct {
	folder, id string
	archived   bool
}

// cutDate splits the name of an archived change into the day and its earlier name.
func cutDate(name string) (day sdk.Date, rest string) {
	const length = len(time.DateOnly)
	if len(name) <= length+1 || name[length] != '-' || specdir.Date(name[:length]) == "" {
		return "", name
	}
	return sdk.Date(name[:length]), name[length+1:]
}

// nameChanges gives a name that was used again to the active change, or else to the latest.
func (p *project) nameChanges() {
	for i := range p.changes {
		change := &p.changes[i]
		if p.ids[change.id] != "" {
			change.id = "archive/" + change.id
		}
		p.ids[change.id] = change.id
	}
	for _, change := range slices.Backward(p.changes) {
		if _, name := cutDate(change.id); change.archived && p.ids[name] == "" {
			p.ids[name] = change.id
		}
	}
}
