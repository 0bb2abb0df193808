package mcpserver

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
)

// homeProject is the project of a call that names none.
type homeProject struct {
	selection engine.Selection
	// folder is its one folder, free of links, or "" if it has several or none.
	folder string
	// chosen says that the user named it, so that the client's roots do not count.
	chosen bool
}

func resolveRoots(workingDir string, typed []string) ([]string, error) {
	var roots []string
	for _, folder := range typed {
		root := safefile.RealPath((&query.Layout{WorkingDir: workingDir}).Absolute(folder))
		if info, err := os.Stat(root); folder == "" || err != nil || !info.IsDir() {
			return nil, query.Errorf(query.Usage, "--root %q is not a folder", folder)
		}
		roots = append(roots, root)
	}
	return roots, nil
}

func isAllowed(asker engine.Engine, folder string) bool {
	folder = safefile.RealPath(folder)
	return len(asker.Confine) == 0 || slices.ContainsFunc(asker.Confine, func(root string) bool { return safefile.Within(root, folder) })
}

// findHome opens the server's project once, which bars the plugins inside it and
// refuses wrong flags. A fault in its files is left for the calls to report.
func findHome(ctx context.Context, asker engine.Engine, selection engine.Selection) (homeProject, error) {
	unconfined := asker
	unconfined.Confine = nil
	if _, err := unconfined.Empty(); err != nil {
		return homeProject{}, err
	}
	home := homeProject{selection: selection, chosen: len(selection.Folders) > 0}
	if !home.chosen && !isAllowed(asker, asker.WorkingDir) {
		home.selection.Folders = asker.Confine[:1]
	}
	opened, err := asker.Open(ctx, home.selection)
	if err != nil {
		if kind := query.ErrorOf(err).Kind; kind == query.Usage || kind == query.BadPath {
			return home, err
		}
	} else if len(selection.Folders) <= 1 {
		home.folder = opened.Layout().Base
	}
	return home, nil
}

// open gives the workspace that a call asks about, and where the paths in its arguments start.
func (h homeProject) open(
	ctx context.Context, asker engine.Engine, common shared, clientRoots func(context.Context) []string,
) (_ *engine.Workspace, workingDir string, _ error) {
	selection := h.selection
	switch path := common.projectPath; {
	case path != "" && !filepath.IsAbs(path):
		return nil, "", query.Errorf(query.BadPath, "project_path must be absolute, not %q", path)
	case path != "":
		root, _ := enclosingProject(ctx, asker, filepath.Clean(path))
		// The flags that describe the server's project hold when a call names it.
		if safefile.RealPath(root) != h.folder {
			selection = engine.Selection{}
			asker.WorkingDir = root
		}
		selection.Folders = []string{root}
		workingDir = safefile.RealPath(path)
	case !h.chosen:
		if projects := projectsAmong(ctx, asker, clientRoots(ctx)); len(projects) > 0 {
			selection.Folders = projects
			asker.WorkingDir = projects[0]
		}
	}
	if len(common.sources) > 0 {
		selection.Sources = common.sources
	}
	opened, err := asker.Open(ctx, selection)
	if err != nil {
		return nil, "", err
	}
	return opened, cmp.Or(workingDir, opened.Layout().Base), nil
}

// enclosingProject returns the project that a folder lies in, if a source or a
// config marks one, and otherwise the folder.
func enclosingProject(ctx context.Context, asker engine.Engine, folder string) (root string, isMarked bool) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || !isAllowed(asker, folder) {
		return folder, false
	}
	asker.WorkingDir = folder
	opened, err := asker.Open(ctx, engine.Selection{})
	if err != nil {
		return folder, false
	}
	if layout := opened.Layout(); layout.Listed || len(layout.Projects[0].Sources) > 0 {
		return layout.Base, true
	}
	return folder, false
}

// projectsAmong returns the marked projects among a client's roots, or else the first root.
func projectsAmong(ctx context.Context, asker engine.Engine, roots []string) (projects []string) {
	roots = slices.DeleteFunc(slices.Clone(roots), func(root string) bool { return !isAllowed(asker, root) })
	for _, folder := range roots {
		if root, isMarked := enclosingProject(ctx, asker, folder); isMarked && !slices.Contains(projects, root) {
			projects = append(projects, root)
		}
	}
	if len(projects) == 0 {
		return roots[:min(len(roots), 1)]
	}
	return projects
}
