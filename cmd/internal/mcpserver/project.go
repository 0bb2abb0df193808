package mcpserver

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
)

// homeProject is the project of a call that names none.
type homeProject struct {
	selection workspace.Selection
	// folder is its one folder, free of links, or "" if it has several or none.
	folder string
}

func resolveRoots(host *workspace.Host, typed []string) ([]string, error) {
	var roots []string
	for _, folder := range typed {
		root, err := filepath.EvalSymlinks(host.Absolute(folder))
		if info, statErr := os.Stat(root); folder == "" || err != nil || statErr != nil || !info.IsDir() {
			return nil, fault.New(fault.Usage, "--root %q is not a folder", folder)
		}
		roots = append(roots, root)
	}
	return roots, nil
}

// findHome opens the server's project once, which bars the plugins inside it and
// refuses wrong flags. A fault in its files is left for the calls to report.
func findHome(ctx context.Context, host workspace.Host, selection workspace.Selection) (homeProject, error) {
	unconfined := host
	unconfined.Confine = nil
	unconfined.DistrustSurroundings()

	workingDir, _ := filepath.EvalSymlinks(host.WorkingDir)
	inside := slices.ContainsFunc(host.Confine, func(root string) bool { return safefile.Within(root, workingDir) })
	if len(selection.Folders) == 0 && len(host.Confine) > 0 && !inside {
		selection.Folders = host.Confine[:1]
	}
	home := homeProject{selection: selection}
	opened, err := openBarred(ctx, &host, selection)
	if err != nil {
		if kind := fault.Of(err).Kind; kind == fault.Usage || kind == fault.BadPath {
			return home, err
		}
	} else if len(selection.Folders) <= 1 {
		home.folder = opened.Base
	}
	return home, nil
}

// open gives the session that a call asks about. Paths in the call's arguments
// start where those in its answer do.
func (h homeProject) open(ctx context.Context, host *workspace.Host, given arguments) (*ops.Session, error) {
	selection := h.selection
	if path := given.text(projectPath); path != "" {
		if !filepath.IsAbs(path) {
			return nil, fault.New(fault.BadPath, "project_path must be absolute, not %q", path)
		}
		// The flags that describe the server's project hold when a call names it.
		if resolved, err := filepath.EvalSymlinks(filepath.Clean(path)); err != nil || resolved != h.folder {
			selection, host.WorkingDir = workspace.Selection{}, filepath.Clean(path)
		}
		selection.Folders = []string{path}
	}
	if sources := given.list(sourceNames); len(sources) > 0 {
		selection.Sources = sources
	}
	opened, err := openBarred(ctx, host, selection)
	if err != nil {
		return nil, err
	}
	host.WorkingDir = opened.Base
	return &ops.Session{Workspace: opened, OverMCP: true}, nil
}

// openBarred bars a project's plugins even if its config stops Open short of
// that, since the server goes on to list plugins.
func openBarred(ctx context.Context, host *workspace.Host, selection workspace.Selection) (*workspace.Workspace, error) {
	opened, err := host.Open(ctx, selection)
	if err != nil && fault.Of(err).Kind == fault.BadConfig {
		for _, folder := range selection.Folders {
			host.Registry.Exclude(host.Absolute(folder))
		}
	}
	return opened, err
}
