// Package config reads spectool.yaml.
package config

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
)

// File is the config's name, in a project's root.
const File = "spectool.yaml"

// CodeMisnamed is a warning: a file such as `spectool.yml` looks like the config and is not read, so the answer is incomplete.
const CodeMisnamed sdk.Code = "misnamed-config"

// IsMisnamed reports whether a file's name is nearly the config's, as "spectool.yml" is.
func IsMisnamed(name string) bool {
	rest, named := strings.CutPrefix(strings.TrimPrefix(strings.ToLower(name), "."), "spectool")
	for _, extra := range []string{"rc", ".config"} {
		rest = strings.TrimPrefix(rest, extra)
	}
	isConfig := slices.Contains([]string{".yaml", ".yml", ".toml"}, strings.TrimSuffix(rest, ".txt")) || name == ".spectoolrc"
	return named && isConfig && name != File
}

const currentVersion = "1"

// Config is the content of one file. The zero value stands for none.
type Config struct {
	Projects []Setting
	// Sources holds each source's options, by its name.
	Sources []Section
	Rules   []Rule
	Plans   Plans

	// The settings under check.
	Severities  []Setting
	Ignores     []Ignore
	RuntimeOnly bool

	Affected Affected
	Drift    Drift
}

// Setting is a key with its value.
type Setting struct {
	Key, Value string
	Line       int
	// IsList says that each line of Value is an item, as [sdk.LoadRequest.List] reads them.
	IsList bool
}

// Section is a key with settings below it.
type Section struct {
	Key      string
	Line     int
	Settings []Setting
}

// Of reads the config in a folder of a workspace, such as a project's root. A folder without one gives the zero value.
func Of(layout *query.Layout, folder string) (*Config, error) {
	return Read(layout.Reader(folder), layout.Limits, safefile.Relative(layout.Base, filepath.Join(folder, File)))
}

// Read reads the config in the reader's root, if there is one. shownAs is the
// file's name in messages.
func Read(files *textfile.Reader, limits sdk.Limits, shownAs string) (*Config, error) {
	text, err := files.Text(File, sdk.LimitFrontmatterBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return &Config{}, nil
	}
	var config *Config
	if err == nil {
		config, err = Parse(text, limits)
	}
	if err != nil {
		problem := textfile.Problem(shownAs, err)
		return nil, Invalid(shownAs, max(problem.Line, 1), problem.Message)
	}
	return config, nil
}

// Invalid returns the error for a fault at a line of a config.
func Invalid(file string, line int, cause string) *query.Error {
	return query.Errorf(query.BadConfig, "%s:%d: %s", file, line, cause)
}

// Parse reads decoded text. An error suits [textfile.Problem].
func Parse(text []byte, limits sdk.Limits) (*Config, error) {
	// The shared reader explains faults best, but does not give nested keys.
	if err := new(frontmatter.Document).ParseYAML(text, limits); err != nil {
		return nil, err
	}
	entries, err := topLevel(text)
	if err != nil {
		return nil, err
	}
	config := &Config{}
	// The version comes first, as a later one may have keys that are unknown here.
	for _, entry := range entries {
		if entry.key == "version" && entry.value.Value != currentVersion {
			return nil, entry.fault("unknown version %s: this spectool reads version %s", strconv.Quote(entry.value.Value), currentVersion)
		}
	}
	for _, entry := range entries {
		switch entry.key {
		case "version":
		case "projects":
			err = config.readProjects(entry)
		case "sources":
			err = config.readSources(entry)
		case "plans":
			err = entry.eachKey(config.Plans.read)
		case "rules":
			err = config.readRules(entry)
		case "check":
			err = entry.eachKey(config.readCheck)
		case "affected":
			err = entry.eachKey(config.Affected.read)
		case "drift":
			err = entry.eachKey(config.Drift.read)
		default:
			err = entry.fault("unknown key %q: the keys are version, projects, plans, sources, rules, check, affected and drift", entry.key)
		}
		if err != nil {
			return nil, err
		}
	}
	return config, nil
}

func (c *Config) readProjects(projects entry) (err error) {
	if c.Projects, err = projects.settings(entry.setting); err != nil {
		return err
	}
	for _, project := range c.Projects {
		if project.Key == "" || strings.ContainsAny(project.Key, `:/\`) {
			return entry{line: project.Line}.fault("the project name %q is empty, or holds a colon or a slash", project.Key)
		}
	}
	return nil
}

// Plans corrects the search for plans in subfolders.
type Plans struct {
	// Include lists folders that the search does not reach, and Ignore matches those that it is to pass over.
	Include []Setting
	Ignore  []pattern.Pattern
}

func (p *Plans) read(key entry) (err error) {
	switch key.key {
	case "include":
		var folders []string
		folders, err = key.list()
		p.Include = list.Map(folders, func(folder string) Setting { return Setting{Value: folder, Line: key.line} })
	case "ignore":
		p.Ignore, err = key.patterns()
	default:
		err = key.fault("unknown key %q: plans takes include and ignore", key.key)
	}
	return err
}

func (c *Config) readSources(sources entry) error {
	entries, err := mapping(sources.value, "sources")
	for _, source := range entries {
		options, err := source.settings(entry.option)
		if err != nil {
			return err
		}
		c.Sources = append(c.Sources, Section{Key: source.key, Line: source.line, Settings: options})
	}
	return err
}
