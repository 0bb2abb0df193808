package python

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// root is a folder that absolute imports may start from.
type root struct {
	path string
	// folder is set if the root is only a guess: a folder that is no package, and that nothing declares.
	folder *project.Folder
}

func isPackage(folder *project.Folder) bool {
	return folder.Has("__init__.py") || folder.Has("__init__.pyi")
}

func isDistribution(folder *project.Folder) bool {
	return folder.Has("pyproject.toml") || folder.Has("setup.py") && !isPackage(folder) || folder.Has("setup.cfg")
}

func isSourceRoot(folder *project.Folder) bool {
	if isDistribution(folder) {
		return true
	}
	name := path.Base(folder.Path)
	return (name == "src" || name == "lib" || name == "python") && !isPackage(folder) &&
		(folder.Parent.Parent == nil || isDistribution(folder.Parent))
}

// searchPath lists the folders above a file that are not inside a package, nearest
// first. Only those can be on Python's own path.
func (s *scanner) searchPath(folder *project.Folder) []root {
	if known, ok := s.searchPaths[folder]; ok {
		return known
	}
	var roots []root
	insidePackage := false
	if folder.Parent != nil {
		roots = s.searchPath(folder.Parent)
		insidePackage = len(roots) == 0 || roots[0].path != folder.Parent.Path
	} else if isPackage(folder) {
		above := ".."
		for s.tree.Exists(above+"/__init__.py") && strings.Count(above, "/") < strings.Count(s.tree.Root, "/") {
			above += "/.."
		}
		roots = []root{{path: above}}
	}
	if isDistribution(folder) || !isPackage(folder) && !insidePackage {
		roots = append([]root{{path: folder.Path}}, roots...)
		if folder.Parent != nil && !isSourceRoot(folder) {
			roots[0].folder = folder
		}
	}
	s.searchPaths[folder] = roots
	return roots
}

// mayProvide reports whether a guessed root can be where a file's import of a
// top-level name leads, and does not merely have a module of the same name.
func (s *scanner) mayProvide(guess *project.Folder, file *project.File, name string) bool {
	// Python puts the folder of a script on its path, and pytest that of a test.
	isRun := file.Test || s.units.Of(file).isScript || file.InFolder("test", "tests")
	within := s.namespaceRoot(guess)
	switch {
	case within == nil:
		// Below a distribution's src, a folder without __init__.py is a namespace package, even if nothing imports it.
		return file.Folder == guess || !isStandard(name) && (isRun || !isBelowSourceFolder(guess) || !s.isRequired(guess, name))
	case isStandard(name):
		return false
	case isRun:
		return true
	default:
		return file.Folder == guess && path.Base(within.Path) != "src" && !s.isRequired(guess, name)
	}
}

func isBelowSourceFolder(folder *project.Folder) bool {
	for folder.Parent != nil && !isSourceRoot(folder) {
		folder = folder.Parent
	}
	return folder.Parent != nil && !isDistribution(folder)
}

// namespaceRoot returns the root from which some file imports a folder as a package, or nil.
func (s *scanner) namespaceRoot(folder *project.Folder) *project.Folder {
	if s.importedPackages == nil {
		s.indexImports()
	}
	name := ""
	for ; folder.Parent != nil && !isSourceRoot(folder); folder = folder.Parent {
		name = path.Join(path.Base(folder.Path), name)
		top, _, _ := strings.Cut(name, "/")
		if s.importedPackages[name] && (folder.Parent.Parent == nil || isSourceRoot(folder.Parent) || top != name) ||
			s.importedPackages[top] && path.Base(folder.Parent.Path) == "src" {
			return folder.Parent
		}
	}
	return nil
}

func (s *scanner) indexImports() {
	s.importedPackages = map[string]bool{}
	add := func(module string) {
		for name := strings.ReplaceAll(module, ".", "/"); name != "." && name != "/" && !s.importedPackages[name]; name = path.Dir(name) {
			s.importedPackages[name] = true
		}
	}
	for _, file := range s.tree.Files {
		if scanned := s.units.Of(file); scanned != nil {
			for _, found := range scanned.statements {
				if found.isFrom && found.level == 0 {
					add(found.module)
				}
				for index := 0; !found.isFrom && index < len(found.names); index++ {
					add(found.names[index].Remote)
				}
			}
		}
	}
}

// settings is what the manifests of a folder, and of those above it, say.
type settings struct {
	// texts are in lower case.
	texts [][]byte
	// testRoots are pytest's "pythonpath", and what each conftest.py adds to sys.path.
	testRoots []string
	// plugins are the modules that a distribution registers with pytest.
	plugins []string
}

var (
	pythonPath   = lazy.Regexp(`(?m)^pythonpath\s*=\s*(\[[^\]]*|.*(?:\n[ \t].*)*)`)
	pytestPlugin = lazy.Regexp(`pytest11\W+[\w.-]+"?\s*=\s*"?([\w.]+)`)
	pathInList   = lazy.Regexp(`[^\s\[,"']+`)
)

func (s *scanner) settingsOf(folder *project.Folder) *settings {
	if folder == nil {
		return &settings{}
	}
	if known := s.settings[folder]; known != nil {
		return known
	}
	above := s.settingsOf(folder.Parent)
	here := &settings{slices.Clip(above.texts), slices.Clip(above.testRoots), slices.Clip(above.plugins)}
	for _, entry := range folder.Entries() {
		name := entry.Name()
		if !slices.Contains([]string{"pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "Pipfile"}, name) &&
			(!strings.Contains(name, "requirements") || path.Ext(name) != ".txt") {
			continue
		}
		s.tree.Manifest(folder.Join(name), func(text []byte) error {
			here.texts = append(here.texts, bytes.ToLower(text))
			if bytes.Contains(text, []byte("pytest11")) {
				for _, match := range pytestPlugin().FindAllSubmatch(text, -1) {
					here.plugins = append(here.plugins, string(match[1]))
				}
			}
			if bytes.Contains(text, []byte("pythonpath")) {
				for _, setting := range pythonPath().FindAllSubmatch(text, 1) {
					for _, written := range pathInList().FindAll(setting[1], mostRoots) {
						here.testRoots = append(here.testRoots, s.tree.Join(folder.Path, string(written)))
					}
				}
			}
			return nil
		})
	}
	if conftest := s.tree.File(folder.Join("conftest.py")); conftest != nil && s.units.Of(conftest) != nil {
		here.testRoots = append(here.testRoots, s.units.Of(conftest).addedRoots...)
	}
	s.settings[folder] = here
	return here
}

// isRequired reports whether a manifest seems to require what provides a module, as PyYAML does yaml.
func (s *scanner) isRequired(folder *project.Folder, name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(s.settingsOf(folder).texts, func(text []byte) bool {
		return bytes.Contains(text, []byte(name)) || bytes.Contains(text, []byte(strings.ReplaceAll(name, "_", "-")))
	})
}

const mostRoots = 64

// addedRoots works out the folders that a file adds to sys.path, where they follow from its own path.
func (p *parser) addedRoots(file *project.File) (roots []string) {
	if !bytes.Contains(p.Bytes, []byte("sys.path")) && !bytes.Contains(p.Bytes, []byte("syspath_prepend")) {
		return nil
	}
	paths := pathEvaluator{Text: p.Text, values: map[string]string{"__file__": file.Path}}
	for at := 0; at < len(p.Tokens) && len(roots) < mostRoots; at++ {
		if p.Kind(at) == scan.Word && p.First(at) && p.Kind(at+1) == '=' {
			paths.values[p.Copy(at)], _ = paths.expression(at+2, 0)
		}
		var argument int
		switch isSysPath := p.Is(at, "sys") && p.Is(at+2, "path"); {
		case isSysPath && p.Is(at+4, "append"):
			argument = at + 6
		case isSysPath && p.Is(at+4, "insert"):
			argument = at + 8
		case p.Is(at, "syspath_prepend"): // pytest's monkeypatch
			argument = at + 2
		default:
			continue
		}
		if added, _ := paths.expression(argument, 0); added != "" && p.Kind(argument) == scan.String {
			roots = append(roots, path.Clean(added), path.Join(file.Folder.Path, added)) // from wherever it is run
		} else if added != "" {
			roots = append(roots, path.Clean(added))
		}
	}
	return roots
}

// pathEvaluator follows os.path and pathlib. A value that it cannot know is "".
type pathEvaluator struct {
	*scan.Text
	values map[string]string
}

// expression returns the value at a token, and the token after it.
func (e pathEvaluator) expression(at, depth int) (string, int) {
	const deepest = 16
	const longestPath = 1024
	if depth > deepest {
		return "", at
	}
	value, at := e.operand(at, depth)
	for value != "" && len(value) < longestPath {
		switch {
		case (e.Kind(at) == '/' || e.Kind(at) == '+') && e.Kind(at+1) == scan.String:
			value = path.Join(value, e.Unquoted(at+1))
			at += 2
		case e.Kind(at) != '.':
			return value, at
		case e.Is(at+1, "parent"):
			value = path.Join(value, "..")
			at += 2
		case e.Is(at+1, "parents") && len(e.Raw(at+3)) == 1:
			value = path.Join(value, strings.Repeat("../", 1+int(e.Raw(at + 3)[0]-'0')%10))
			at += 5
		case e.Is(at+1, "resolve", "absolute", "as_posix"):
			at = e.Next(at + 2)
		default:
			value = ""
		}
	}
	return "", at
}

func (e pathEvaluator) operand(at, depth int) (string, int) {
	if e.Kind(at) == scan.String {
		return e.Unquoted(at), at + 1
	}
	if value, known := e.values[string(e.Raw(at))]; known {
		return value, at + 1
	}
	name, open := e.Path(at)
	if name = name[strings.LastIndexByte(name, '.')+1:]; name == "pardir" {
		return "..", open
	}
	if e.Kind(open) != '(' ||
		!slices.Contains([]string{"", "str", "fspath", "Path", "abspath", "realpath", "normpath", "join", "dirname"}, name) {
		return "", open
	}
	value, after := e.expression(open+1, depth+1)
	for value != "" && e.Kind(after) == ',' && e.Kind(after+1) != ')' {
		var part string
		if part, after = e.expression(after+1, depth+1); part == "" {
			return "", after
		}
		value = path.Join(value, part)
	}
	if name == "dirname" && value != "" {
		value = path.Join(value, "..")
	}
	return value, e.Next(open)
}
