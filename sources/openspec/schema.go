package openspec

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const builtinSchema = "spec-driven"

type schemaFile struct {
	Artifacts []struct{ ID, Generates string }
	Apply     struct{ Tracks string }
}

// readConfig reads the project's settings, and its own schemas, which say which files hold a change's tasks.
func (p *project) readConfig(reader *specdir.Reader) {
	var config struct{ Schema, Store string }
	home := reader.List(p.home)
	file := cmp.Or(home.File("config.yaml"), home.File("config.yml"))
	if file != "" && yaml.Unmarshal(reader.Data(file), &config) != nil && home.File("schemas") != "" {
		readYAML(reader, file, &config) // The fault matters only where a schema could be chosen.
	}
	p.defaultSchema = cmp.Or(config.Schema, builtinSchema)
	if config.Store != "" && len(p.changes) == 0 {
		reader.Diagnostics = append(reader.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeExternalStore, File: file, Line: 1, Subject: config.Store, Unread: true,
			Message: "the changes lie in the store " + strconv.Quote(config.Store) + ", which is not read",
			Fix:     "set the option specs-dir of openspec to the store's openspec folder",
		})
	}
	p.taskPatterns = map[string]string{}
	for _, folder := range reader.List(path.Join(p.home, "schemas")).Folders() {
		var schema schemaFile
		readYAML(reader, folder+"/schema.yaml", &schema)
		for _, artifact := range schema.Artifacts {
			if artifact.Generates == schema.Apply.Tracks || schema.Apply.Tracks == "" && artifact.ID == "tasks" {
				p.taskPatterns[path.Base(folder)] = choice().ReplaceAllStringFunc(artifact.Generates, withBraces)
			}
		}
	}
}

// choice matches "@(a|b)", which is "{a,b}" in our patterns.
var choice = lazy.Regexp(`[@+]\([^()]*\)`)

func withBraces(choice string) string {
	return "{" + strings.ReplaceAll(choice[2:len(choice)-1], "|", ",") + "}"
}

func readYAML[Value any](reader *specdir.Reader, file string, value *Value) {
	if err := yaml.Unmarshal(reader.Data(file), value); err != nil {
		reader.Diagnostics = append(reader.Diagnostics, textfile.Problem(file, err))
	}
}

// readTasks reads the files that the schema tracks, or else tasks.md, or else the lists of that name in subfolders.
// It warns of boxes in any other file that may have been meant as the list.
func (p *project) readTasks(spec *tasklist.Spec, change specdir.Folder, schema string) {
	schema = cmp.Or(schema, p.defaultSchema)
	var files []string
	if pattern := p.taskPatterns[schema]; pattern != "" {
		files = spec.Glob(change.Path, pattern)
	}
	if file := change.File("tasks.md"); len(files) == 0 && file != "" {
		files = []string{file}
	}
	if len(files) == 0 && change.File("proposal.md") != "" {
		files = spec.Glob(change.Path, "**/tasks.md")
	}
	for _, file := range files {
		spec.ReadTasks(file, syntax)
	}
	if spec.Node.State == sdk.StateArchived {
		return
	}
	cause := "its file is not the change's list of tasks"
	if schema != builtinSchema && p.taskPatterns[schema] == "" {
		cause = "the schema " + strconv.Quote(schema) + " is not in " + path.Join(p.home, "schemas")
	}
	var others []string
	for _, entry := range change.Entries {
		switch name := strings.ToLower(entry.Name()); {
		case entry.IsDir() && name != "specs":
			others = append(others, spec.Glob(change.Path+"/"+entry.Name(), "**/tasks.md")...)
		case path.Ext(name) == ".md" && name != "proposal.md" && name != "design.md" && (len(files) == 0 || strings.Contains(name, "tasks")):
			others = append(others, change.Path+"/"+entry.Name())
		}
	}
	for _, file := range others {
		if !slices.Contains(files, file) {
			spec.PassOver(file, cause)
		}
	}
}
