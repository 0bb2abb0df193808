package generic

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

// resolveInclude serves C's #include and PHP's include.
func (s *scanner) resolveInclude(file *project.File, found statement) project.Target {
	written := found.specifier
	first, _, isNested := strings.Cut(written, "/")
	folders := headerFolders
	if found.form == libraryPath && !isNested {
		folders = folders[:1] // <string.h> is not the string.h beside the file
	}
	if target, ok := s.searchFor(file, found.form, written, folders); ok {
		return target
	}
	if written == "_cgo_export.h" {
		return project.Target{} // cgo writes it during the build
	}
	// A path in quotes whose first folder is none of the project's is a library's.
	if found.form == nearbyPath && !isSystemHeader(written) && (!isNested || s.tree.Folder(first) != nil || file.Folder.Has(first)) {
		return project.Target{Unresolved: !s.isBuilt(file, written)}
	}
	return project.Target{External: written}
}

// searchFor looks beside the file and then on the search path. It reports false if the path may be a library's.
func (s *scanner) searchFor(file *project.File, form form, written string, folders []string) (project.Target, bool) {
	isRelative := strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../")
	if form != libraryPath || isRelative {
		if target := s.at(s.tree.Join(file.Folder.Path, written)); !target.Unresolved || form == besideFile {
			return target, true
		}
	}
	if target, ok := s.onSearchPath(file, form, written, folders); ok {
		return target, true
	}
	return project.Target{Unresolved: true}, isRelative
}

// isSystemHeader knows the headers of standard C and the usual ones of POSIX, which older code puts in quotes.
func isSystemHeader(written string) bool {
	const names = " assert complex ctype dirent dlfcn errno fcntl fenv float inttypes limits locale malloc math pthread setjmp signal" +
		" stdarg stdatomic stdbool stddef stdint stdio stdlib string strings time unistd wchar wctype windows "
	name, isHeader := strings.CutSuffix(written, ".h")
	return isHeader && strings.Contains(names, " "+name+" ")
}

// headerFolders are where a compiler is usually told to look, in each folder above a file.
var headerFolders = []string{"include", ".", "src", "lib"}

// isBuilt reports whether a build puts a file on the search path: git ignores it there, or it has a template.
func (s *scanner) isBuilt(file *project.File, written string) bool {
	for folder := file.Folder; folder != nil; folder = folder.Parent {
		for _, name := range headerFolders {
			target := s.tree.Join(folder.Path, name, written)
			if (name == "." || s.tree.Folder(folder.Join(name)) != nil) && !s.at(target).Unresolved {
				return true
			}
		}
	}
	return false
}

func (s *scanner) at(target string) project.Target {
	found := s.tree.At(target)
	// A build fills in a template such as config.h.in.
	found.Unresolved = found.Unresolved && !s.tree.Exists(target) && !s.tree.Exists(target+".in")
	return found
}

// onSearchPath guesses the compiler's search path: the usual folders above the
// file, then any folder in which the path identifies one file.
func (s *scanner) onSearchPath(file *project.File, form form, written string, usual []string) (project.Target, bool) {
	for folder := file.Folder; folder != nil; folder = folder.Parent {
		for _, name := range usual {
			if name != "." && !folder.Has(name) {
				continue
			}
			target := s.tree.Join(folder.Path, name, written)
			if found := s.tree.AnyFile(target); found != file && (found != nil || form == nearbyPath && s.tree.Exists(target)) {
				return project.Target{File: found}, true
			}
		}
	}
	for _, root := range s.tree.Options.Roots {
		if found := s.tree.AnyFile(s.tree.Join(root, written)); found != nil && found != file {
			return project.Target{File: found}, true
		}
	}
	var matches []*project.File
	const mostCandidates = 256
	candidates := s.byName[path.Base(written)]
	for _, candidate := range candidates[:min(len(candidates), mostCandidates)] {
		folder, ok := strings.CutSuffix("/"+candidate.Path, "/"+written)
		if ok && candidate != file && (slices.Contains(usual, ".") || path.Base(folder) == usual[0]) {
			matches = append(matches, candidate)
		}
	}
	if matches = nearest(file, matches); len(matches) == 1 {
		return project.Target{File: matches[0]}, true
	}
	// Several files fit, and only the build knows which is meant.
	return project.Target{}, len(matches) > 1
}
