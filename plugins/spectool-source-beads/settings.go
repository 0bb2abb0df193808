package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// settings are what a project says about its export.
type settings struct {
	// folder is ".beads", or where that redirects to.
	folder string
	// exportPath is relative to the folder, and empty for the default.
	exportPath string
	// categories maps each custom status to its category, which may be empty.
	categories map[string]string
}

func readSettings(reader *textfile.Reader, request *sdk.LoadRequest) (settings, []sdk.Diagnostic) {
	found := settings{folder: beadsFolder, categories: map[string]string{}}
	var problems []sdk.Diagnostic
	if request.Input == nil {
		if target, err := redirect(reader, request.Root); err != nil {
			problem := textfile.Problem(redirectFile, err)
			problem.Fix = "name a .beads folder there, relative to the project's root, or remove the file"
			problems = append(problems, problem)
		} else {
			found.folder = target
		}
		for _, name := range []string{"config.yaml", "config.local.yaml"} {
			file := path.Join(found.folder, name)
			text, err := reader.Text(file, sdk.LimitFrontmatterBytes)
			if err == nil {
				err = found.parse(text)
			}
			if err != nil && !textfile.Absent(err) {
				problems = append(problems, textfile.Problem(file, err))
			}
		}
	}
	found.addStatuses(request.List(optionStatuses))
	return found, problems
}

// redirect returns the folder that holds the project's issues. As in bd, a
// redirect in that folder is not followed.
func redirect(reader *textfile.Reader, root string) (string, error) {
	text, err := reader.Text(redirectFile, sdk.LimitFrontmatterBytes)
	if textfile.Absent(err) {
		return beadsFolder, nil
	}
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if relative, err := filepath.Rel(root, line); err == nil {
			line = relative
		}
		target := path.Clean(strings.ReplaceAll(line, `\`, "/"))
		if _, err := reader.Dir(target); err != nil {
			cause := "it leads to " + target + ", which " + textfile.Problem(target, err).Message
			return "", &textfile.SyntaxError{Line: number, Cause: cause}
		}
		return target, nil
	}
	return beadsFolder, err
}

// parse reads a config, in which a dotted key may also be written nested.
func (s *settings) parse(text []byte) error {
	if err := textfile.Conflict(text); err != nil {
		return err
	}
	var config struct {
		ExportPath string    `yaml:"export.path"`
		Custom     yaml.Node `yaml:"status.custom"`
		Export     struct{ Path string }
		Status     struct{ Custom yaml.Node }
	}
	if err := yaml.Unmarshal(text, &config); err != nil {
		return yamlError(err)
	}
	s.exportPath = cmp.Or(strings.ReplaceAll(cmp.Or(config.ExportPath, config.Export.Path), `\`, "/"), s.exportPath)
	for _, list := range []*yaml.Node{&config.Status.Custom, &config.Custom} {
		s.addStatuses(strings.Split(list.Value, ","))
		for _, item := range list.Content {
			s.addStatuses([]string{item.Value})
		}
	}
	return nil
}

// yamlError takes the line out of the library's text, and leaves out its Go types.
func yamlError(err error) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		cause, _, _ = strings.Cut(mismatch.Errors[0], " into ")
	}
	line := 1
	if _, err := fmt.Sscanf(cause, "line %d:", &line); err == nil {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	return &textfile.SyntaxError{Line: line, Cause: "invalid YAML: " + strings.Replace(cause, "cannot unmarshal", "unexpected", 1)}
}

// addStatuses takes entries such as "review:active", or "review=active" from a mapping.
func (s *settings) addStatuses(entries []string) {
	for _, entry := range entries {
		name, category, _ := strings.Cut(strings.Replace(entry, "=", ":", 1), ":")
		if name = strings.TrimSpace(name); name != "" {
			s.categories[scalar(name).word()] = strings.ToLower(strings.TrimSpace(category))
		}
	}
}

// exportFiles lists where the export may be, the current name first.
func (s *settings) exportFiles() []string {
	if s.exportPath != "" {
		return []string{path.Join(s.folder, s.exportPath)}
	}
	return []string{path.Join(s.folder, path.Base(exportFile)), path.Join(s.folder, path.Base(oldExportFile))}
}
