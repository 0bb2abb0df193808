package footprint

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/sdk"
)

// maxMeanings is how many files a name may fit before it says nothing.
const maxMeanings = 6

// nameTable finds the files that a word of a text may mean.
type nameTable struct {
	project *project
	// byName has each existing file under its name, and a source file also without its extension.
	byName map[string][]fileID
	// declaring maps a symbol's name to the files that declare it, or to one more than maxMeanings of them.
	declaring map[string][]fileID
}

// meaning is what a token may stand for. isOtherFile says that it is a file that the project has no number for.
type meaning struct {
	// name is the token without what is around a path.
	name        string
	files       []fileID
	isOtherFile bool
	symbols     []declaredName
	// isGuess says that it only looks like the name of a file, as "config.yaml" does.
	isGuess bool
	// isDotted says that it is written as "a.b" is, and so is code.
	isDotted bool
}

type declaredName struct {
	name  string
	files []fileID
}

// newNameTable adds to the project the other files that are known to exist.
func newNameTable(p *project) *nameTable {
	t := &nameTable{project: p, byName: map[string][]fileID{}, declaring: map[string][]fileID{}}
	others := slices.Clone(p.history.Paths)
	for _, v := range p.history.Vertices {
		if node := p.graph.Node(v); node.Kind == sdk.KindFile {
			others = append(others, node.ID)
		}
	}
	for _, file := range others {
		if _, known := p.byPath[file]; !known {
			t.byName[path.Base(file)] = append(t.byName[path.Base(file)], p.intern(file))
		}
	}
	for f := range fileID(p.sourceCount) {
		t.addSource(f)
	}
	return t
}

func (t *nameTable) addSource(f fileID) {
	source := &t.project.files[f]
	name := path.Base(source.path)
	t.byName[name] = append(t.byName[name], f)
	if bare := withoutExtension(name); bare != name {
		t.byName[bare] = append(t.byName[bare], f)
	}
	for _, symbol := range source.node.Symbols {
		name := symbol.Name[strings.LastIndexAny(symbol.Name, ".:")+1:]
		if files := t.declaring[name]; len(files) <= maxMeanings && !slices.Contains(files, f) {
			t.declaring[name] = append(files, f)
		}
	}
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func (t *nameTable) resolve(token string) *meaning {
	const longestPath = 512
	written := strings.TrimRight(strings.ReplaceAll(token, `\`, "/"), ".-")
	name := written
	for _, prefix := range []string{"@/", "@", "./", "/"} {
		name = strings.TrimPrefix(name, prefix)
	}
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	found := &meaning{name: name}
	switch isURL := strings.HasPrefix(written, "//"); {
	case len(name) < 3 || len(name) > longestPath:
	case isURL && !strings.HasPrefix(written, "///"):
		if strings.Contains(name, "/blob/") { // A link to a file on GitHub or GitLab.
			found.files = t.filesElsewhere(name)
		}
	case strings.Contains(name, "/"):
		t.resolvePath(found, strings.HasPrefix(written, "/") || strings.Contains(name, "-packages/") || strings.Contains(name, "node_modules/"))
	default:
		t.resolveWord(found)
	}
	if len(found.files) > maxMeanings {
		found.files = nil
	}
	return found
}

// resolvePath is told whether the path may be that of an installed or checked-out copy of the project.
func (t *nameTable) resolvePath(found *meaning, isElsewhere bool) {
	found.files = t.filesNamed(found.name)
	if len(found.files) == 0 && isElsewhere {
		found.files = t.filesElsewhere(found.name)
	}
	found.isOtherFile = len(found.files) == 0 && looksLikeFile(found.name)
}

// resolveWord reads "cart.ts" as a file, "shop.cart" as a module, and "shop.cart.Cart.total" as that module and two symbols.
func (t *nameTable) resolveWord(found *meaning) {
	if strings.Contains(found.name[1:], ".") || textindex.IsCompound(found.name) || isBuildFile(found.name) {
		found.files = t.filesNamed(found.name)
	}
	if len(found.files) > 0 {
		return
	}
	// The graph has only code and what specs link to, and the history may be missing, so the root is looked at too.
	if (strings.Contains(found.name, ".") || isBuildFile(found.name)) && t.project.tree.HasFile(found.name) {
		found.isOtherFile = true
		return
	}
	found.isGuess = slices.Contains(dataExtensions, path.Ext(found.name)) && withoutExtension(found.name) != ""
	parts := strings.Split(found.name, ".")
	found.isDotted = len(parts) > 1
	for _, name := range parts[max(0, len(parts)-2):] {
		if files := t.declaring[name]; len(name) > 2 && len(files) > 0 && len(files) <= maxMeanings {
			found.symbols = append(found.symbols, declaredName{name, files})
		}
	}
	for end := len(parts) - 1; end >= max(2, len(parts)-2) && len(found.files) == 0; end-- {
		found.files = t.filesNamed(strings.Join(parts[:end], "/"))
	}
}

// dataExtensions are those of manifests and settings.
var dataExtensions = strings.Fields(`.json .jsonc .toml .yaml .yml`)

// isBuildFile reports whether a name is one such as "Makefile" or "Dockerfile".
func isBuildFile(name string) bool {
	return strings.HasSuffix(name, "file") && !isLower(name[0]) && name != "Profile"
}

func isLower(char byte) bool { return 'a' <= char && char <= 'z' }

// filesNamed returns the file with this path, or else those whose path ends so.
func (t *nameTable) filesNamed(name string) []fileID {
	if f, known := t.project.byPath[name]; known && slices.Contains(t.byName[path.Base(name)], f) {
		return []fileID{f}
	}
	spellings := []string{name}
	switch extension := path.Ext(name); {
	case extension == ".js" && strings.Contains(name, "/"): // TypeScript imports a .ts file by this name.
		spellings = append(spellings, withoutExtension(name))
	case extension != "" && !strings.Contains(name, "/"): // A module, as in Python.
		spellings = append(spellings, strings.ReplaceAll(name, ".", "/"))
	}
	for _, spelling := range spellings {
		var files []fileID
		for _, f := range t.byName[path.Base(spelling)] {
			if file := t.project.files[f].path; endsWithPath(file, spelling) || endsWithPath(withoutExtension(file), spelling) {
				files = append(files, f)
			}
		}
		if len(files) > 0 {
			return files
		}
	}
	return nil
}

// filesElsewhere finds a file by a path on another machine, through the longest tail that fits.
// A name alone fits only a file in the project's root, since a trace also passes through other people's code.
func (t *nameTable) filesElsewhere(name string) []fileID {
	for strings.Count(name, "/") > 1 {
		_, name, _ = strings.Cut(name, "/")
		if files := t.filesNamed(name); len(files) > 0 {
			return files
		}
	}
	if f, known := t.project.byPath[path.Base(name)]; known && t.project.isSource(f) {
		return []fileID{f}
	}
	return nil
}

func endsWithPath(file, tail string) bool {
	before, ok := strings.CutSuffix(file, tail)
	return ok && (before == "" || before[len(before)-1] == '/')
}

// looksLikeFile reports whether a path that leads to nothing known is plainly that of a file.
func looksLikeFile(name string) bool {
	const longestExtension = 7
	extension := path.Ext(name)
	return len(extension) > 1 && len(extension) <= longestExtension && isLower(extension[1]) && path.Base(name) != extension &&
		name == path.Clean(name) && !strings.Contains(path.Dir(name)[1:], ".")
}
