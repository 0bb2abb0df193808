package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
)

// narrow marks the projects and nested plans that [Selection.In] leaves out. Each is named by its name or its folder.
func (w *Workspace) narrow() error {
	wanted := list.Filter(list.Map(w.selection.In, strings.TrimSpace), func(name string) bool { return name != "" })
	if len(wanted) == 0 {
		return nil
	}
	var names []string
	matched := map[string]bool{}
	isWanted := func(name, folder string) (found bool) {
		names = append(names, name)
		for _, typed := range wanted {
			if typed == name || path.Clean(filepath.ToSlash(typed)) == path.Clean(folder) {
				matched[typed] = true
				found = true
			}
		}
		return found
	}
	for _, member := range w.projects {
		member.leftOut = !isWanted(member.Name, member.Folder)
		for _, plan := range member.nested {
			// Among several projects, each stands for its nested plans too. Alone, it stands for the plan at its root.
			plan.leftOut = !isWanted(plan.Name, path.Join(member.Folder, plan.folder)) && (member.leftOut || len(w.projects) == 1)
		}
	}
	if at := slices.IndexFunc(wanted, func(typed string) bool { return !matched[typed] }); at >= 0 {
		return query.Errorf(query.Usage, "no project is named %s", wanted[at]).Try("Use one of: " + strings.Join(slices.Compact(names), ", "))
	}
	return nil
}

// setScope tells a part what answers are about. The code below a wanted plan's folder is in scope with it.
func (p *project) setScope(part *core.Part, plan *nestedPlan) {
	if plan != nil {
		part.Narrowed = plan.leftOut
		return
	}
	part.Narrowed = p.leftOut
	for _, plan := range p.nested {
		if p.leftOut && !plan.leftOut {
			part.Within = append(part.Within, plan.folder)
		}
	}
}
