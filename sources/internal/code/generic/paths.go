package generic

import (
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sources/internal/code/project"
)

func (s *Scanner) resolvePath(file *project.File, found statement) project.Target {
	family, written := s.units.Of(file).family, found.specifier
	if family == "ruby" && path.Ext(written) != ".rb" && path.Ext(written) != ".so" {
		written += ".rb"
	}
	if found.form == dartURI {
		return s.resolveDart(found.specifier)
	}
	isExplicit := strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../")
	if found.form != libraryPath || isExplicit {
		if target := s.at(s.tree.Join(file.Folder.Path, written)); !target.Unresolved || found.form == besideFile {
			return target
		}
	}
	if target, ok := s.onSearchPath(file, found.form, written); ok {
		return target
	}
	if written == "_cgo_export.h" {
		return project.Target{} // cgo writes it during the build
	}
	// A path in quotes whose first folder is none of the project's is a library's.
	first, _, nested := strings.Cut(found.specifier, "/")
	if isExplicit {
		return project.Target{Unresolved: true}
	}
	if found.form == nearbyPath && !isSystemHeader(written) && (!nested || s.tree.Folder(first) != nil || file.Folder.Has(first)) {
		return project.Target{Unresolved: !s.isBuilt(file, written)}
	}
	if family == "ruby" && first != "" {
		return project.Target{External: first}
	}
	return project.Target{External: found.specifier}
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
func (s *Scanner) isBuilt(file *project.File, written string) bool {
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

func (s *Scanner) at(target string) project.Target {
	found := s.tree.At(target)
	// A build fills in a template such as config.h.in.
	found.Unresolved = found.Unresolved && !s.tree.Exists(target) && !s.tree.Exists(target+".in")
	return found
}

// onSearchPath guesses the compiler's search path: the usual folders above the
// file, then any folder in which the path identifies one file.
func (s *Scanner) onSearchPath(file *project.File, form form, written string) (project.Target, bool) {
	isBare := form == libraryPath && !strings.Contains(written, "/")
	usual := headerFolders
	switch {
	case s.units.Of(file).family == "ruby":
		usual, isBare = []string{"lib", "test", "spec"}, true
	case isBare:
		usual = usual[:1] // <string.h> is not the string.h beside the file
	}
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
		if ok && candidate != file && (!isBare || path.Base(folder) == usual[0]) {
			matches = append(matches, candidate)
		}
	}
	if matches = nearest(file, matches); len(matches) == 1 {
		return project.Target{File: matches[0]}, true
	}
	// Several files fit, and only the build knows which is meant.
	return project.Target{}, len(matches) > 1
}

func (s *Scanner) resolveDart(uri string) project.Target {
	rest, isPackage := strings.CutPrefix(uri, "package:")
	if !isPackage {
		return project.Target{External: uri}
	}
	if s.dartPackages == nil {
		s.readPubspecs()
	}
	name, file, _ := strings.Cut(rest, "/")
	if folder, ok := s.dartPackages[name]; ok {
		return s.at(s.tree.Join(folder, "lib", file))
	}
	return project.Target{External: name}
}

func (s *Scanner) readPubspecs() {
	s.dartPackages = map[string]string{}
	for _, folder := range s.tree.Folders {
		if !folder.Has("pubspec.yaml") {
			continue
		}
		var written struct{ Name string }
		s.tree.Manifest(folder.Join("pubspec.yaml"), func(text []byte) error { return yaml.Unmarshal(text, &written) })
		if _, taken := s.dartPackages[written.Name]; !taken {
			s.dartPackages[written.Name] = folder.Path
		}
	}
}
