package generic

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

type packageName struct{ family, name string }

// nameIndex leads from a package to its names, and from each to the files that declare it.
type nameIndex map[packageName]map[string][]*project.File

func (n nameIndex) add(file *project.File, family string, names []qualified) {
	for _, declared := range names {
		key := packageName{family, declared.namespace}
		if n[key] == nil {
			n[key] = map[string][]*project.File{}
		}
		if files := n[key][declared.name]; len(files) == 0 || files[len(files)-1] != file {
			n[key][declared.name] = append(files, file)
		}
	}
}

// resolveName returns the targets of a qualified name, and its last part.
func (s *scanner) resolveName(file *project.File, found statement) (targets []project.Target, remote string) {
	const longestName = 1024
	scanned := s.units.Of(file)
	written := strings.TrimPrefix(project.Dotted(found.specifier), "_root_.")
	dot := strings.LastIndexByte(written, '.')
	remote = written[dot+1:]
	candidates := []string{written}
	if found.namespace != "" && scanned.language.nestedPackages {
		candidates = append(candidates, found.namespace+"."+written)
	}
	for _, name := range candidates {
		if members, ok := s.packages[scanned.packageNamed(name)]; ok {
			if found.form == wholePackage {
				targets = declaring(file, members, scanned.words)
			}
			if declarers := s.declarers(scanned.language.family, name); found.form == wholePackage || declarers == nil {
				return targets, remote
			}
		}
		// What follows a type is a member of it, in the same file.
		for end := len(name); end > 0 && end < longestName; end = strings.LastIndexByte(name[:end], '.') {
			if declarers := s.declarers(scanned.language.family, name[:end]); declarers != nil {
				return asTargets(nearest(file, declarers)), remote
			}
		}
	}
	// Android's build generates R and BuildConfig inside the app's own package.
	if dot > 0 && found.form == qualifiedName && s.packages[scanned.packageNamed(written[:dot])] != nil {
		return []project.Target{{Unresolved: scan.IsCapital((remote + " ")[0]) && remote != "R" && remote != "BuildConfig"}}, remote
	}
	return []project.Target{{External: outsideName(scanned.language, found)}}, remote
}

func (s *scanner) declarers(family, name string) []*project.File {
	dot := strings.LastIndexByte(name, '.')
	return s.packages[packageName{family, name[:max(dot, 0)]}][name[dot+1:]]
}

// declaring returns the files of a package that declare any of the words.
func declaring(importer *project.File, members map[string][]*project.File, words []string) []project.Target {
	var files []*project.File
	for _, word := range words {
		files = append(files, nearest(importer, members[word])...)
	}
	slices.SortFunc(files, func(a, b *project.File) int { return a.Index - b.Index })
	return asTargets(files)
}

func asTargets(files []*project.File) []project.Target {
	targets := make([]project.Target, len(files))
	for index, file := range files {
		targets[index].File = file
	}
	return targets
}

// nearest keeps the files that share the most folders with the importer, as when
// two subprojects each have a class of one name. The files are sorted by path.
func nearest(importer *project.File, files []*project.File) []*project.File {
	const mostFiles = 64
	for folder := importer.Folder; folder.Parent != nil && len(files) > 1; folder = folder.Parent {
		position := func(path string) int {
			index, _ := slices.BinarySearchFunc(files, path, func(file *project.File, path string) int {
				return strings.Compare(file.Path, path)
			})
			return index
		}
		// "0" is the byte after "/".
		if inside := files[position(folder.Path+"/"):position(folder.Path+"0")]; len(inside) > 0 {
			files = inside
			break
		}
	}
	return files[:min(len(files), mostFiles)]
}

// outsideName returns the package that an import from outside the project is in.
func outsideName(language *language, found statement) string {
	name := found.specifier
	if language.outsidePackage != nil && language.outsidePackage(name) != name {
		return language.outsidePackage(name)
	}
	if end := strings.LastIndexAny(name, `.\`); end > 0 && found.form == qualifiedName {
		return name[:end]
	}
	return name
}

// merge makes a package that has the names of others in its family.
func (n nameIndex) merge(into packageName, others []string) {
	merged := map[string][]*project.File{}
	for _, other := range slices.Compact(slices.Sorted(slices.Values(others))) {
		for name, files := range n[packageName{into.family, other}] {
			merged[name] = append(merged[name], files...)
		}
	}
	for _, files := range merged {
		slices.SortFunc(files, func(a, b *project.File) int { return strings.Compare(a.Path, b.Path) })
	}
	n[into] = merged
}
