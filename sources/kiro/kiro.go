// Package kiro reads the specs of Kiro and of cc-sdd: a folder for each, with its
// requirements, its design and a numbered list of tasks.
package kiro

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const specsFolder = ".kiro/specs"

// codeStrayTasks is a warning: a file in `.kiro/specs` has unticked boxes, but belongs to no spec.
const codeStrayTasks sdk.Code = "stray-tasks"

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "kiro",
		Description: "Kiro and cc-sdd specs and their tasks",
		Provides:    specdir.Content | sdk.ContentRequirements,
		Markers:     []string{specsFolder, specsFolder + "/*/requirements.md", specsFolder + "/*/bugfix.md"},
		Roots:       []string{specsFolder},
		Options:     []sdk.Option{specdir.FolderOption("the folder of specs", specsFolder), tasklist.OrderOption()},
		PlansTasks:  true,
		Codes:       tasklist.Codes(codeStrayTasks),
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		all := project{Reader: reader, ids: map[string]string{}}
		all.home, _ = reader.Home(specsFolder)
		all.search(reader.List(all.home), 1)
		for _, folder := range all.folders {
			if name := path.Base(folder.Path); all.ids[name] == "" {
				all.ids[name] = all.idOf(folder)
			}
			all.ids[all.idOf(folder)] = all.idOf(folder)
		}
		roadmap := all.readRoadmap()
		reply.Omitted = roadmap.omitted
		reply.Folders = []string{all.home}
		return tasklist.ReadAll(ctx, reader, reply, len(all.folders), func(spec *tasklist.Spec, index int) {
			all.readSpec(spec, all.folders[index], roadmap)
		})
	})
}

type project struct {
	*specdir.Reader
	home    string
	folders []specdir.Folder
	// ids gives a spec's id by that, and by its folder's name.
	ids map[string]string
}

func (p *project) idOf(folder specdir.Folder) string { return specdir.Below(p.home, folder.Path) }

func mainFile(folder specdir.Folder) string {
	return cmp.Or(folder.File("requirements.md"), folder.File("bugfix.md"), folder.File("design.md"), folder.File("tasks.md"))
}

// search takes any folder that is not a spec as a group. The depth bounds loops of links.
func (p *project) search(group specdir.Folder, depth int) {
	const maxDepth = 6
	p.warnOfStrayTasks(group)
	for _, inner := range group.Folders() {
		switch folder := p.List(inner); {
		case mainFile(folder) != "" || folder.Unreadable:
			p.folders = append(p.folders, folder)
		case depth < maxDepth:
			p.search(folder, depth+1)
		case len(folder.Folders()) > 0:
			fault := &textfile.SyntaxError{Cause: "the folders below lie too deep to be read"}
			p.Diagnostics = append(p.Diagnostics, textfile.Problem(inner, fault))
		}
	}
}

// warnOfStrayTasks names the files with unticked boxes that lie in a group, where Kiro does not read them either.
func (p *project) warnOfStrayTasks(group specdir.Folder) {
	for _, entry := range group.Entries {
		if !strings.EqualFold(path.Ext(entry.Name()), ".md") || isArchived(p.idOf(group)) {
			continue
		}
		file := group.Path + "/" + entry.Name()
		text, _ := p.Markdown(file) // It is no spec, so no answer rests on it.
		if boxes := textfile.Boxes(text); boxes.Done < boxes.Total {
			p.Diagnostics = append(p.Diagnostics, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeStrayTasks, File: file, Line: 1,
				Message: "this file has unticked boxes, but belongs to no spec, so they are not counted as work",
				Fix:     "move them to " + p.home + "/NAME/tasks.md",
			})
		}
	}
}
