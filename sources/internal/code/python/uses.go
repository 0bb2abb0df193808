package python

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// moduleString is a string that may name a module, or something in one.
type moduleString struct {
	scan.Mention
	// isCertain says that its place calls for a module, so that one word is enough.
	isCertain bool
	// isImported says that it is the argument of a call that imports.
	isImported bool
	// isStart says that the name goes on with a value, as in f"shop.plugins.{name}".
	isStart bool
}

// isTest follows the rules by which pytest, unittest and Django find tests.
func (p *parser) isTest(file *project.File) bool {
	stem, isCode := strings.CutSuffix(file.Name(), ".py")
	if !isCode || strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") {
		return isCode
	}
	if !strings.HasPrefix(stem, "test") && !strings.HasSuffix(stem, "_tests") && !file.InFolder("test", "tests") || stem == "conftest" {
		return false
	}
	hasCase := stem == "tests"
	hasTest := false
	for at := range p.Tokens {
		hasCase = hasCase || p.Kind(at) == scan.Word && strings.HasSuffix(string(p.Raw(at)), "TestCase")
		hasTest = hasTest || p.Is(at-1, "def") && p.Has(int(p.Tokens[at].Start), "test")
	}
	return hasCase && hasTest
}

func (p *parser) moduleStrings() (found []moduleString) {
	const longestName = 256
	certainUntil := 0
	for at, token := range p.Tokens {
		if p.Is(at, "import_module", "__import__", "importorskip", "patch", "run_module") && p.Kind(at+1) == '(' {
			certainUntil = max(certainUntil, at+3)
		} else if p.Is(at, "pytest_plugins", "INSTALLED_APPS") && p.Kind(at+1) == '=' {
			certainUntil = max(certainUntil, p.Partner(at+2))
		}
		if token.Kind != scan.String || token.End-token.Start > longestName {
			continue
		}
		name, _, _ := strings.Cut(p.Unquoted(at), ":")
		name, _, _ = strings.Cut(strings.Replace(name, "%s", "{", 1), "{")
		one := moduleString{isCertain: at <= certainUntil}
		one.isImported = p.Is(at-2, "import_module", "__import__") || p.Is(at-1, "f") && p.Is(at-3, "import_module", "__import__")
		name, one.isStart = strings.CutSuffix(name, ".")
		isDotted := strings.Contains(name, ".") && name[0] != '.' || strings.Contains(p.Unquoted(at), ":") && p.Unquoted(at) != name+":"
		if (one.isCertain || isDotted && !one.isStart) && isDottedName(name) {
			one.Mention = scan.Mention{Name: name, Line: p.LineOf(at)}
			found = append(found, one)
		}
	}
	return found
}

var loaders = strings.Fields(`import_module __import__ run_module import_string spec_from_file_location SourceFileLoader load_source
	run_path iter_modules walk_packages entry_points iter_entry_points`)

// noteLoaders records that a file loads code which only a run could name.
func (p *parser) noteLoaders(file *project.File) {
	var words scan.WordFilter
	for _, word := range loaders {
		words.Add(word)
	}
	words.Add("exec")
	for at := words.Next(p.Text, 0); at < len(p.Tokens); at = words.Next(p.Text, at+1) {
		runsFile := p.Is(at, "exec") && p.Kind(at-1) != '.' && (p.Is(at+2, "open", "compile") || p.Is(at+4, "read", "read_text"))
		if p.Kind(at+1) != '(' || p.Is(at-1, "def") || !runsFile && !p.Is(at, loaders...) {
			continue
		}
		// A plain name, or one that starts with a package, is followed as a use.
		argument := at + 2
		if p.Is(argument, "f") {
			argument++
		}
		name, _, hasHole := strings.Cut(p.Unquoted(argument), "{")
		isWhole := !hasHole && (p.Kind(argument+1) == ')' || p.Kind(argument+1) == ',')
		isFollowed := p.Kind(argument) == scan.String && isDottedName(name) && name[0] != '.' && (isWhole || strings.HasSuffix(name, "."))
		if !isFollowed || !p.Is(at, "import_module", "__import__", "run_module") {
			file.MayLoad(p.LineOf(at), extensions)
		}
	}
}

func isDottedName(name string) bool {
	for at := range len(name) {
		if name[at] != '.' && !scan.IsWordByte(name[at]) {
			return false
		}
	}
	return name != ""
}

// FindUses leads a module to the package that runs before it, a test to its
// conftest.py, and a string to the module that it names. The nearest package and
// conftest.py lead on to those above them.
func (s *scanner) FindUses(file *project.File) {
	if strings.HasSuffix(file.Path, ".pyi") {
		return
	}
	if s.tree.WantsUses {
		file.Use(1, s.nearestAbove(file, "__init__.py"))
		if file.Test || file.HoldsTests || file.Name() == "conftest.py" {
			file.Use(1, s.nearestAbove(file, "conftest.py"))
		}
		if file.Test || file.HoldsTests {
			s.useRunnerSetup(file)
		}
	}
	for _, named := range s.units.Of(file).strings {
		for _, target := range s.modulesNamed(file, named) {
			if named.isImported {
				file.UseByName(named.Line, sdk.MarkLazy, target)
			} else if target != nil && target != file {
				file.Uses = append(file.Uses, project.Use{File: target, Line: named.Line, Marks: sdk.MarkLazy})
			}
		}
	}
}

func (s *scanner) nearestAbove(file *project.File, name string) *project.File {
	for folder := file.Folder; folder != nil; folder = folder.Parent {
		if folder.Has(name) {
			if found := s.tree.File(folder.Join(name)); found != nil && found != file {
				return found
			}
		}
		if name == "__init__.py" && isSourceRoot(folder) {
			break
		}
	}
	return nil
}

func (s *scanner) modulesNamed(file *project.File, named moduleString) []*project.File {
	var found *project.File
	if module := strings.TrimLeft(named.Name, "."); module != named.Name {
		found = s.below(s.tree.Join(file.Folder.Path, strings.Repeat("../", len(named.Name)-len(module)-1)), module, "").File
	}
	// What follows the module's name is a name in it. One word and a dot, as in "shop.css", is too little.
	for name := named.Name; found == nil && name != "" && name[0] != '.'; name = name[:max(strings.LastIndexByte(name, '.'), 0)] {
		member := strings.TrimPrefix(named.Name[len(name):], ".")
		if member == "" || named.isCertain || strings.Contains(name, ".") || scan.IsCapital(member[0]) {
			found = s.absolute(file, name, "").File
		}
		if found != nil && moduleName(found) != name[strings.LastIndexByte(name, '.')+1:] {
			found = nil
		}
	}
	if found == nil || !named.isStart || found.Name() != "__init__.py" {
		return []*project.File{found}
	}
	return s.tree.Below(found.Folder.Path, 1, func(target string) bool {
		rest := strings.TrimPrefix(target, found.Folder.Join(""))
		return strings.HasSuffix(rest, ".py") && (!strings.Contains(rest, "/") || strings.HasSuffix(rest, "/__init__.py"))
	})
}
