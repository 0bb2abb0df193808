package reach

import (
	"bytes"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// pathIndex finds the project's files and folders by the end of their paths.
type pathIndex struct {
	// byName leads from a name to the folders that have an entry of that name.
	byName map[string][]*project.Folder
	// extensions says of each in the project whether it is one of source code.
	extensions map[string]bool
	// dataExtensions are those of all other files, sorted.
	dataExtensions []string
	// unscanned are the names of folders that the walk did not enter, such as "testdata".
	unscanned map[string]bool
	matches   map[string][]entry
}

// entry is a file or a folder.
type entry struct {
	path     string
	isFolder bool
}

func newPathIndex(tree *project.Project) *pathIndex {
	index := &pathIndex{
		byName: map[string][]*project.Folder{}, extensions: map[string]bool{}, unscanned: map[string]bool{}, matches: map[string][]entry{},
	}
	for _, folder := range tree.Folders {
		for _, found := range folder.Entries() {
			name := found.Name()
			index.byName[name] = append(index.byName[name], folder)
			extension := path.Ext(name)
			if found.IsDir() {
				index.unscanned[name] = index.unscanned[name] || !tree.IsScanned(folder.Join(name))
			} else if _, known := index.extensions[extension]; !known && extension != "" {
				index.extensions[extension] = tree.IsSource("a" + extension)
			}
		}
	}
	for _, extension := range slices.Sorted(maps.Keys(index.extensions)) {
		if !index.extensions[extension] {
			index.dataExtensions = append(index.dataExtensions, extension)
		}
	}
	return index
}

// namesIn yields the parts of a word that may be paths of the project: each run of plain segments that ends in a known name.
// A segment with a wildcard or a hole, as in "docs/{name}.md", ends a run, and yields its extension. It is safe for concurrent use.
func (p *pathIndex) namesIn(word []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := 0; at < len(word); {
			segment, rest, _ := bytes.Cut(word[at:], []byte("/"))
			end := at + len(segment)
			next, _, _ := bytes.Cut(rest, []byte("/"))
			switch {
			case !isPlain(segment):
				start = end + 1
				dot := bytes.LastIndexByte(segment, '.')
				if dot >= 0 && segment[0] == '*' && p.isExtension(segment[dot:]) && !yield(string(segment[dot:])) {
					return
				}
			case p.unscanned[string(segment)], !isPlain(next) && (p.byName[string(segment)] != nil || at == 0 && p.isExtension(segment)):
				if !yield(string(word[start:end])) {
					return
				}
			}
			at = end + 1
		}
	}
}

// mayName rules out most strings at little cost.
func (p *pathIndex) mayName(content []byte) bool {
	return bytes.ContainsAny(content, "./") || p.byName[string(content)] != nil
}

func isPlain(segment []byte) bool {
	return len(segment) > 0 && string(segment) != "." && string(segment) != ".." && !bytes.ContainsAny(segment, "*?{}$%<")
}

func (p *pathIndex) isExtension(word []byte) bool {
	_, known := p.extensions[string(word)]
	return known
}

// ending returns the files and folders whose paths end in a word, but for those that git or the user excludes.
func (f *Finder) ending(word string) []entry {
	found, known := f.paths.matches[word]
	if known {
		return found
	}
	name := path.Base(word)
	for _, folder := range f.paths.byName[name] {
		if target := folder.Join(name); target == word || strings.HasSuffix(target, "/"+word) {
			if f.tree.Folder(target) != nil {
				found = append(found, entry{path: target, isFolder: true})
			} else if f.tree.AnyFile(target) != nil {
				found = append(found, entry{path: target})
			}
		}
	}
	f.paths.matches[word] = found
	return found
}

// named returns the files and folders that a file's strings name.
func (f *Finder) named(file *project.File, found *findings, servesTests bool) (reaches []sdk.Reach) {
	const manyMatches = 16
	importLines := map[int]bool{}
	for index := range file.Links {
		importLines[file.Links[index].Line] = true
	}
	readsTree := servesTests && found.listsFolders
	for _, word := range found.words {
		matches := f.ending(word.text)
		extension := path.Ext(word.text)
		importsWord := func(link project.Link) bool { return strings.HasSuffix(link.Specifier, "/"+word.text) }
		isSource := f.tree.IsSource(word.text)
		switch {
		case importLines[word.line] || slices.ContainsFunc(file.Links, importsWord):
			continue
		case word.text == extension && matches == nil:
			if readsTree {
				reaches = append(reaches, sdk.Reach{Kind: sdk.ReachNamed, Extensions: []string{extension}, Line: word.line})
			}
			continue
		case isSource && !servesTests && !word.isPath && found.commands == nil:
			continue
		case isSource || extension == "":
			// Names such as "index.js" and "src" are everywhere. One that can be reached from above the file is the one meant.
			if near := fromAbove(file, word.text, matches); near != nil || len(matches) > manyMatches {
				matches = near
			}
		case len(matches) > manyMatches:
			reaches = append(reaches, sdk.Reach{Kind: sdk.ReachNamed, Extensions: []string{extension}, Line: word.line})
			continue
		}
		for _, match := range matches {
			reach := sdk.Reach{Kind: sdk.ReachNamed, Path: match.path, Line: word.line}
			if match.isFolder {
				reach.Path += "/"
				// The code in a folder is reached by imports, unless a test reads it as text.
				if !readsTree && f.tree.IsScanned(match.path) {
					reach.Extensions = f.paths.dataExtensions
					if !word.isPath || reach.Extensions == nil {
						continue
					}
				}
			}
			if match.path != file.Path {
				reaches = append(reaches, reach)
			}
		}
	}
	return reaches
}

// fromAbove returns the matches that a word leads to from the file's folder, or from one above it.
func fromAbove(file *project.File, word string, matches []entry) (near []entry) {
	for folder := file.Folder; folder != nil && len(matches) > 0; folder = folder.Parent {
		target := folder.Join(word)
		if at := slices.IndexFunc(matches, func(match entry) bool { return match.path == target }); at >= 0 {
			near = append(near, matches[at])
		}
	}
	return near
}
