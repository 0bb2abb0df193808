// Package workspace finds the projects that a question is about, chooses their
// sources, and loads them into one graph.
package workspace

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// Host is what all the workspaces of one program share. Package engine documents its fields.
type Host struct {
	Catalog
	Limits     sdk.Limits
	WorkingDir string
	Confine    []string
	Cache      *Cache
	Progress   func(done, total int)
}

// Selection is the user's choice of what to read. Package engine documents its fields.
type Selection struct {
	Folders     []string
	Sources     []string
	Options     map[string]map[string]string
	SpecsDir    string
	Input       *sdk.Input
	TrackedOnly bool
	RootsOnly   bool
	// In, if not empty, narrows every answer to these projects, or plans in subfolders.
	In []string
}

// Workspace is one or more projects, ready to load.
type Workspace struct {
	query.Layout
	Catalog
	// Config is the first folder's.
	Config   *config.Config
	Cache    *Cache
	Progress func(done, total int)

	selection Selection
	projects  []*project
	named     []sdk.Source
}

type project struct {
	query.Project
	// original is the true root, if Root is that of a copy.
	original string
	// namedByConfig tells a chosen name from that of the folder.
	namedByConfig bool

	// leftOut says that the answer is narrowed to other projects.
	leftOut bool

	config  *config.Config
	sources []sdk.Source
	nested  []*nestedPlan
	// marker has the path by which each source recognised the project.
	marker map[string]string
	// givenSpecsDir names the sources that read the folder which the user named.
	givenSpecsDir []string
	options       map[string]map[string]string
	// expected is what the sources that recognise the project can read.
	expected sdk.Content
	// unread names what detection could not look into, and the sources that it lacks.
	unread []sdk.Diagnostic
}

// Open finds the selected projects and their sources. It reads only configs.
func (h *Host) Open(ctx context.Context, selection Selection) (*Workspace, error) {
	w := &Workspace{
		Layout: query.Layout{
			WorkingDir: h.WorkingDir, Limits: h.Limits, Confine: h.Confine, FromInput: selection.Input != nil,
			KeepsGraphs: h.Cache != nil && selection.Input == nil,
		},
		Catalog: h.Catalog, Cache: h.Cache, Progress: h.Progress, selection: selection,
	}
	folders := selection.Folders
	listed := listings{}
	if len(folders) == 0 {
		folders = []string{h.findRoot(ctx, listed, h.WorkingDir)}
	}
	for _, folder := range folders { // first, so that no fault in one leaves another's plugins free to run
		if root := safefile.RealPath(w.Absolute(folder)); h.allows(root) {
			w.exclude(root)
		}
	}
	for _, folder := range folders {
		if err := w.addFolder(folder); err != nil {
			return nil, err
		}
	}
	if err := w.checkNames(); err != nil {
		return nil, err
	}
	if len(folders) > 1 {
		w.Base = safefile.RealPath(h.WorkingDir)
	}
	for _, member := range w.projects {
		if member.Root != w.Base {
			member.Folder = safefile.Relative(w.Base, member.Root)
		}
	}
	if err := w.nameSources(ctx); err != nil {
		return nil, err
	}
	for _, member := range w.projects {
		if err := w.chooseSources(ctx, member, listed); err != nil {
			return nil, err
		}
		if err := w.findNested(ctx, member, listed); err != nil {
			return nil, err
		}
		w.Projects = append(w.Projects, member.Project)
	}
	w.nameNested()
	return w, w.narrow()
}

// onCopies returns the workspace as it would be with other folders for roots.
func (w *Workspace) onCopies(ctx context.Context, copies map[string]string) (*Workspace, error) {
	moved := *w
	moved.projects = nil
	if len(w.Confine) > 0 {
		moved.Confine = slices.AppendSeq(slices.Clone(w.Confine), maps.Values(copies))
	}
	for _, member := range w.projects {
		copied := &project{
			Project:  query.Project{Name: member.Name, Root: cmp.Or(copies[member.Name], member.Root), Folder: member.Folder},
			original: member.Root, leftOut: member.leftOut,
		}
		moved.projects = append(moved.projects, copied)
		if err := moved.chooseSources(ctx, copied, listings{}); err != nil {
			return nil, err
		}
		w.copyNested(ctx, member, copied)
	}
	moved.nameNested()
	return &moved, nil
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
		w.Config = found
		w.Base = root
		w.ConfigFolder = root
		w.Listed = len(found.Projects) > 0
	}
	if len(found.Projects) == 0 || w.FromInput {
		w.addProject(&project{Project: query.Project{Name: filepath.Base(root), Root: root}})
		return nil
	}
	for _, listed := range found.Projects {
		member, err := w.admit(memberFolder(root, listed), listed.Value)
		if err != nil {
			return config.Invalid(shownAs, listed.Line, "project "+listed.Key+": "+query.ErrorOf(err).Message)
		}
		w.addProject(&project{Project: query.Project{Name: listed.Key, Root: member}, namedByConfig: true})
	}
	return nil
}

func (w *Workspace) addProject(member *project) {
	at := slices.IndexFunc(w.projects, func(other *project) bool { return other.Root == member.Root })
	if at < 0 {
		w.projects = append(w.projects, member)
	} else if !w.projects[at].namedByConfig {
		w.projects[at] = member
	}
}

func (w *Workspace) hasProjectAt(root string) bool {
	return slices.ContainsFunc(w.projects, func(member *project) bool { return member.Root == root })
}

func (w *Workspace) checkNames() error {
	roots := map[string]string{}
	for _, member := range w.projects {
		if other, taken := roots[member.Name]; taken {
			first := safefile.Relative(w.WorkingDir, other)
			second := safefile.Relative(w.WorkingDir, member.Root)
			return query.Errorf(query.Usage, "two projects are named %s: %s and %s", member.Name, first, second).
				Try("Give them different names under projects in " + config.File + ".")
		}
		roots[member.Name] = member.Root
	}
	return nil
}

// admit returns a folder without its links, if it may be read, and bars the plugins
// in it. It says the same of every path outside the confinement, whether or not that exists.
func (w *Workspace) admit(path, shownAs string) (string, error) {
	root := safefile.RealPath(path)
	if !within(w.Confine, root) {
		return "", query.Errorf(query.BadPath, "%s is outside the folders that may be read", shownAs).
			Try("Use a path below: " + strings.Join(w.Confine, ", "))
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return "", query.Errorf(query.BadPath, "%s is not a folder", shownAs)
	}
	w.exclude(root)
	return root, nil
}

func (h *Host) allows(path string) bool { return within(h.Confine, path) }

func (w *Workspace) configName(root string) string {
	return safefile.Relative(safefile.RealPath(w.WorkingDir), filepath.Join(root, config.File))
}

// within reports whether a path lies in one of the folders. With none, every path does.
func within(folders []string, path string) bool {
	return len(folders) == 0 || slices.ContainsFunc(folders, func(folder string) bool { return safefile.Within(folder, path) })
}

// join returns a path from a root, unless the path is absolute.
func join(root, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(root, path)
}
