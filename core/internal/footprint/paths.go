package footprint

import (
	"path"
	"slices"
	"strings"
)

// maxMeanings is how many files a name may fit before it says nothing.
const maxMeanings = 6

// resolver finds what a word of a spec's text may mean.
type resolver struct {
	*project
	// byName has each existing file under its name, and a source file also without its extension.
	byName map[string][]fileID
	// below maps a folder's path, and each tail of it, to the source files in it.
	below   map[string][]fileID
	symbols map[string][]fileID
	known   map[string]*meaning
}

// meaning is what a token may stand for. At most one of files, folder and symbol is set.
type meaning struct {
	words                 []wordID
	files, folder, symbol []fileID
	// name is the token without what is around a path, or the symbol's name.
	name string
	// isPlain marks a symbol that is also an ordinary word, and counts only in a code span.
	isPlain bool
}

func (p *project) newResolver(live []fileID) *resolver {
	r := &resolver{
		project: p, byName: map[string][]fileID{}, below: map[string][]fileID{}, symbols: map[string][]fileID{}, known: map[string]*meaning{},
	}
	for _, f := range live {
		name := path.Base(p.files[f].path)
		r.byName[name] = append(r.byName[name], f)
	}
	for f := range fileID(p.sources) {
		source := &p.files[f]
		name := path.Base(source.path)
		r.byName[name] = append(r.byName[name], f)
		if bare := withoutExtension(name); bare != name {
			r.byName[bare] = append(r.byName[bare], f)
		}
		for folder := path.Dir(source.path); folder != "." && folder != "/"; folder = path.Dir(folder) {
			for tail, more := folder, true; more; _, tail, more = strings.Cut(tail, "/") {
				r.below[tail] = append(r.below[tail], f)
			}
		}
		for _, symbol := range source.node.Symbols {
			name := symbol.Name[strings.LastIndexAny(symbol.Name, ".:")+1:]
			if files := r.symbols[name]; len(files) == 0 || files[len(files)-1] != f {
				r.symbols[name] = append(files, f)
			}
		}
	}
	return r
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func (r *resolver) meaning(token string) *meaning {
	found := r.known[token]
	if found == nil {
		found = &meaning{words: r.words.appendWords(nil, token)}
		r.resolve(token, found)
		r.known[token] = found
	}
	return found
}

func (r *resolver) resolve(token string, found *meaning) {
	const longestPath = 512
	name := strings.TrimRight(strings.ReplaceAll(token, `\`, "/"), ".-")
	if strings.HasPrefix(name, "//") || len(name) > longestPath { // The rest of a URL.
		return
	}
	for _, prefix := range []string{"@/", "@", "./", "/"} {
		name = strings.TrimPrefix(name, prefix)
	}
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	if len(name) < 3 {
		return
	}
	found.name = name
	isNested, isCompound := strings.Contains(name, "/"), compound(name)
	if isNested || isCompound {
		found.files = r.filesNamed(name)
	}
	if len(found.files) == 0 && isNested {
		found.folder = r.below[strings.TrimSuffix(name, "/")]
		if len(found.folder) == 0 && r.isNewFile(name) {
			found.files = []fileID{r.intern(name)}
		}
	}
	if len(found.files) == 0 && !isNested {
		found.name = name[strings.LastIndexByte(name, '.')+1:]
		found.symbol, found.isPlain = r.symbols[found.name], !compound(found.name)
	}
	if len(found.files) > maxMeanings || len(found.symbol) > maxMeanings {
		found.files, found.symbol = nil, nil
	}
}

// compound reports whether a name is more than an ordinary word, as "a.go", "a_b" and "aB" are.
func compound(name string) bool {
	for i := 1; i < len(name); i++ {
		if name[i] == '.' || name[i] == '_' || 'A' <= name[i] && name[i] <= 'Z' && isLower(name[i-1]) {
			return true
		}
	}
	return false
}

// filesNamed returns the file with this path, or else those whose path ends so.
func (r *resolver) filesNamed(name string) []fileID {
	candidates := r.byName[path.Base(name)]
	if f, known := r.byPath[name]; known && slices.Contains(candidates, f) {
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
		for _, f := range r.byName[path.Base(spelling)] {
			if file := r.files[f].path; endsWithPath(file, spelling) || endsWithPath(withoutExtension(file), spelling) {
				files = append(files, f)
			}
		}
		if len(files) > 0 {
			return files
		}
	}
	return nil
}

func endsWithPath(file, tail string) bool {
	before, ok := strings.CutSuffix(file, tail)
	return ok && (before == "" || before[len(before)-1] == '/')
}

// isNewFile reports whether a path that leads to nothing known is plainly that of a file.
func (r *resolver) isNewFile(name string) bool {
	const longestExtension = 7
	extension, folder := path.Ext(name), path.Dir(name)
	return len(extension) > 1 && len(extension) <= longestExtension && isLower(extension[1]) && path.Base(name) != extension &&
		name == path.Clean(name) && !strings.Contains(folder[1:], ".")
}
