package kiro

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

var (
	syntax = tasklist.Syntax{Example: "- [ ] 1.1 Create the schema", Identify: func(task *tasklist.Task) {
		task.CutNumber(tasklist.OutlineNumber)
		if title, starred := strings.CutPrefix(task.Title, "* "); starred {
			task.Title = title
			task.Optional = true
		}
		if title, parallel := strings.CutPrefix(task.Title, "(P)"); parallel {
			task.Title = title
			task.Parallel = true
			task.Tags = []string{"parallel"}
		}
	}}
	wording = tasklist.Wording{
		Grammar: phrase.Grammar{Reference: phrase.Number, Nouns: []string{"task", "tasks"}, Numeric: true},
		Example: "_Depends: 1.1, 1.2_",
	}
	genericTitles = []string{
		"Requirements Document", "Requirements", "Bugfix Requirements Document", "Design Document", "Design", "Implementation Plan",
		"Implementation Tasks", "Tasks", "Plan de Implementación", "Documento de Requisitos", "Documento de Requerimientos",
		"要件定義", "要件定義書", "要件ドキュメント", "実装計画", "需求文档",
	}
)

func (p *project) readSpec(spec *tasklist.Spec, folder specdir.Folder, roadmap roadmap) {
	file := mainFile(folder)
	tasksFile := folder.File("tasks.md")
	spec.Name(p.idOf(folder), cmp.Or(file, folder.Path))
	spec.Node.Unreadable = folder.Unreadable
	name := path.Base(spec.Node.ID)
	if name != spec.Node.ID {
		spec.Node.Area = path.Dir(spec.Node.ID)
		if p.ids[name] == spec.Node.ID {
			spec.Node.Aliases = []string{name}
		}
	}
	var title string
	var unread []sdk.Diagnostic
	if file != tasksFile {
		text := spec.Read(file)
		title, spec.Node.Line = titleOf(text)
		unread = spec.ReadNeeds(file, text, p.names())
		spec.ReadRequirements(file, text, criteria())
		spec.AddText(sdk.Passage{Title: passageTitle(file), File: file, Line: 1}, text)
	}
	for _, other := range []string{folder.File("bugfix.md"), folder.File("design.md")} {
		if other != file && other != "" {
			spec.AddFile(passageTitle(other), other)
		}
	}
	readDates(spec, folder.File("spec.json"))

	text := spec.ReadTasks(tasksFile, syntax)
	planTitle, _ := titleOf([]byte(text[:min(len(text), 1<<10)]))
	spec.Node.Title = cmp.Or(planTitle, title, name)
	spec.Nest()
	readSatisfied(spec)
	if isArchived(spec.Node.Area) {
		spec.SetState("archived", sdk.StateArchived)
	}
	spec.Settle()
	unread = append(unread, roadmap.link(spec)...)
	if !spec.Node.State.Finished() {
		spec.Warn(unread...)
	}
	spec.ReadTaskNeeds(wording)
	if spec.WantsOrder() && len(spec.Tasks) > 0 {
		order(spec, tasksFile, text)
	}
}

func isArchived(group string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(group), "/"), func(folder string) bool {
		return strings.HasPrefix(strings.TrimLeft(folder, "_"), "archive")
	})
}

// titleOf drops the template's words from either end of a heading, as in "Shopping Cart Implementation Plan".
func titleOf(markdown []byte) (title string, line int) {
	title, line = specdir.Title(markdown, genericTitles...)
	for _, suffix := range []string{" Implementation Plan", " Implementation Tasks", " Requirements Document", " Design Document"} {
		if subject, found := strings.CutSuffix(title, suffix); found {
			return strings.TrimRight(subject, " -–—:"), line
		}
	}
	return title, line
}

func passageTitle(file string) string {
	name := strings.TrimSuffix(strings.ToLower(path.Base(file)), ".md")
	return strings.ToUpper(name[:1]) + name[1:]
}

func (p *project) names() specdir.Names {
	return specdir.Names{
		Grammar: phrase.Grammar{Nouns: []string{"spec", "specs"}, Reference: func(text string) int {
			if name := text[:phrase.Slug(text)]; p.ids[name] != "" {
				return len(name)
			}
			return 0
		}},
		Resolve: func(reference string) string { return p.ids[reference] },
		Fix:     `name a spec's folder on a line of its own, as in "Depends on: user-accounts"`,
	}
}

// readDates reads cc-sdd's record, whose phase says nothing of progress.
func readDates(spec *tasklist.Spec, file string) {
	if file == "" {
		return
	}
	var cursor jsonwalk.Cursor
	cursor.Reset(spec.Data(file), spec.Request.Limits)
	for key := range cursor.Members() {
		switch string(key) {
		case "created_at":
			spec.Node.Created = specdir.Date(cursor.Text())
		case "updated_at":
			spec.Node.Updated = specdir.Date(cursor.Text())
		}
	}
	if err := cursor.End(); err != nil {
		problem := textfile.Problem(file, err)
		problem.Code = sdk.CodeInvalidField
		spec.Warn(problem)
	}
}
