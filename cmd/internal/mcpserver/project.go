package mcpserver

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// homeProject is where the server was started: the project of a call that names none.
type homeProject struct {
	selection engine.Selection
	// folder is its one folder, free of links, or "" if it has several or none.
	folder string
	// chosen says that the user named it with -C, so that the client's roots do not replace it.
	chosen bool
	// bounds are the project and its workspace, as they were at the start. They are
	// empty if the server started outside any project, or with --root.
	bounds bounds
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
	probe := home.selection
	probe.RootsOnly = len(probe.In) == 0 // The working folder may be the whole disk.
	opened, err := asker.Open(ctx, probe)
	if err != nil {
		if kind := query.ErrorOf(err).Kind; kind == query.Usage || kind == query.BadPath {
			return home, err
		}
	} else if len(selection.Folders) <= 1 {
		home.folder = opened.Layout().Base
	}
	if len(asker.Confine) == 0 {
		home.bounds = home.startingBounds(ctx, asker)
	}
	return home, nil
}

// startingBounds also has the folders that the user's own -C and -d name.
func (h homeProject) startingBounds(ctx context.Context, asker engine.Engine) (found bounds) {
	typed := query.Layout{WorkingDir: asker.WorkingDir}
	for _, folder := range h.selection.Folders {
		found = found.with(withWorkspace(ctx, asker, typed.Absolute(folder))...)
	}
	if !h.chosen {
		found = boundsAround(ctx, asker, asker.WorkingDir)
	}
	if h.selection.SpecsDir == "" {
		return found
	}
	for _, start := range []query.Layout{{WorkingDir: h.folder}, typed} {
		if folder := start.Absolute(h.selection.SpecsDir); isFolder(folder) {
			return found.with(cmp.Or(h.folder, asker.WorkingDir), folder)
		}
	}
	return found
}

// needsRoots reports whether a call cannot be answered from the server's own project.
func (h homeProject) needsRoots(asker engine.Engine, path string) bool {
	if len(asker.Confine) > 0 {
		return false
	}
	return len(h.bounds) == 0 || filepath.IsAbs(path) && !h.bounds.withWorktrees().contain(path)
}

// open gives the workspace that a call asks about, and where the paths in its arguments start.
func (h homeProject) open(
	ctx context.Context, asker engine.Engine, common shared, clientRoots func(context.Context) []string,
) (_ *engine.Workspace, workingDir string, err error) {
	path := common.projectPath
	if path != "" && !filepath.IsAbs(path) {
		return nil, "", query.Errorf(query.BadPath, "project_path must be absolute, not %q", path)
	}
	var roots []string
	if path != "" || !h.chosen {
		roots = slices.DeleteFunc(slices.Clone(clientRoots(ctx)), func(root string) bool { return !isFolder(root) || !isAllowed(asker, root) })
	}
	projects := projectsAmong(ctx, asker, roots)
	if asker.Confine, err = h.boundsOfCall(ctx, asker, path, slices.Concat(projects, roots)); err != nil {
		return nil, "", err
	}
	selection := h.selection
	switch {
	case path != "":
		root, _ := enclosingProject(ctx, asker, filepath.Clean(path))
		// The flags that describe the server's project hold when a call names it.
		if safefile.RealPath(root) != h.folder {
			selection = engine.Selection{}
			asker.WorkingDir = root
		}
		selection.Folders = []string{root}
		workingDir = safefile.RealPath(path)
	case len(projects) > 0:
		selection.Folders = projects
		asker.WorkingDir = projects[0]
	}
	if len(common.sources) > 0 {
		selection.Sources = common.sources
		if !takeSpecsFolder(ctx, asker, common.sources) {
			selection.SpecsDir = ""
		}
	}
	if len(common.projects) > 0 {
		selection.In = common.projects
	}
	opened, err := asker.Open(ctx, selection)
	if err != nil {
		return nil, "", err
	}
	return opened, cmp.Or(workingDir, opened.Layout().Base), nil
}

// boundsOfCall returns the first that there is: --root, the client's roots, the server's
// project, or the project that the call names. It refuses a path outside them.
func (h homeProject) boundsOfCall(ctx context.Context, asker engine.Engine, path string, clientRoots []string) (bounds, error) {
	own := bounds(asker.Confine)
	switch {
	case len(own) > 0:
	case len(clientRoots) > 0:
		if h.chosen {
			own = h.bounds
		}
		for _, root := range clientRoots {
			own = own.with(withWorkspace(ctx, asker, root)...)
		}
	case len(h.bounds) > 0:
		own = h.bounds
	case path == "" && !safefile.HoldsHome(asker.WorkingDir):
		own = own.with(asker.WorkingDir)
	default:
		folder := cmp.Or(path, asker.WorkingDir)
		if !isFolder(folder) {
			return nil, query.Errorf(query.BadPath, "%s is not a folder", folder)
		}
		if own = boundsAround(ctx, asker, filepath.Clean(folder)); len(own) == 0 {
			return nil, notAProject(folder)
		}
	}
	all := own
	if len(asker.Confine) == 0 {
		all = own.withWorktrees()
	}
	if path != "" && !all.contain(filepath.Clean(path)) {
		return nil, own.refusal(path)
	}
	return all, nil
}

// takeSpecsFolder reports whether the server's -d applies to any of the sources that a call names.
func takeSpecsFolder(ctx context.Context, asker engine.Engine, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		source, err := asker.Plugins.Source(ctx, name)
		return err == nil && slices.ContainsFunc(source.Describe().Options, func(option sdk.Option) bool { return option.Name == "specs-dir" })
	})
}

func isAllowed(asker engine.Engine, folder string) bool {
	return len(asker.Confine) == 0 || bounds(asker.Confine).contain(folder)
}

// enclosingProject returns the project that a folder lies in, if a source, a config or a
// repository marks one, and otherwise the folder.
func enclosingProject(ctx context.Context, asker engine.Engine, folder string) (root string, isMarked bool) {
	if !isFolder(folder) || !isAllowed(asker, folder) {
		return folder, false
	}
	asker.WorkingDir = folder
	opened, err := asker.Open(ctx, engine.Selection{RootsOnly: true})
	if err != nil {
		return folder, false
	}
	layout := opened.Layout()
	isMarked = layout.Listed || len(layout.Projects[0].Sources) > 0 || exists(filepath.Join(layout.Base, ".git"))
	if isMarked && (!safefile.HoldsHome(layout.Base) || layout.Base == safefile.RealPath(folder)) {
		return layout.Base, true
	}
	return folder, false
}

// projectsAmong returns the marked projects among a client's roots, or else the first root.
func projectsAmong(ctx context.Context, asker engine.Engine, roots []string) (projects []string) {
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
