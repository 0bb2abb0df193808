package workspace

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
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

// findNested finds the plans in a project's subfolders.
func (w *Workspace) findNested(ctx context.Context, member *project, listed listings) error {
	if w.FromInput || w.selection.SpecsDir != "" {
		return nil
	}
	// The ids of code are paths from the root, so a source that also gives code cannot be moved.
	sources := list.Filter(w.candidates(ctx), func(source sdk.Source) bool {
		return provides(source).Any(sdk.ContentSpecs) && !provides(source).Any(sdk.ContentCode)
	})
	var absent []sdk.Unavailable
	if w.named == nil {
		absent = w.unavailable(ctx)
	}
	search := folderSearch{
		listings: listed, root: member.Root, settings: member.config.Plans, starts: markerStarts(sources, absent), isOtherProject: w.hasProjectAt,
	}
	folders := search.run()
	for _, included := range member.config.Plans.Include {
		root, err := w.admit(memberFolder(member.Root, included), included.Value)
		if err == nil && (root == member.Root || !safefile.Within(member.Root, root)) {
			err = fmt.Errorf("%s is not below the project's folder", included.Value)
		}
		if err != nil {
			return config.Invalid(w.configName(member.Root), included.Line, "plans: "+query.ErrorOf(err).Message)
		}
		if folder := safefile.Relative(member.Root, root); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	for _, folder := range folders {
		plan := &nestedPlan{project: &project{Project: query.Project{Root: join(member.Root, folder)}}, folder: folder}
		w.chooseNestedSources(ctx, plan, sources, listed)
		plan.noteUnavailable(absent, listed, false)
		if len(plan.sources)+len(plan.unread) > 0 {
			member.nested = append(member.nested, plan)
		}
	}
	member.adoptNested()
	return nil
}

// markerStarts returns the first segment of each marker, and the config's name.
func markerStarts(sources []sdk.Source, absent []sdk.Unavailable) []string {
	markers := []string{config.File}
	for _, source := range sources {
		markers = append(markers, source.Describe().Markers...)
	}
	for _, source := range absent {
		markers = append(markers, source.Markers...)
	}
	return slices.Compact(slices.Sorted(slices.Values(list.Map(markers, func(marker string) string {
		start, _, _ := strings.Cut(strings.Trim(marker, "/"), "/")
		return strings.ToLower(start)
	}))))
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
	spell := strings.NewReplacer("/", "-", ":", "-", ",", "-")
	spellings := map[*nestedPlan][]string{}
	uses := map[string]int{}
	for _, member := range w.projects {
		uses[member.Name] += list.OneIf(len(w.projects) > 1)
		for _, plan := range member.nested {
			spellings[plan] = slices.Compact(list.Map([]string{path.Base(plan.folder), plan.folder, member.Name + "/" + plan.folder}, spell.Replace))
			for _, name := range spellings[plan] {
				uses[name]++
			}
		}
	}
	for plan, names := range spellings {
		plan.Name = names[len(names)-1]
		if at := slices.IndexFunc(names, func(name string) bool { return uses[name] == 1 }); at >= 0 {
			plan.Name = names[at]
		}
	}
}

// movedTo returns the plan as it lies in a copy of its project, or nil if the copy lacks its folder.
func (n *nestedPlan) movedTo(root string) *nestedPlan {
	moved := *n
	moved.project = new(*n.project)
	moved.Root = join(root, n.folder)
	if _, err := os.Stat(moved.Root); err != nil {
		return nil
	}
	return &moved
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

// wayUp returns the path from the plan's folder to the project's root.
func (n *nestedPlan) wayUp() string {
	return path.Clean(strings.Repeat("../", strings.Count(n.folder, "/")+1))
}

// ownPaths turns paths from the project's root into paths from the plan's folder.
func (n *nestedPlan) ownPaths(paths []string) []string {
	return list.Map(paths, func(file string) string {
		if own, within := strings.CutPrefix(file, n.folder+"/"); within {
			return own
		}
		return path.Join(n.wayUp(), file)
	})
}

// rebase returns a copy of a reply whose paths start at the project's root.
func (n *nestedPlan) rebase(reply *sdk.LoadReply) *sdk.LoadReply {
	moved := *reply
	moved.Read = list.Map(reply.Read, n.projectPath)
	moved.Folders = list.Map(reply.Folders, n.projectPath)
	moved.Nodes = list.Map(reply.Nodes, n.rebaseNode)
	moved.Edges = list.Map(reply.Edges, func(edge sdk.Edge) sdk.Edge {
		edge.File = n.projectPath(edge.File)
		if edge.Kind == sdk.Mentions {
			edge.To = n.projectPath(edge.To)
		}
		return edge
	})
	moved.Diagnostics = list.Map(reply.Diagnostics, func(found sdk.Diagnostic) sdk.Diagnostic {
		found.File = n.projectPath(found.File)
		return found
	})
	return &moved
}

func (n *nestedPlan) rebaseNode(node sdk.Node) sdk.Node {
	node.File = n.projectPath(node.File)
	node.Body = slices.Clone(node.Body)
	for i := range node.Body {
		node.Body[i].File = n.projectPath(node.Body[i].File)
	}
	node.Requirements = slices.Clone(node.Requirements)
	for i := range node.Requirements {
		node.Requirements[i].File = n.projectPath(node.Requirements[i].File)
	}
	return node
}

// projectPath keeps a final slash, which marks a folder.
func (n *nestedPlan) projectPath(file string) string {
	switch {
	case file == "" || filepath.IsAbs(file):
		return file
	case strings.HasSuffix(file, "/"):
		return path.Join(n.folder, file) + "/"
	default:
		return path.Join(n.folder, file)
	}
}
