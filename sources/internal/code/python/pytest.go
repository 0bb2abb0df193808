package python

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// pytestConfig is the settings of pytest that say which files it runs, and what it loads for all of them.
type pytestConfig struct {
	folder *project.Folder
	// filePatterns are globs, which pytest matches against a name or, if they have a slash, against the end of a path.
	filePatterns []string
	testPaths    []string
	// modules are plugins and Django's settings.
	modules      []string
	runsDoctests bool
}

// pytestSections names the files that may configure pytest, in its order, with the section of each INI file.
var pytestSections = []struct{ file, section string }{
	{"pytest.toml", ""}, {".pytest.toml", ""}, {"pytest.ini", "[pytest]"}, {".pytest.ini", "[pytest]"},
	{"pyproject.toml", ""}, {"tox.ini", "[pytest]"}, {"setup.cfg", "[tool:pytest]"},
}

// pytestConfigOf returns the nearest config in a folder or above it, or nil.
func (s *scanner) pytestConfigOf(folder *project.Folder) *pytestConfig {
	if folder == nil {
		return nil
	}
	config, known := s.pytestConfigs[folder]
	if known {
		return config
	}
	config = s.pytestConfigOf(folder.Parent)
	for _, source := range pytestSections {
		if !folder.Has(source.file) {
			continue
		}
		if settings := s.readPytestSettings(folder.Join(source.file), source.section); settings != nil {
			config = s.newPytestConfig(folder, folder.Join(source.file), settings)
			break
		}
	}
	s.pytestConfigs[folder] = config
	return config
}

// readPytestSettings returns the words of each setting, or nil if the file has no section for pytest.
func (s *scanner) readPytestSettings(file, section string) (settings map[string][]string) {
	s.tree.Manifest(file, func(text []byte) error {
		if section != "" {
			settings = iniSection(string(text), section)
			return textfile.Conflict(text)
		}
		var err error
		if settings, err = tomlSettings(text); err != nil {
			s.tree.UnreadTestConfig(file, 0, err.Error())
		}
		return nil
	})
	return settings
}

func iniSection(text, section string) (settings map[string][]string) {
	inSection := false
	key := ""
	for line := range strings.Lines(text) {
		value := strings.TrimSpace(line)
		switch {
		case value == "" || value[0] == '#' || value[0] == ';':
		case line[0] == '[':
			if inSection = strings.HasPrefix(value, section); inSection {
				settings = map[string][]string{}
			}
		case inSection:
			if end := strings.IndexAny(value, "=:"); end > 0 && line[0] != ' ' && line[0] != '\t' {
				key = strings.TrimSpace(value[:end])
				value = value[end+1:]
			}
			settings[key] = append(settings[key], strings.Fields(value)...)
		}
	}
	return settings
}

func tomlSettings(text []byte) (map[string][]string, error) {
	// A setting may be a string, a list or anything else, so TOML gives no one type.
	var written struct {
		Pytest map[string]any
		Tool   struct{ Pytest map[string]any }
	}
	if err := toml.Unmarshal(text, &written); err != nil {
		return nil, err
	}
	table := written.Pytest
	if options, ok := written.Tool.Pytest["ini_options"].(map[string]any); ok {
		table = options
	} else if table == nil {
		table = written.Tool.Pytest
	}
	if table == nil {
		return nil, nil
	}
	settings := map[string][]string{}
	for key, value := range table {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			settings[key] = append(settings[key], strings.Fields(fmt.Sprint(item))...)
		}
	}
	return settings, nil
}

func (s *scanner) newPytestConfig(folder *project.Folder, file string, settings map[string][]string) *pytestConfig {
	config := &pytestConfig{folder: folder, filePatterns: settings["python_files"], testPaths: settings["testpaths"]}
	config.modules = settings["DJANGO_SETTINGS_MODULE"]
	previous := ""
	for _, option := range settings["addopts"] {
		option = strings.Trim(option, `"'`)
		name, value, _ := strings.Cut(option, "=")
		switch {
		case previous == "-p" || previous == "--ds":
			config.modules = append(config.modules, option)
		case name == "--ds":
			config.modules = append(config.modules, value)
		case strings.HasPrefix(option, "-p") && option != "-p":
			config.modules = append(config.modules, option[len("-p"):])
		case option == "--doctest-modules":
			config.runsDoctests = true
		case slices.Contains([]string{"--doctest-glob", "--doctest-rst", "--nbval", "--nbmake", "--markdown-docs"}, name):
			s.tree.UnreadTestConfig(file, 0, name+" runs documents as tests")
		case (previous == "-o" || name == "--override-ini") && strings.Contains(option, "python_files"):
			s.tree.UnreadTestConfig(file, 0, "addopts overrides python_files")
		}
		previous = option
	}
	return config
}

// collects reports whether plain "pytest" takes a file for a module of tests.
func (c *pytestConfig) collects(file *project.File) bool {
	relative := strings.TrimPrefix(file.Path, c.folder.Join(""))
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(path.Clean(glob), relative) }
	if slices.ContainsFunc(c.testPaths, matches) && strings.HasSuffix(relative, ".py") {
		return true // a file that is listed itself needs no fitting name
	}
	patterns := c.filePatterns
	if patterns == nil {
		patterns = []string{"test_*.py", "*_test.py"}
	}
	return c.searches(file) && slices.ContainsFunc(patterns, func(glob string) bool { return matches("**/" + strings.Trim(glob, `"',`)) })
}

func (c *pytestConfig) searches(file *project.File) bool {
	relative := strings.TrimPrefix(file.Path, c.folder.Join(""))
	return c.testPaths == nil || slices.ContainsFunc(c.testPaths, func(glob string) bool {
		return doublestar.MatchUnvalidated(path.Join(glob, "**"), relative)
	})
}

// applyPytestConfig corrects what a file's name suggested. A file with tests in it stays a test
// wherever it is, since a command may name it.
func (s *scanner) applyPytestConfig(file *project.File) {
	config := s.pytestConfigOf(file.Folder)
	if config == nil || file.Deleted && file.Test {
		return
	}
	scanned := s.units.Of(file)
	isSupport := file.Name() == "conftest.py" || file.Name() == "__init__.py" && !scanned.hasTests
	file.Test = config.collects(file) && !isSupport || file.Test && scanned.hasTests
	file.HoldsTests = !file.Test && config.runsDoctests && scanned.hasDoctests && config.searches(file)
	if file.HoldsTests {
		file.MayLoad(1, extensions) // the imports of its examples are not read
	}
}

// useRunnerSetup leads a test to what its runner loads first.
func (s *scanner) useRunnerSetup(file *project.File) {
	if config := s.pytestConfigOf(file.Folder); config != nil {
		for _, module := range config.modules {
			file.Use(1, s.absolute(file, module, "").File)
		}
	}
	for folder := file.Folder; folder != nil; folder = folder.Parent {
		// Django finds its settings, URLs, migrations and more by convention.
		if folder.Has("manage.py") {
			file.Reaches = append(file.Reaches, sdk.Reach{Kind: sdk.ReachLoaded, Path: folder.Join(""), Extensions: extensions, Line: 1})
		}
	}
	for _, module := range s.settingsOf(file.Folder).plugins {
		file.Use(1, s.absolute(file, module, "").File)
	}
}
