package javascript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

func isRelative(specifier string) bool {
	return specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// targetOf returns where a statement leads, and marks a failure only if the statement's form calls for a warning.
func (s *scanner) targetOf(file *project.File, found *statement) project.Target {
	// A bundler's loaders come before the path, and its options after.
	specifier := found.specifier[strings.LastIndexByte(found.specifier, '!')+1:]
	if specifier, _, _ = strings.Cut(specifier, "?"); specifier == "" || found.sets != nil {
		return project.Target{}
	}
	var target project.Target
	switch found.form {
	case stated:
		return s.resolve(file, specifier)
	case optional:
		target = s.resolve(file, specifier)
		target.Undeclared = false
		target.Unresolved = false
		return target
	case guess:
		target = s.resolve(file, specifier)
	case filePath:
		if joined := s.tree.Join(file.Folder.Path, specifier); specifier[0] != '/' && s.tree.Folder(joined) == nil {
			target = s.resolvePath(file, joined)
		}
	case stylePath:
		target.File = s.styleSheet(file, specifier)
	}
	if target.File == file {
		return project.Target{}
	}
	return project.Target{File: target.File}
}

// styleSheet follows Sass, where "a" may be "_a.scss" or "a/_index.scss".
func (s *scanner) styleSheet(file *project.File, specifier string) *project.File {
	folder, name := path.Split(specifier)
	for _, within := range []*project.Folder{s.tree.Folder(s.tree.Join(file.Folder.Path, folder)), s.folderOf(file, cmp.Or(folder, "."))} {
		if within == nil {
			continue
		}
		for _, stem := range []string{name, "_" + name, name + "/_index", name + "/index"} {
			for _, ending := range []string{"", ".scss", ".sass", ".less", ".styl", ".css"} {
				if found := s.tree.AnyFile(s.tree.Join(within.Path, stem+ending)); found != nil {
					return found
				}
			}
		}
	}
	return nil
}

// bareImport is the key of the cache for specifiers that are not relative.
type bareImport struct {
	settings  *folderSettings
	config    *config
	specifier string
	typed     bool
}

func (s *scanner) resolve(file *project.File, specifier string) project.Target {
	if isRelative(specifier) {
		return s.resolveRelative(file, specifier)
	}
	key := bareImport{s.settingsOf(file.Folder), s.configOf(file), specifier, isTypeScript(file.Path)}
	target, known := s.resolved[key]
	if known && target.File != file {
		return target
	}
	s.dependsOnImporter = false
	target = s.resolveBare(file, specifier)
	if !known && !s.dependsOnImporter {
		s.resolved[key] = target
	}
	return target
}

func (s *scanner) resolveBare(file *project.File, specifier string) project.Target {
	target, isOwn := s.resolveAmong(file, s.ownAliases.expand(specifier))
	if !target.Unresolved {
		return target
	}
	target, isAliased := s.resolveByConfig(file, s.pathsConfigOf(file), specifier)
	if !target.Unresolved {
		return target
	}
	at := s.settingsOf(file.Folder)
	if specifier[0] == '#' {
		if _, candidates := at.manifest.Imports.match(specifier); len(candidates) > 0 {
			return s.resolvePrivate(file, at.manifest, candidates)
		}
	}
	name, subpath := splitPackage(specifier)
	if member := s.localPackage(at.manifest, name); member != nil && !strings.HasPrefix(specifier, "node:") {
		if target := s.resolveInPackage(file, member, subpath); target.File != file {
			return target
		}
	}
	if at.manifest.dependsOn(name) || strings.HasPrefix(specifier, "node:") {
		return project.Target{External: name}
	}
	target, isClaimed := s.resolveByTools(file, at, specifier)
	switch {
	case !target.Unresolved:
		return target
	case specifier[0] == '/':
		return project.Target{}
	case isOwn || isAliased && specifier[0] != '#' || isClaimed:
		return target
	case specifier[0] == '#':
		name = specifier
	}
	return project.Target{External: name, Undeclared: s.isUndeclared(at, specifier, name)}
}

// resolveByTools tries what bundlers, frameworks and other configs make of a specifier, and reports whether an alias claims it.
func (s *scanner) resolveByTools(file *project.File, at *folderSettings, specifier string) (target project.Target, isClaimed bool) {
	tools := s.toolPathsOf(at)
	if target, isClaimed = s.resolveAmong(file, tools.expand(specifier)); !target.Unresolved {
		return target, true
	}
	if name, _ := splitPackage(specifier); !isBuiltin(name) || name != specifier {
		if target = s.resolveByOtherConfigs(file, at, specifier); !target.Unresolved {
			return target, true
		}
		for _, root := range slices.Concat(s.tree.Options.Roots, tools.roots) {
			if target = s.resolveFromRoot(file, root, specifier); !target.Unresolved {
				return target, true
			}
		}
	}
	target, isConventional := s.resolveAmong(file, at.conventionalPaths(specifier))
	return target, isClaimed || isConventional
}

// resolveAmong returns the first path that is a file, or else one that stays out of the graph. It reports whether there were any.
func (s *scanner) resolveAmong(file *project.File, paths []string) (project.Target, bool) {
	best := project.Target{Unresolved: true}
	for _, candidate := range paths {
		switch target := s.resolvePath(file, s.tree.Join(candidate)); {
		case target.File == file: // a stand-in for a package may import the real one
			return project.Target{Unresolved: true}, false
		case target.File != nil:
			return target, true
		case best.Unresolved:
			best = target
		}
	}
	return best, len(paths) > 0
}

func (s *scanner) resolveFromRoot(file *project.File, root, specifier string) project.Target {
	joined := s.tree.Join(root, specifier)
	// A file named like a package imports that package, not itself.
	if found := s.sourceAt(file, joined); found != nil && found != file {
		return project.Target{File: found}
	}
	if path.Ext(joined) != "" && s.tree.File(joined) == nil && s.tree.Folder(joined) == nil && s.tree.Exists(joined) {
		return s.tree.At(joined)
	}
	return project.Target{Unresolved: true}
}

func (s *scanner) resolveRelative(file *project.File, specifier string) project.Target {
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
	return project.Target{Unresolved: !strings.Contains(specifier, "/$types") && !strings.Contains(specifier, "/+types")}
}

// below returns a path relative to a folder that holds it.
func below(folder, target string) (string, bool) {
	if folder == "." {
		return target, true
	}
	if rest, found := strings.CutPrefix(target, folder); found && strings.HasPrefix(rest, "/") {
		return rest[1:], true
	}
	return target, false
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
func (s *scanner) resolvePath(importer *project.File, target string) project.Target {
	if found := s.sourceAt(importer, target); found != nil {
		return project.Target{File: found}
	}
	if found := s.tree.At(target); !found.Unresolved {
		return found
	}
	stem := strings.TrimSuffix(target, ".js")
	for _, ending := range []string{".ts", ".tsx", ".js", ".jsx", ".d.ts", ".json", ".node", ".coffee", "/index.json", "/index.ts",
		"/index.js"} {
		if s.tree.Exists(stem + ending) {
			return s.tree.At(stem + ending)
		}
		if (ending == ".ts" || ending == ".js") && s.tree.Excluded(stem+ending) {
			return project.Target{}
		}
	}
	return project.Target{Unresolved: true}
}

func (s *scanner) sourceAt(importer *project.File, target string) *project.File {
	found := s.fileAt(importer, target)
	if found == nil {
		found = s.indexOf(importer, target)
	}
	s.dependsOnImporter = s.dependsOnImporter || found == importer
	return found
}

func (s *scanner) indexOf(importer *project.File, target string) *project.File {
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
func (s *scanner) fileAt(importer *project.File, target string) *project.File {
	exact := s.tree.File(target)
	typed := isTypeScript(importer.Path)
	if exact != nil && !typed && s.modules.Of(exact) != nil {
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
	case ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro", ".mdx":
		compiledFrom = []string{extension}
	}
	if found := s.tree.FileWithEnding(strings.TrimSuffix(target, extension), compiledFrom); found != nil {
		return found
	}
	endings := []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".svelte"}
	if !typed {
		slices.Reverse(endings[:3])
	}
	if found := s.tree.FileWithEnding(target, endings); found != nil {
		return found
	}
	if variants := s.variantsOf(importer, target); variants != nil {
		return variants[0]
	}
	return s.tree.FileWithEnding(target, []string{".d.ts"})
}

// variantsOf returns the files that stand for a path, given without its extension, on one platform or another.
func (s *scanner) variantsOf(importer *project.File, stem string) (variants []*project.File) {
	folder := s.tree.Folder(path.Dir(stem))
	name := path.Base(stem) + "."
	if folder == nil {
		return nil
	}
	suffixes := s.configOf(importer).suffixes
	if slices.ContainsFunc(suffixes, func(suffix string) bool { return suffix != "" && suffix[0] != '.' }) {
		name = path.Base(stem)
	}
	first, _ := slices.BinarySearchFunc(folder.Files, folder.Join(name), func(file *project.File, start string) int {
		return strings.Compare(file.Path, start)
	})
	for _, file := range folder.Files[first:] {
		if !strings.HasPrefix(file.Name(), name) {
			break
		}
		suffix := strings.TrimSuffix(file.Name()[len(path.Base(stem)):], path.Ext(file.Path))
		if suffix != "" && isScript(file.Path) && (isPlatform(suffix) || slices.Contains(suffixes, suffix)) {
			variants = append(variants, file)
		}
	}
	return variants
}

func isPlatform(suffix string) bool {
	return slices.Contains([]string{".native", ".ios", ".android", ".web", ".windows", ".macos"}, suffix)
}

// otherPlatforms returns the further files that an import leads to, where a build picks one by its suffix.
func (s *scanner) otherPlatforms(importer, target *project.File, specifier string) []*project.File {
	stem := strings.TrimSuffix(target.Path, path.Ext(target.Path))
	suffix := path.Ext(stem)
	suffixes := s.configOf(importer).suffixes
	if strings.HasSuffix(specifier, path.Ext(target.Path)) && suffixes == nil || suffix != "" && strings.HasSuffix(specifier, suffix) {
		return nil
	}
	if isPlatform(suffix) || suffix != "" && slices.Contains(suffixes, suffix) {
		stem = strings.TrimSuffix(stem, suffix)
	} else if suffixes == nil && !s.settingsOf(importer.Folder).isNative {
		return nil
	}
	return slices.DeleteFunc(s.variantsOf(importer, stem), func(file *project.File) bool { return file == target || file == importer })
}
