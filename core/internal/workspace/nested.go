package workspace

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// nestedPlan is a plan in a subfolder of a project. Its sources read that folder as their
// root, and their replies then join the project's graph.
type nestedPlan struct {
	// project has the plan's name, its folder as Root, and its sources.
	*project
	// folder is the way there from the project's root.
	folder string
	// unproven names the sources that matched only a marker which other files may match by chance, such as "tasks/tasks.json".
	unproven []string
}

// findNested finds the plans in a project's subfolders, and those that its config includes.
func (w *Workspace) findNested(ctx context.Context, member *project, listed listings) error {
	if !w.readsNested() {
		return nil
	}
	var folders []string
	if isRepository(member.Root) || !holdsUnrelatedFolders(member.Root, listed) {
		folders = w.searchOf(ctx, member, listed).run()
	}
	member.nested = w.withoutIgnored(ctx, member, w.plansIn(ctx, member, folders, listed))
	for _, included := range member.config.Plans.Include {
		root, err := w.admit(memberFolder(member.Root, included), included.Value)
		if err == nil && (root == member.Root || !safefile.Within(member.Root, root)) {
			err = fmt.Errorf("%s is not below the project's folder", included.Value)
		}
		if err != nil {
			return config.Invalid(w.configName(member.Root), included.Line, "plans: "+query.ErrorOf(err).Message)
		}
		if folder := safefile.Relative(member.Root, root); !member.hasNested(folder) {
			member.nested = append(member.nested, w.plansIn(ctx, member, []string{folder}, listed)...)
		}
	}
	member.adoptNested()
	return nil
}

// readsNested is false if the user named the file or the folder to read.
func (w *Workspace) readsNested() bool {
	return !w.FromInput && !w.selection.RootsOnly && w.selection.SpecsDir == ""
}

func (p *project) hasNested(folder string) bool {
	return slices.ContainsFunc(p.nested, func(plan *nestedPlan) bool { return plan.folder == folder })
}

// nestedSources returns the sources that can read a subfolder, and those that could if they were installed.
func (w *Workspace) nestedSources(ctx context.Context) (sources []sdk.Source, absent []sdk.Unavailable) {
	if w.named == nil {
		absent = w.unavailable(ctx)
	}
	// The ids of code are paths from the root, so a source that also gives code cannot be moved.
	return list.Filter(w.candidates(ctx), func(source sdk.Source) bool {
		return provides(source).Any(sdk.ContentSpecs) && !provides(source).Any(sdk.ContentCode)
	}), absent
}

func (w *Workspace) searchOf(ctx context.Context, member *project, listed listings) folderSearch {
	sources, absent := w.nestedSources(ctx)
	markers := []string{config.File}
	for _, source := range sources {
		markers = append(markers, source.Describe().Markers...)
	}
	for _, source := range absent {
		markers = append(markers, source.Markers...)
	}
	search := folderSearch{listings: listed, root: member.Root, settings: member.config.Plans, isOtherProject: w.hasProjectAt}
	return search.withMarkers(markers)
}

// plansIn returns the plans in some folders of a project.
func (w *Workspace) plansIn(ctx context.Context, member *project, folders []string, listed listings) (plans []*nestedPlan) {
	sources, absent := w.nestedSources(ctx)
	for _, folder := range folders {
		plan := &nestedPlan{project: &project{Project: query.Project{Root: join(member.Root, folder)}}, folder: folder}
		w.chooseNestedSources(ctx, plan, sources, listed)
		plan.noteUnavailable(absent, listed, false)
		if len(plan.sources)+len(plan.unread) > 0 {
			plans = append(plans, plan)
		}
	}
	return plans
}

// withoutIgnored drops the plans in folders that git ignores, such as copies of other projects. Without git it drops none.
func (w *Workspace) withoutIgnored(ctx context.Context, member *project, plans []*nestedPlan) []*nestedPlan {
	if len(plans) == 0 {
		return nil
	}
	repository, err := git.Open(ctx, member.Root, w.Confine...)
	if err != nil {
		return plans
	}
	ignored, _ := repository.Ignored(ctx, append(list.Map(plans, func(plan *nestedPlan) string { return plan.folder }), "."))
	if slices.Contains(ignored, ".") { // The whole project lies in an ignored folder of another's repository.
		return plans
	}
	return list.Filter(plans, func(plan *nestedPlan) bool { return !slices.Contains(ignored, plan.folder) })
}

// chooseNestedSources takes the sources that have a marker in the plan's folder, or options in a config there.
func (w *Workspace) chooseNestedSources(ctx context.Context, plan *nestedPlan, sources []sdk.Source, listed listings) {
	if err := w.readOptions(ctx, plan.project); err != nil {
		plan.unread = append(plan.unread, sdk.Diagnostic{
			Severity: sdk.SeverityError, Code: sdk.CodeUnreadableFile, File: config.File, Unread: true,
			Message: "the plan in this folder is not read: " + query.ErrorOf(err).Message, Fix: "repair the config",
		})
		return
	}
	for _, source := range sources {
		info := source.Describe()
		if plan.options[info.Name] == nil && !plan.has(listed, info.Name, info.Roots) {
			if !listed.detect(plan.Root, info.Markers).found {
				continue
			}
			plan.unproven = append(plan.unproven, info.Name)
		}
		plan.sources = append(plan.sources, source)
		for name, value := range w.selection.Options[info.Name] {
			if name != specsDirOption {
				plan.setOption(info.Name, name, value)
			}
		}
	}
}

// adoptNested counts the sources of a project's nested plans among its own.
func (p *project) adoptNested() {
	for _, plan := range p.nested {
		for _, problem := range plan.unread {
			problem.File = path.Join(plan.folder, problem.File)
			p.unread = append(p.unread, problem)
		}
		for _, source := range plan.sources {
			info := source.Describe()
			if !slices.Contains(plan.unproven, info.Name) {
				p.expected |= provides(source)
			}
			// A folder that merely has projects below it, as a home folder does, is not marked as one.
			isKnown := slices.ContainsFunc(p.Sources, func(known sdk.SourceInfo) bool { return known.Name == info.Name })
			if !isKnown && isRepository(p.Root) {
				p.Sources = append(p.Sources, info)
			}
		}
	}
}

// nameNested names each nested plan after its folder. Where names would clash, they get the whole path, and then the project's name too.
func (w *Workspace) nameNested() {
	uses := map[string]int{}
	for _, member := range w.projects {
		uses[member.Name] += list.OneIf(len(w.projects) > 1)
		for _, plan := range member.nested {
			for _, name := range plan.spellings(member) {
				uses[name]++
			}
		}
	}
	for _, member := range w.projects {
		for _, plan := range member.nested {
			names := plan.spellings(member)
			if at := slices.IndexFunc(names, func(name string) bool { return uses[name] == 1 }); at >= 0 {
				names = names[:at+1]
			}
			plan.Name = cmp.Or(plan.Name, names[len(names)-1])
		}
	}
}

func (n *nestedPlan) spellings(member *project) []string {
	spell := strings.NewReplacer("/", "-", ":", "-", ",", "-")
	return slices.Compact(list.Map([]string{path.Base(n.folder), n.folder, member.Name + "/" + n.folder}, spell.Replace))
}

// copyNested gives a copy of a project the original's nested plans, under the same names, and those that the original has lost.
func (w *Workspace) copyNested(ctx context.Context, original, copied *project) {
	for _, plan := range original.nested {
		moved := *plan
		moved.project = new(*plan.project)
		moved.Root = join(copied.Root, plan.folder)
		if _, err := os.Stat(moved.Root); err == nil {
			copied.nested = append(copied.nested, &moved)
		}
	}
	if w.readsNested() && copied.Root != original.Root {
		listed := listings{}
		lost := list.Filter(w.searchOf(ctx, copied, listed).run(), func(folder string) bool {
			return len(w.plansIn(ctx, original, []string{folder}, listed)) == 0
		})
		for _, plan := range w.plansIn(ctx, copied, lost, listed) {
			plan.leftOut = len(w.selection.In) > 0 && (original.leftOut || len(w.projects) == 1)
			copied.nested = append(copied.nested, plan)
		}
	}
	copied.adoptNested()
}

// isReadBy reports whether a source has already read specs in the plan's folder, as when the project's config points it there.
func (n *nestedPlan) isReadBy(source string, member *project, parts []core.Part) bool {
	return slices.ContainsFunc(parts, func(part core.Part) bool {
		if part.Source != source || part.Project != member.Name || part.Plan != "" && !strings.HasPrefix(n.folder, part.PlanFolder+"/") {
			return false
		}
		return slices.ContainsFunc(part.Reply.Nodes, func(node sdk.Node) bool { return strings.HasPrefix(node.File, n.folder+"/") })
	})
}

// provesFormat reports whether a reply has a spec about which its source has no warning.
func provesFormat(reply *sdk.LoadReply) bool {
	doubted := map[string]bool{}
	for _, found := range reply.Diagnostics {
		if found.Severity != sdk.SeverityNote {
			doubted[found.File] = true
		}
	}
	return slices.ContainsFunc(reply.Nodes, func(node sdk.Node) bool {
		return node.Kind == sdk.KindSpec && !node.Unreadable && !doubted[node.File]
	})
}
