package openspec

import (
	"cmp"
	"path"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// schemas says which files hold a change's tasks, where a project has workflows of its own.
type schemas struct {
	byDefault string
	// tasks gives the pattern of the task files by the schema's name.
	tasks map[string]string
}

type schemaFile struct {
	Artifacts []struct{ ID, Generates string }
	Apply     struct{ Tracks string }
}

func readSchemas(reader *specdir.Reader) schemas {
	all := schemas{tasks: map[string]string{}}
	for _, folder := range reader.List("openspec/schemas").Folders() {
		var schema schemaFile
		readYAML(reader, folder+"/schema.yaml", &schema)
		for _, artifact := range schema.Artifacts {
			if artifact.Generates == schema.Apply.Tracks || schema.Apply.Tracks == "" && artifact.ID == "tasks" {
				all.tasks[path.Base(folder)] = artifact.Generates
			}
		}
	}
	if len(all.tasks) > 0 {
		var config struct{ Schema string }
		readYAML(reader, "openspec/config.yaml", &config)
		all.byDefault = config.Schema
	}
	return all
}

func readYAML[Value any](reader *specdir.Reader, file string, value *Value) {
	if err := yaml.Unmarshal(reader.Data(file), value); err != nil {
		reader.Diagnostics = append(reader.Diagnostics, textfile.Problem(file, err))
	}
}

// taskFiles returns the files that the schema tracks, or else tasks.md.
func (s schemas) taskFiles(reader *specdir.Reader, change specdir.Folder, schema string) []string {
	var files []string
	if pattern := s.tasks[cmp.Or(schema, s.byDefault)]; pattern != "" {
		files = reader.Glob(change.Path, pattern)
	}
	if len(files) == 0 {
		return []string{change.File("tasks.md")}
	}
	return files
}
