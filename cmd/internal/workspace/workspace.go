// Package workspace finds the projects that a question is about, chooses their
// sources, and loads them into one graph.
package workspace

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/config"
	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Host is what all the questions of one process share.
type Host struct {
	Registry *plugins.Registry
	Limits   sdk.Limits
	// WorkingDir is absolute, and where relative paths start.
	WorkingDir string
	// Confine, if not empty, lists the only folders that may be read or written,
	// as absolute paths free of links.
	Confine []string
	// Cache and Progress may be nil.
	Cache    *Cache
	Progress func(done, total int)
}

// Selection is the user's choice of what to read.
type Selection struct {
	// Folders are project roots. Without any, one is sought from the working folder.
	Folders []string
	Sources []string
	Input   *sdk.Input
	// SpecsDir is lean-spec's folder.
	SpecsDir string
}

// Workspace is one or more projects, ready to load.
type Workspace struct {
	*Host
	Projects []*Project
	// Base is the folder that the paths in answers start from.
	Base string
	// Config is the first folder's.
	Config *config.Config

	named []sdk.Source
	input *sdk.Input
	// broken warns of installed sources that might have applied.
	broken []sdk.Diagnostic
}

// Project is one root folder.
type Project struct {
	Name string
	// Root is absolute and free of links. Folder is the way there from the
	// workspace's base, with forward slashes, or "" if they are the same.
	Root, Folder string
	// Sources are those that recognise the project, in the registry's order.
	Sources []sdk.Source
	// Deleted are files whose removal a question is about.
	Deleted []string

	// namedByConfig tells a chosen name from that of the folder.
	namedByConfig bool
	options       map[string]map[string]string
}

// Open finds the selected projects and their sources. It reads only configs.
func (h *Host) Open(ctx context.Context, selection Selection) (*Workspace, error) {
	workspace := &Workspace{Host: h, input: selection.Input}
	folders := selection.Folders
	if len(folders) == 0 {
		folders = []string{h.findRoot(ctx)}
	}
	for _, folder := range folders {
		if err := workspace.addFolder(folder); err != nil {
			return nil, err
		}
	}
	if err := workspace.checkNames(); err != nil {
		return nil, err
	}
	if len(folders) > 1 {
		workspace.Base = realPath(h.WorkingDir)
	}
	for _, project := range workspace.Projects {
		h.Registry.Exclude(project.Root)
	}
	if err := workspace.nameSources(ctx, selection.Sources); err != nil {
		return nil, err
	}
	for _, project := range workspace.Projects {
		if project.Root != workspace.Base {
			project.Folder = Relative(workspace.Base, project.Root)
		}
		if err := workspace.chooseSources(ctx, project, selection.SpecsDir); err != nil {
			return nil, err
		}
	}
	return workspace, nil
}

// Roots returns the base and each project's root.
func (w *Workspace) Roots() []string {
	roots := []string{w.Base}
	for _, project := range w.Projects {
		roots = append(roots, project.Root)
	}
	return roots
}

// Reader reads files below a root, under the host's limits and confinement.
func (h *Host) Reader(root string) *textfile.Reader {
	return textfile.NewReader(&sdk.LoadRequest{Root: root, Limits: h.Limits, Confine: h.Confine})
}

// addFolder adds the projects that a folder's config lists, or else the folder.
func (w *Workspace) addFolder(folder string) error {
	root, err := w.admit(w.Absolute(folder), folder)
	if err != nil {
		return err
	}
	shownAs := w.configName(root)
	found, err := config.Read(w.Reader(root), w.Limits, shownAs)
	if err != nil {
		return err
	}
	if w.Config == nil {
		w.Config, w.Base = found, root
	}
	if len(found.Projects) == 0 || w.input != nil {
		w.addProject(&Project{Name: filepath.Base(root), Root: root})
		return nil
	}
	for _, listed := range found.Projects {
		path := filepath.FromSlash(strings.ReplaceAll(listed.Value, `\`, "/"))
		if !filepath.IsAbs(path) {
			path = filepath.Join(root, path)
		}
		member, err := w.admit(path, listed.Value)
		if err != nil {
			return config.Invalid(shownAs, listed.Line, "project "+listed.Key+": "+fault.Of(err).Message)
		}
		w.addProject(&Project{Name: listed.Key, Root: member, namedByConfig: true})
	}
	return nil
}

func (w *Workspace) addProject(project *Project) {
	at := slices.IndexFunc(w.Projects, func(other *Project) bool { return other.Root == project.Root })
	if at < 0 {
		w.Projects = append(w.Projects, project)
	} else if !w.Projects[at].namedByConfig {
		w.Projects[at] = project
	}
}

func (w *Workspace) checkNames() error {
	roots := map[string]string{}
	for _, project := range w.Projects {
		if other, taken := roots[project.Name]; taken {
			return fault.New(fault.Usage, "two projects are named %s: %s and %s", project.Name, Relative(w.WorkingDir, other), Relative(w.WorkingDir, project.Root)).
				Try("Give them different names under projects in " + config.File + ".")
		}
		roots[project.Name] = project.Root
	}
	return nil
}

// admit returns a folder without its links, if it may be read. It says the same
// of every path outside the confinement, whether or not that exists.
func (h *Host) admit(path, shownAs string) (string, error) {
	root := realPath(path)
	if !h.allows(root) {
		return "", fault.New(fault.BadPath, "%s is outside the folders that may be read", shownAs).Try("Use a path below: " + strings.Join(h.Confine, ", "))
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return "", fault.New(fault.BadPath, "%s is not a folder", shownAs)
	}
	return root, nil
}

func (h *Host) allows(path string) bool {
	return len(h.Confine) == 0 || slices.ContainsFunc(h.Confine, func(allowed string) bool { return safefile.Within(allowed, path) })
}

func (w *Workspace) configName(root string) string {
	return Relative(realPath(w.WorkingDir), filepath.Join(root, config.File))
}
