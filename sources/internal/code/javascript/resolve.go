package javascript

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

func (s *Scanner) resolve(file *project.File, specifier string) project.Target {
	// A bundler's loaders come before the path, and its options after.
	specifier = specifier[strings.LastIndexByte(specifier, '!')+1:]
	specifier, _, _ = strings.Cut(specifier, "?")
	if specifier == "" {
		return project.Target{}
	}
	if specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../") {
		return s.resolveRelative(file, specifier)
	}
	target, isAliased := s.resolveByConfig(file, specifier)
	if !target.Unresolved {
		return target
	}
	owner := s.placeOf(file.Folder).manifest
	if specifier[0] == '#' {
		return s.resolvePrivate(file, owner, specifier)
	}
	if folders, rest := conventionalAlias(specifier); folders != nil {
		for _, folder := range folders {
			if target := s.resolvePath(file, s.tree.Join(owner.folder, folder, rest)); !target.Unresolved {
				return target
			}
		}
		return project.Target{Unresolved: specifier[0] != '/'}
	}
	name, subpath := splitPackage(specifier)
	if member := s.localPackage(owner, name); member != nil && !strings.HasPrefix(specifier, "node:") {
		if target := s.resolveInPackage(file, member, subpath); target.File != file {
			return target
		}
	}
	if isAliased && !owner.dependsOn(name) {
		return project.Target{Unresolved: true}
	}
	return project.Target{External: name}
}

func (s *Scanner) resolveRelative(file *project.File, specifier string) project.Target {
	joined := s.tree.Join(file.Folder.Path, specifier)
	if name := path.Base(specifier); strings.HasSuffix(specifier, "/") || name == "." || name == ".." {
		if found := s.indexOf(file, joined); found != nil {
			return project.Target{File: found}
		}
	}
	target := s.resolvePath(file, joined)
	if !target.Unresolved {
		return target
	}
	roots := s.configOf(file).rootDirs
	for _, root := range roots {
		if rest, inside := below(root, joined); inside {
			for _, other := range roots {
				if target := s.resolvePath(file, s.tree.Join(other, rest)); !target.Unresolved {
					return target
				}
			}
			break
		}
	}
	// SvelteKit and React Router generate these beside every route.
	return project.Target{Unresolved: !strings.HasPrefix(specifier, "./$types") && !strings.HasPrefix(specifier, "./+types")}
}

// below returns a path relative to a folder that holds it.
func below(folder, target string) (string, bool) {
	if folder == "." {
		return target, true
	}
	return strings.CutPrefix(target, folder+"/")
}

// conventionalAlias returns the folders that bundlers' usual aliases stand for.
func conventionalAlias(specifier string) (folders []string, rest string) {
	switch alias, rest, _ := strings.Cut(specifier, "/"); alias {
	case "@", "~", "@@", "~~":
		return []string{"src", ".", "app"}, rest
	case "$lib":
		return []string{"src/lib"}, rest
	case "":
		return []string{".", "public"}, rest
	default:
		return nil, ""
	}
}

// splitPackage splits "@babel/core/lib/x" into "@babel/core" and "./lib/x".
func splitPackage(specifier string) (name, subpath string) {
	if strings.Contains(specifier, "://") {
		return specifier, "."
	}
	specifier = strings.TrimPrefix(strings.TrimPrefix(specifier, "node:"), "npm:")
	name, rest, _ := strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") && rest != "" {
		second, _, _ := strings.Cut(rest, "/")
		name = specifier[:len(name)+1+len(second)]
	}
	return name, "." + specifier[len(name):]
}

// resolvePath finds what a path means, with or without its extension.
func (s *Scanner) resolvePath(importer *project.File, target string) project.Target {
	if found := s.sourceAt(importer, target); found != nil {
		return project.Target{File: found}
	}
	if s.tree.Folder(target) == nil && s.tree.Exists(target) || s.tree.Excluded(target) {
		return project.Target{}
	}
	stem := strings.TrimSuffix(target, ".js")
	for _, ending := range []string{".ts", ".tsx", ".js", ".jsx", ".d.ts", ".json", ".node", ".coffee", "/index.json"} {
		if s.tree.Exists(stem+ending) || (ending == ".ts" || ending == ".js") && s.tree.Excluded(stem+ending) {
			return project.Target{}
		}
	}
	return project.Target{Unresolved: true}
}

func (s *Scanner) sourceAt(importer *project.File, target string) *project.File {
	if found := s.fileAt(importer, target); found != nil {
		return found
	}
	return s.indexOf(importer, target)
}

func (s *Scanner) indexOf(importer *project.File, target string) *project.File {
	folder := s.tree.Folder(target)
	if folder == nil {
		return nil
	}
	if folder.Has("package.json") {
		for _, entry := range s.manifestAt(target).entries() {
			if found := s.fileAt(importer, s.tree.Join(target, entry)); found != nil {
				return found
			}
		}
	}
	return s.fileAt(importer, folder.Join("index"))
}

// fileAt tries .ts first for TypeScript, and .js first for JavaScript. Code comes
// before a declaration file, so that an import leads to what runs.
func (s *Scanner) fileAt(importer *project.File, target string) *project.File {
	exact := s.tree.File(target)
	typed := isTypeScript(importer.Path)
	if exact != nil && !typed && s.modules[exact.Index] != nil {
		return exact
	}
	extension := path.Ext(target)
	var compiledFrom []string
	switch extension {
	case ".js", ".jsx":
		compiledFrom = []string{".ts", ".tsx", extension, ".jsx", ".d.ts"}
	case ".mjs":
		compiledFrom = []string{".mts", extension, ".d.mts"}
	case ".cjs":
		compiledFrom = []string{".cts", extension, ".d.cts"}
	case ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		compiledFrom = []string{extension}
	}
	if found := s.withEnding(strings.TrimSuffix(target, extension), compiledFrom); found != nil {
		return found
	}
	endings := []string{
		".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".svelte", ".d.ts",
		".native.tsx", ".native.ts", ".native.js", ".ios.tsx", ".ios.ts", ".ios.js",
	}
	if !typed {
		slices.Reverse(endings[:3])
	}
	return s.withEnding(target, endings)
}

func (s *Scanner) withEnding(stem string, endings []string) *project.File {
	for _, ending := range endings {
		if found := s.tree.File(stem + ending); found != nil {
			return found
		}
	}
	return nil
}
