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

const (
	changesFolder      = "openspec/changes"
	archiveFolder      = changesFolder + "/archive"
	capabilitiesFolder = "openspec/specs"
)

const codeNestedChange sdk.Code = "nested-change"

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "openspec",
		Description: "OpenSpec changes and their tasks",
		Provides:    specdir.Content,
		Markers:     []string{changesFolder, capabilitiesFolder},
		Roots:       []string{changesFolder, capabilitiesFolder},
		Options:     []sdk.Option{tasklist.OrderOption()},
		PlansTasks:  true,
		Codes:       []sdk.Code{codeNestedChange},
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		all := project{ids: map[string]string{}}
		for _, folder := range reader.List(changesFolder).Folders() {
			if folder != archiveFolder {
				all.changes = append(all.changes, change{folder: folder, id: path.Base(folder)})
			}
		}
		for _, folder := range reader.List(archiveFolder).Folders() {
			all.changes = append(all.changes, change{folder: folder, id: path.Base(folder), archived: true})
		}
		all.nameChanges()
		all.schemas = readSchemas(reader)
		reply.Folders = []string{"openspec"}
		return tasklist.ReadAll(ctx, reader, reply, len(all.changes), func(spec *tasklist.Spec, index int) {
			all.readChange(spec, all.changes[index])
		})
	})
}

type project struct {
	changes []change
	// ids gives a change's id by each of its names.
	ids     map[string]string
	schemas schemas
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
