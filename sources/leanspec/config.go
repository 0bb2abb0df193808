package leanspec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	defaultSpecsDir = "specs"
	defaultSpecFile = "README.md"
)

// layout says where a project keeps its specs.
type layout struct {
	specsDir string
	specFile string
	// prefix is literal text before each spec's number, as in "spec-001-x".
	prefix string
	// namedIn is what set specsDir, for messages.
	namedIn string
	// declared says that a config or an option shows this to be a lean-spec project.
	declared bool
	// adapter is set in a config that keeps the specs somewhere other than in files.
	adapter frontmatter.Scalar
}

func (l layout) folderError(err error) error {
	if access, ok := errors.AsType[*fs.PathError](err); ok {
		err = access.Err
	}
	if l.namedIn == "" {
		return fmt.Errorf("the specs folder %s cannot be read: %w", l.specsDir, err)
	}
	return fmt.Errorf("the specs folder %s, set by %s, cannot be read: %w", l.specsDir, l.namedIn, err)
}

// readLayout takes each setting from the first place that has it.
func readLayout(files *textfile.Reader, request *sdk.LoadRequest) (layout, []sdk.Diagnostic) {
	var found layout
	if request.IsSet(optionSpecsDir) {
		found.specsDir = request.Options[optionSpecsDir]
		found.namedIn = "the option " + optionSpecsDir
	}
	if request.IsSet(optionDefaultFile) {
		found.specFile = request.Options[optionDefaultFile]
		found.declared = true
	}
	var problems []sdk.Diagnostic
	for _, file := range []string{
		"leanspec.adapter.yaml", ".lean-spec/adapter.yaml", "leanspec.provider.yaml", ".lean-spec/provider.yaml",
		".lean-spec/config.json", ".lean-spec/config.yaml",
	} {
		config, err := readConfig(files, file, request.Limits)
		if textfile.Absent(err) {
			continue
		}
		found.declared = true
		if err != nil {
			problems = append(problems, textfile.Problem(file, err))
			continue
		}
		if name := config.adapter.Text; name != "" {
			problems = append(problems, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeRemoteSpecs, File: file, Line: config.adapter.Line, Subject: name, Unread: true,
				Message: fmt.Sprintf("the specs live elsewhere: lean-spec's adapter is %s, and only local Markdown specs are read", name),
				Fix:     "ask lean-spec itself about them, or export them as Markdown and use the adapter markdown",
			})
		}
		if found.specsDir == "" && config.specsDir != "" {
			found.specsDir = strings.ReplaceAll(config.specsDir, `\`, "/")
			found.namedIn = file
		}
		found.specFile = cmp.Or(found.specFile, config.specFile)
		found.prefix = cmp.Or(found.prefix, config.prefix)
	}
	found.specsDir = cmp.Or(found.specsDir, defaultSpecsDir)
	found.specFile = cmp.Or(found.specFile, defaultSpecFile)
	if relative, err := filepath.Rel(request.Root, found.specsDir); err == nil && filepath.IsAbs(found.specsDir) {
		found.specsDir = relative
	}
	found.specsDir = path.Clean(filepath.ToSlash(found.specsDir))
	return found, problems
}

func readConfig(files *textfile.Reader, file string, limits sdk.Limits) (layout, error) {
	text, err := files.Text(file, sdk.LimitFrontmatterBytes)
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return layout{}, err
	}
	if err := textfile.Conflict(text); err != nil {
		return layout{}, err
	}
	if path.Ext(file) == ".json" {
		return parseJSONConfig(text)
	}
	return parseYAMLConfig(text, limits)
}

func parseJSONConfig(text []byte) (layout, error) {
	var config struct {
		SpecsDir      string `json:"specsDir"`
		SnakeSpecsDir string `json:"specs_dir"`
		Structure     struct {
			DefaultFile string `json:"defaultFile"`
			Prefix      string `json:"prefix"`
		} `json:"structure"`
	}
	if err := json.Unmarshal(text, &config); err != nil {
		offset := int64(0)
		cause := "invalid JSON: " + err.Error()
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = syntax.Offset
		} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			offset = mismatch.Offset
			cause = fmt.Sprintf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "the config"), mismatch.Value)
		}
		return layout{}, &textfile.SyntaxError{Line: 1 + bytes.Count(text[:max(offset-1, 0)], []byte("\n")), Cause: cause}
	}
	return layout{
		specsDir: strings.TrimSpace(cmp.Or(config.SpecsDir, config.SnakeSpecsDir)),
		specFile: strings.TrimSpace(config.Structure.DefaultFile),
		prefix:   config.Structure.Prefix,
	}, nil
}

func parseYAMLConfig(text []byte, limits sdk.Limits) (layout, error) {
	var config frontmatter.Document
	if err := config.ParseYAML(text, limits); err != nil {
		return layout{}, err
	}
	found := layout{specsDir: cmp.Or(config.Get("directory").Text(), config.Get("specs_dir").Text(), config.Get("specsDir").Text())}
	for _, key := range []string{"provider", "adapter"} {
		if field := config.Get(key); field.Text() != "" && !strings.EqualFold(field.Text(), "markdown") {
			found.adapter = frontmatter.Scalar{Text: field.Text(), Line: field.Line}
		}
	}
	return found, nil
}
