// Package engine opens projects, answers questions about them, and renders the
// answers. The command line and the MCP server use nothing else of it than a Go
// program can.
//
// Structs here gain fields in later releases, so build them with field names.
package engine

import (
	"context"
	"os"

	"github.com/spectool/spectool/core/internal/workspace"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Engine is what all the workspaces of one program share. Any field may be left
// out. It is safe for concurrent use, and may be copied.
type Engine struct {
	// Plugins supplies the built-in and the installed sources and renderers.
	Plugins Registry
	// Sources and Renderers are the program's own. They take precedence.
	Sources   []sdk.Source
	Renderers []sdk.Renderer
	// Questions are offered beside the built-in ones.
	Questions []*query.Question
	// Terms words advice. Without it, a diagnostic keeps its Fix and its Advice.
	Terms query.Terms

	Limits sdk.Limits
	// WorkingDir is absolute, and where relative paths start. The default is the process's.
	WorkingDir string
	// Confine, if not empty, lists the only folders that may be read or written,
	// as absolute paths free of links.
	Confine []string
	// Cache keeps recent graphs, for a program that asks many questions.
	Cache *Cache
	// Progress takes the count of files read so far. It may be called concurrently.
	Progress func(done, total int)
}

// Registry finds sources and renderers. The registry of package plugins is one.
type Registry interface {
	// Builtin returns the sources that can be asked without starting a program.
	Builtin() []sdk.Source
	// Sources and Renderers return those that work, in order of precedence.
	Sources(ctx context.Context) []sdk.Source
	Renderers(ctx context.Context) []sdk.Renderer
	// Source and Renderer wrap [sdk.ErrUnknownPlugin] for a name that nothing has.
	Source(ctx context.Context, name string) (sdk.Source, error)
	Renderer(ctx context.Context, name string) (sdk.Renderer, error)
	// Unavailable returns the sources that are broken or not installed.
	Unavailable(ctx context.Context) []sdk.Unavailable
	// Exclude bars the programs inside a project from being run.
	Exclude(project string)
}

// Cache keeps recent graphs in memory, and checks every file behind one before
// each reuse. The zero value is empty and safe for concurrent use.
type Cache struct{ graphs workspace.Cache }

// Selection is a choice of what to read.
type Selection struct {
	// Folders are project roots. Without any, one is sought from the working folder upward.
	Folders []string
	// Sources, if not empty, names the only sources to read.
	Sources []string
	// Options holds sources' options by source and option. They override the config.
	Options map[string]map[string]string
	// SpecsDir goes to every source that declares the option "specs-dir".
	SpecsDir string
	// Input, if not nil, is read by the one named source in place of the project's files.
	Input *sdk.Input
	// TrackedOnly is as in [query.Need], for every question.
	TrackedOnly bool
	// RootsOnly leaves out the plans in subfolders, which take a walk of the whole tree to find.
	RootsOnly bool
	// In, if not empty, narrows every answer to these projects, or plans in subfolders.
	In []string
}

// Workspace is one or more opened projects. It is safe for concurrent use.
type Workspace struct {
	engine Engine
	opened *workspace.Workspace
}

// Open finds the selected projects and their sources. It reads only their configs.
func (e *Engine) Open(ctx context.Context, selection Selection) (*Workspace, error) {
	host, err := e.host()
	if err != nil {
		return nil, err
	}
	opened, err := host.Open(ctx, workspace.Selection(selection))
	if err != nil {
		return nil, e.wordError(nil, err)
	}
	opened.TrackedOnly = selection.TrackedOnly
	return &Workspace{engine: *e, opened: opened}, nil
}

// Empty returns a workspace of no project, for the questions that read nothing.
// Like Open, it bars the plugins that lie in the project around the working folder.
func (e *Engine) Empty() (*Workspace, error) {
	host, err := e.host()
	if err != nil {
		return nil, err
	}
	host.Distrust(host.WorkingDir)
	layout := query.Layout{WorkingDir: host.WorkingDir, Limits: e.Limits, Confine: e.Confine}
	return &Workspace{engine: *e, opened: &workspace.Workspace{Layout: layout, Catalog: host.Catalog}}, nil
}

// Layout says where the workspace's projects lie, and which sources read them.
func (w *Workspace) Layout() query.Layout { return w.opened.Layout }

func (e *Engine) host() (*workspace.Host, error) {
	host := &workspace.Host{
		Catalog: workspace.Catalog{OwnSources: e.Sources, OwnRenderers: e.Renderers, Registry: e.Plugins},
		Limits:  e.Limits, WorkingDir: e.WorkingDir, Confine: e.Confine, Progress: e.Progress,
	}
	if e.Cache != nil {
		host.Cache = &e.Cache.graphs
	}
	var err error
	if host.WorkingDir == "" {
		host.WorkingDir, err = os.Getwd()
	}
	return host, err
}
