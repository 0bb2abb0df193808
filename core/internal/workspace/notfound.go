package workspace

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// codeEmptySource is a warning: a source had a marker or a folder to read, and found no spec. Beside other specs it is a note.
const codeEmptySource sdk.Code = "empty-source"

// codeUnreadPlan is a warning: a folder has a plan, and lies deeper than the search for plans goes.
const codeUnreadPlan sdk.Code = "unread-plan"

// noteUnreadPlans looks for plans in the deeper folders that a scan of the code has met. So that it costs
// little beside the scan, it passes over those that have no subfolder, as most do.
func (w *Workspace) noteUnreadPlans(ctx context.Context, member *project, found *reading) {
	const deepest = 6
	met := map[string]bool{}
	for _, part := range found.parts {
		if part.Project == member.Name && part.Freshness == sdk.Live && w.readsNested() {
			for _, read := range part.Reply.Read {
				met[path.Dir(path.Dir(read))] = true
			}
		}
	}
	search := w.searchOf(ctx, member, listings{})
	folders := list.Filter(slices.Sorted(maps.Keys(met)), func(folder string) bool {
		depth := strings.Count(folder, "/") + 1
		isCandidate := depth > 1 && depth <= deepest && filepath.IsLocal(folder) && !member.hasNested(folder)
		return isCandidate && search.isMarked(folder) && search.admits(folder)
	})
	reply := &sdk.LoadReply{}
	for _, plan := range w.withoutIgnored(ctx, member, w.plansIn(ctx, member, folders, search.listings)) {
		if len(plan.sources) > len(plan.unproven) {
			reply.Diagnostics = append(reply.Diagnostics, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeUnreadPlan, File: plan.folder,
				Message: "the plan in this folder is not read, since it lies too deep",
				Fix:     "list the folder under plans.include or plans.ignore in " + config.File,
			})
		}
	}
	if len(reply.Diagnostics) > 0 {
		found.parts = append(found.parts, w.part(member, nil, sdk.SourceInfo{}, reply))
	}
}

// noteEmptySources keeps "no specs" from being silent. Beside a source that has specs, an empty one is only a note.
func (w *Workspace) noteEmptySources(found *reading) {
	for _, next := range found.empty {
		info := next.source.Describe()
		problem := sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: codeEmptySource, Subject: info.Name, File: next.home().marker[info.Name],
			Message: "this marks a project of " + info.Name + ", but no spec was found",
			Fix:     "if it has specs, see where " + info.Name + " looks for them",
		}
		if problem.File == "" {
			continue
		}
		switch {
		case slices.Contains(next.project.givenSpecsDir, info.Name):
			problem.Message = "this folder holds no spec of " + info.Name
		case next.plan != nil:
			problem.File = next.plan.projectPath(problem.File)
		case declares(info, specsDirOption):
			problem.Advice = new(query.Step("if it has specs, name their folder with ", "", "", specsDirOption+"=DIR"))
		}
		if !hasWork(next.project, found.parts) {
			problem.Severity = sdk.SeverityWarning
		}
		reply := &sdk.LoadReply{Diagnostics: []sdk.Diagnostic{problem}}
		found.parts = append(found.parts, w.part(next.project, next.plan, sdk.SourceInfo{}, reply))
	}
}

func hasWork(member *project, parts []core.Part) bool {
	return slices.ContainsFunc(parts, func(part core.Part) bool {
		return part.Project == member.Name && slices.ContainsFunc(part.Reply.Nodes, func(node sdk.Node) bool { return node.Kind.IsWork() })
	})
}

// checkSpecsDir fails if the folder that the user named gave no spec in any project, and the answer would then be about other files.
func (w *Workspace) checkSpecsDir(found *reading) error {
	if w.selection.SpecsDir == "" {
		return nil
	}
	var tried, others []string
	for _, member := range w.projects {
		for _, name := range member.givenSpecsDir {
			if !slices.ContainsFunc(found.empty, func(next job) bool { return next.project == member && nameOf(next.source) == name }) {
				return nil
			}
		}
		tried = append(tried, member.givenSpecsDir...)
		for _, source := range member.Sources {
			if Provides(source).Any(sdk.ContentSpecs) && !declares(source, specsDirOption) {
				others = append(others, source.Name)
			}
		}
	}
	if len(others) == 0 {
		return nil
	}
	distinct := func(names []string) string {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " or ")
	}
	return query.Errorf(query.Usage, "%s holds no specs of %s, and a specs folder does not apply to %s", w.selection.SpecsDir,
		distinct(tried), distinct(others)).Try("", query.Step("Name the project's root with ", "", ".", "project=DIR"))
}

// nothingFound returns the error for projects in which no source found content.
func (w *Workspace) nothingFound(ctx context.Context, wanted sdk.Content) error {
	what := "specs"
	if wanted.Any(sdk.ContentCode) {
		what = "specs or source files"
	}
	var places, looked, settable []string
	for _, member := range w.projects {
		places = append(places, member.Root)
	}
	for _, source := range w.candidates(ctx) {
		switch info := source.Describe(); {
		case w.named != nil:
			looked = append(looked, info.Name+" ("+cmp.Or(strings.Join(info.Markers, ", "), info.Description)+")")
		case provides(source).Any(wanted) && len(info.Markers) > 0:
			looked = append(looked, info.Name+" ("+info.Markers[0]+")")
		case provides(source).Any(sdk.ContentSpecs) && len(info.Options) > 0:
			settable = append(settable, "set up the source "+info.Name+" in "+config.File+", or ")
		}
	}
	teach := "To read another format, " + strings.Join(append(settable, "write a plugin, which may be a script."), "")
	return query.Errorf(query.NoSource, "No %s found in %s.\nLooked for: %s.", what, strings.Join(places, ", "), strings.Join(looked, ", ")).
		Try(
			teach,
			query.Step("Name another project with ", "", ".", "project=DIR"),
			query.Step("Name a folder of specs with ", "", ".", specsDirOption+"=DIR"),
			query.Step("", "plugins list", " shows what can be read."),
		)
}
