package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// codeEmptySource is a warning: a source had a marker or a folder to read, and found no spec.
const codeEmptySource sdk.Code = "empty-source"

// noteEmptySources keeps "no specs" from being silent. Beside a source that has specs, an empty one is only a note.
func (w *Workspace) noteEmptySources(found *reading) {
	for _, next := range found.empty {
		info := next.source.Describe()
		problem := sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: codeEmptySource, Subject: info.Name, File: next.home().marker[info.Name],
			Message: "this marks a project of " + info.Name + ", but no spec was found", Fix: "if it has specs, see where " + info.Name + " looks for them",
		}
		if problem.File == "" {
			continue
		}
		if slices.Contains(next.project.givenSpecsDir, info.Name) {
			problem.Message = "this folder holds no spec of " + info.Name
		} else if next.plan != nil {
			problem.File = next.plan.projectPath(problem.File)
		} else if declares(info, specsDirOption) {
			problem.Advice = new(query.Step("if it has specs, name their folder with ", "", "", specsDirOption+"=DIR"))
		}
		if len(sourcesWithSpecs(next.project, found.parts)) == 0 {
			problem.Severity = sdk.SeverityWarning
		}
		found.parts = append(found.parts, w.part(next.project, next.plan, sdk.SourceInfo{}, &sdk.LoadReply{Diagnostics: []sdk.Diagnostic{problem}}))
	}
}

// sourcesWithSpecs names the sources that found work in a project.
func sourcesWithSpecs(member *project, parts []core.Part) (names []string) {
	for _, part := range parts {
		if part.Project == member.Name && slices.ContainsFunc(part.Reply.Nodes, func(node sdk.Node) bool { return node.Kind.IsWork() }) {
			names = append(names, part.Source)
		}
	}
	return names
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
