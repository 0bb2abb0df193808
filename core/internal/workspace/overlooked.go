package workspace

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// runAll runs the jobs. A glance may have overlooked a source whose files lie amid those of
// another. It is sought now, in the few folders that gave no node, and if it is there all runs again.
func (w *Workspace) runAll(ctx context.Context, need query.Need, jobs []job) (reading, error) {
	found, err := w.runJobs(ctx, jobs)
	if err != nil {
		return reading{}, err
	}
	wider, isWider := *w, false
	wider.projects = slices.Clone(w.projects)
	for i, member := range w.projects {
		if overlooked := member.overlooked(need.Content, found.parts); len(overlooked) > 0 {
			copied := *member
			copied.searchedWhole, wider.projects[i], isWider = overlooked, &copied, true
		}
	}
	if !isWider {
		return found, nil
	}
	if err := wider.chooseAllSources(ctx); err != nil {
		return reading{}, err
	}
	return wider.runJobs(ctx, wider.jobs(ctx, need))
}

// overlooked names the uncertain sources that apply, or of which that cannot be told.
func (p *project) overlooked(wanted sdk.Content, parts []core.Part) (names []string) {
	var taken *takenFolders
	for _, source := range p.uncertain {
		if !Provides(source).Any(wanted) {
			continue
		}
		if taken == nil {
			taken = &takenFolders{sorted: p.foldersOfSpecs(parts)}
		}
		if result := p.tree.search(source.Markers, taken); result.found || result.blocked != nil {
			names = append(names, source.Name)
		}
	}
	return names
}

// foldersOfSpecs returns the folders in which the project's specs lie, sorted.
func (p *project) foldersOfSpecs(parts []core.Part) (folders []string) {
	for _, part := range parts {
		if part.Project != p.Name {
			continue
		}
		folders = slices.Grow(folders, len(part.Reply.Nodes))
		for i := range part.Reply.Nodes {
			if node := &part.Reply.Nodes[i]; node.Kind == sdk.KindSpec {
				folder, _ := path.Split(node.File)
				folders = append(folders, strings.TrimSuffix(folder, "/"))
			}
		}
	}
	slices.Sort(folders)
	return folders
}

// takenFolders are those that gave a spec.
type takenFolders struct {
	sorted []string
	// free keeps each result of others, since many markers lie in one large folder.
	free map[string][]fs.DirEntry
}

// others returns the entries of a folder that are not taken.
func (t *takenFolders) others(folder string, entries []fs.DirEntry) []fs.DirEntry {
	free, known := t.free[folder]
	if known {
		return free
	}
	prefix := below(folder, "")
	at, _ := slices.BinarySearch(t.sorted, prefix)
	for _, entry := range entries {
		order := -1
		for ; at < len(t.sorted) && strings.HasPrefix(t.sorted[at], prefix); at++ {
			if order = strings.Compare(t.sorted[at][len(prefix):], entry.Name()); order >= 0 {
				break
			}
		}
		if order != 0 {
			free = append(free, entry)
		}
	}
	if t.free == nil {
		t.free = map[string][]fs.DirEntry{}
	}
	t.free[folder] = free
	return free
}
