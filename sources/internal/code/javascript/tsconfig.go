package javascript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

// config is a tsconfig.json or jsconfig.json, merged with those it extends.
// Its paths are from the project's root.
type config struct {
	folder  string
	written writtenPaths
	baseURL string
	paths   patterns
	// pathsFolder is what paths are relative to when there is no baseURL.
	pathsFolder string
	rootDirs    []string
	suffixes    []string
	// includes are the fixed starts of the "include" and "files" patterns.
	includes   []string
	references []string

	verbatim, preservesValues, preservesUnused bool
}

type configFile struct {
	Extends         stringList
	Include, Files  stringList
	References      []struct{ Path string }
	CompilerOptions struct {
		BaseURL                  *string
		Paths                    map[string][]string
		RootDirs, ModuleSuffixes []string
		VerbatimModuleSyntax     *bool
		PreserveValueImports     *bool
		ImportsNotUsedAsValues   *string
	}
}

// keepsImports reports whether the compiler drops only "import type".
func (c *config) keepsImports() bool { return c.verbatim || c.preservesValues || c.preservesUnused }

// configOf returns the nearest config, or the one among its references that
// includes the file most narrowly.
func (s *scanner) configOf(file *project.File) *config {
	nearest := s.settingsOf(file.Folder).config
	if nearest.references == nil {
		return nearest
	}
	best := nearest
	longest := nearest.reach(file)
	for _, reference := range nearest.references {
		if referred := s.configAt(reference); referred.reach(file) > longest {
			best = referred
			longest = referred.reach(file)
		}
	}
	return best
}

// reach returns the length of the longest include that holds the file, or 0.
func (c *config) reach(file *project.File) (longest int) {
	for _, include := range c.includes {
		if _, inside := below(include, file.Path); inside || include == file.Path {
			longest = max(longest, len(include))
		}
	}
	return longest
}

func (s *scanner) configAt(file string) *config {
	// Links can give one config endless names, each of which extends the others.
	const mostExtended = 256
	return s.readConfig(file, len(s.configs)+mostExtended)
}

// readConfig follows "extends" while fewer than mostConfigs are known.
func (s *scanner) readConfig(file string, mostConfigs int) *config {
	if known := s.configs[file]; known != nil {
		return known
	}
	folder := path.Dir(file)
	merged := &config{folder: folder}
	s.configs[file] = merged // before its parents, which may lead back to it
	var written configFile
	s.tree.Manifest(file, func(text []byte) error { return decodeLoosely(text, &written) })
	for _, parent := range written.Extends {
		if len(s.configs) >= mostConfigs {
			break
		}
		if found := s.findConfig(folder, parent); found != "" {
			merged.inherit(s.readConfig(found, mostConfigs))
		}
	}
	options := &written.CompilerOptions
	own := writtenPaths{
		rootDirs: s.anchor(folder, options.RootDirs), include: s.anchor(folder, written.Include), files: s.anchor(folder, written.Files),
	}
	if options.BaseURL != nil {
		own.baseURL = s.anchor(folder, []string{*options.BaseURL})[0]
	}
	merged.written.override(own)
	s.resolvePaths(merged)
	if options.Paths != nil {
		merged.paths = newPatterns(options.Paths)
		merged.pathsFolder = folder
	}
	if options.ModuleSuffixes != nil {
		merged.suffixes = options.ModuleSuffixes
	}
	if options.VerbatimModuleSyntax != nil {
		merged.verbatim = *options.VerbatimModuleSyntax
	}
	if options.PreserveValueImports != nil {
		merged.preservesValues = *options.PreserveValueImports
	}
	if options.ImportsNotUsedAsValues != nil {
		merged.preservesUnused = *options.ImportsNotUsedAsValues != "remove"
	}
	for _, reference := range written.References {
		if found := s.findConfig(folder, "./"+reference.Path); found != "" {
			merged.references = append(merged.references, found)
		}
	}
	return merged
}

func (c *config) inherit(parent *config) {
	c.written.override(parent.written)
	if parent.pathsFolder != "" {
		c.paths = parent.paths
		c.pathsFolder = parent.pathsFolder
	}
	if parent.suffixes != nil {
		c.suffixes = parent.suffixes
	}
	c.verbatim = c.verbatim || parent.verbatim
	c.preservesValues = c.preservesValues || parent.preservesValues
	c.preservesUnused = c.preservesUnused || parent.preservesUnused
}

// findConfig returns the file that an "extends" or a reference means, or "".
func (s *scanner) findConfig(folder, written string) string {
	var stems []string
	if strings.HasPrefix(written, ".") {
		stems = []string{s.tree.Join(folder, written)}
	} else {
		name, subpath := splitPackage(written)
		if member := s.members()[name]; member != nil {
			stems = append(stems, s.tree.Join(member.folder, subpath))
		}
		for ; ; folder = path.Dir(folder) {
			stems = append(stems, path.Join(folder, "node_modules", written))
			if folder == "." || project.IsOutside(folder) {
				break
			}
		}
	}
	for _, stem := range stems {
		for _, candidate := range []string{stem, stem + ".json", path.Join(stem, "tsconfig.json")} {
			if strings.HasSuffix(candidate, ".json") && s.tree.Exists(candidate) {
				return candidate
			}
		}
	}
	return ""
}

// pathsConfigOf returns the config whose "paths" and "baseUrl" apply to a file.
func (s *scanner) pathsConfigOf(file *project.File) *config {
	if settings := s.configOf(file); settings.pathsFolder != "" || settings.baseURL != "" {
		return settings
	}
	return s.settingsOf(file.Folder).config
}

// configuredPaths returns the key of "paths" that fits a specifier, and its paths from the project's root.
func (s *scanner) configuredPaths(settings *config, specifier string) (key string, paths []string) {
	key, written := settings.paths.match(specifier)
	for _, candidate := range written {
		if strings.HasPrefix(candidate, configDir) {
			paths = append(paths, s.locate(settings, candidate))
		} else {
			paths = append(paths, s.tree.Join(cmp.Or(settings.baseURL, settings.pathsFolder), candidate))
		}
	}
	return key, paths
}

// resolveByConfig tries "paths" and "baseUrl". It also reports whether an alias
// claims the specifier, which makes it look local.
func (s *scanner) resolveByConfig(file *project.File, settings *config, specifier string) (target project.Target, isAliased bool) {
	key, paths := s.configuredPaths(settings, specifier)
	for _, candidate := range paths {
		if strings.Contains(candidate, "node_modules/") {
			name, _ := splitPackage(specifier)
			return project.Target{External: name}, false
		}
		if target := s.resolvePath(file, candidate); target.File != file && (target.File != nil || !target.Unresolved && key != "*") {
			return target, true
		}
	}
	if settings.baseURL != "" {
		if target := s.resolveFromRoot(file, settings.baseURL, specifier); !target.Unresolved {
			return target, false
		}
	}
	return project.Target{Unresolved: true}, key != "" && key != "*"
}

// resolveByOtherConfigs tries the configs that a build may name, first those that include the file.
func (s *scanner) resolveByOtherConfigs(file *project.File, at *folderSettings, specifier string) project.Target {
	for _, includes := range []bool{true, false} {
		for _, name := range at.otherConfigs {
			if other := s.configAt(name); other.reach(file) > 0 == includes {
				if target, _ := s.resolveByConfig(file, other, specifier); !target.Unresolved {
					s.dependsOnImporter = true
					return target
				}
			}
		}
	}
	return project.Target{Unresolved: true}
}

// writtenPaths are the paths that a config passes to those that extend it. Each is from the
// project's root, or starts with configDir. A nil list is not set.
type writtenPaths struct {
	baseURL                  string
	rootDirs, include, files []string
}

// configDir stands for the folder of the last config to inherit a path.
const configDir = "${configDir}"

// anchor turns the paths that a config in a folder has into paths from the project's root.
func (s *scanner) anchor(folder string, paths []string) []string {
	for index, written := range paths {
		if !strings.HasPrefix(written, configDir) {
			paths[index] = s.tree.Join(folder, written)
		}
	}
	return paths
}

func (s *scanner) locate(settings *config, anchored string) string {
	if rest, found := strings.CutPrefix(anchored, configDir); found {
		return s.tree.Join(settings.folder, rest)
	}
	return anchored
}

// resolvePaths works out what the written paths mean for this config's own files.
func (s *scanner) resolvePaths(settings *config) {
	written := settings.written
	settings.baseURL = s.locate(settings, written.baseURL)
	for _, root := range written.rootDirs {
		settings.rootDirs = append(settings.rootDirs, s.locate(settings, root))
	}
	if written.include == nil && written.files == nil {
		written.include = []string{settings.folder}
	}
	for _, include := range slices.Concat(written.include, written.files) {
		include = s.locate(settings, include)
		if star := strings.IndexAny(include, "*?"); star >= 0 {
			include = path.Dir(include[:star])
		}
		settings.includes = append(settings.includes, include)
	}
}

func (w *writtenPaths) override(later writtenPaths) {
	w.baseURL = cmp.Or(later.baseURL, w.baseURL)
	if later.rootDirs != nil {
		w.rootDirs = later.rootDirs
	}
	if later.include != nil {
		w.include = later.include
	}
	if later.files != nil {
		w.files = later.files
	}
}
