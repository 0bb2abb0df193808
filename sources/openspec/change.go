package openspec

import (
	"cmp"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

var (
	// syntax is the tool's own rule, by which every box is a task.
	syntax = tasklist.Syntax{EveryBox: true, Example: "- [ ] 1.1 Create the schema", Identify: func(task *tasklist.Task) {
		task.Optional = false
		task.CutNumber(tasklist.OutlineNumber)
	}}
	wording = tasklist.Wording{
		Grammar: phrase.Grammar{Reference: phrase.Number, Nouns: []string{"task", "tasks"}, Numeric: true},
		Example: "(depends on 1.1, 1.2)",
	}
)

func (p *project) readChange(spec *tasklist.Spec, change change) {
	folder := spec.List(change.folder)
	if _, err := spec.Files.Stat(change.folder + "/."); len(folder.Entries) == 0 && !folder.Unreadable && err != nil {
		return // a link to a file
	}
	proposal := folder.File("proposal.md")
	spec.Name(change.id, cmp.Or(proposal, folder.File("tasks.md"), folder.File(".openspec.yaml"), change.folder))
	spec.Node.Unreadable = folder.Unreadable

	text := spec.Read(proposal)
	day, name := cutDate(path.Base(change.folder))
	title, line := specdir.Title(text, "Change", "Proposal", "Change Proposal", "Why")
	spec.Node.Title = cmp.Or(title, name)
	spec.Node.Line = line
	unread := spec.ReadNeeds(proposal, text, p.names())
	unread = append(unread, p.readFrontmatter(spec, proposal, text)...)
	spec.AddText(sdk.Passage{Title: "Proposal", File: proposal, Line: 1}, text)
	p.readDeltas(spec, folder)
	spec.AddFile("Design", folder.File("design.md"))

	schema := p.readMetadata(spec, folder.File(".openspec.yaml"))
	if change.archived {
		spec.SetState("archived", sdk.StateArchived)
		spec.Node.Updated = day
		if name != change.id && p.ids[name] == change.id {
			spec.Node.Aliases = []string{name}
		}
	} else {
		spec.CloseWith("openspec", "archive", change.id)
	}
	p.readTasks(spec, folder, schema)
	spec.Settle()
	if !spec.Node.State.Finished() {
		spec.Warn(unread...)
		warnOfNested(spec, folder)
	}
	spec.ReadTaskNeeds(wording)
	if spec.WantsOrder() {
		spec.TrustStatedNeeds()
		spec.InSequence(spec.Leaves())
	}
}

// names accepts only the names of changes, since proposals list packages and capabilities in the same words.
func (p *project) names() specdir.Names {
	return specdir.Names{
		Grammar: phrase.Grammar{
			Nouns: []string{"change", "changes", "proposal", "openspec", "archive"},
			Reference: func(text string) int {
				if name := text[:phrase.Slug(text)]; p.ids[name] != "" || strings.HasPrefix(text[len(name):], "`") {
					return len(name)
				}
				return 0
			},
		},
		Resolve: func(reference string) string { return p.ids[reference] },
		Fix:     `name a change on a line of its own, as in "Depends on: add-accounts"`,
	}
}

var dependencyKeys = []string{"depends_on", "dependsOn", "depends-on"}

// readMetadata returns the name of the change's schema.
func (p *project) readMetadata(spec *tasklist.Spec, file string) string {
	var metadata frontmatter.Document
	if text := spec.Read(file); text == nil {
		return ""
	} else if err := metadata.ParseYAML(text, spec.Request.Limits); err != nil {
		spec.Fail(file, err)
		return ""
	}
	spec.Node.Created = specdir.Date(metadata.Get("created").Text())
	spec.Warn(p.readKeys(spec, file, &metadata)...)
	return metadata.Get("schema").Text()
}

// readFrontmatter passes over a block that is not YAML, since a proposal may open with a rule.
func (p *project) readFrontmatter(spec *tasklist.Spec, file string, text []byte) []sdk.Diagnostic {
	var document frontmatter.Document
	if document.Parse(text, spec.Request.Limits) == nil {
		return p.readKeys(spec, file, &document)
	}
	return nil
}

func (p *project) readKeys(spec *tasklist.Spec, file string, document *frontmatter.Document) []sdk.Diagnostic {
	unread := document.UnreadDependencies(file, dependencyKeys...)
	for _, key := range dependencyKeys {
		field := document.Get(key)
		if field.Shape == frontmatter.ShapeNested {
			unread = append(unread, specdir.UnreadDependency(file, field.Line, field.Key, "list the names of changes"))
		}
		for _, reference := range field.References() {
			spec.DependOn(cmp.Or(p.ids[path.Base(reference.Text)], reference.Text), file, reference.Line)
		}
	}
	return unread
}

// warnOfNested names a change that lies within a folder of changes, which the tool does not read either.
func warnOfNested(spec *tasklist.Spec, folder specdir.Folder) {
	if folder.File("proposal.md") != "" || len(spec.Tasks) > 0 {
		return
	}
	for _, file := range spec.Glob(folder.Path, "*/proposal.md") {
		spec.Warn(sdk.Diagnostic{
			Code: codeNestedChange, File: file, Line: 1, Unread: true,
			Message: "this change lies within " + spec.Node.ID + ", so it is not read", Fix: "move its folder to " + path.Dir(folder.Path),
		})
	}
}
