package workspace

import (
	"context"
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
	var taken []string
	for _, source := range p.uncertain {
		if !Provides(source).Any(wanted) {
			continue
		}
		if taken == nil {
			taken = p.foldersOfSpecs(parts)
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
