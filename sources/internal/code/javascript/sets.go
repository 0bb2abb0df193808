package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/spectool/spectool/sources/internal/code/project"
)

const anyDepth = 64

// fileSet is the files that a glob, a template or a context names.
type fileSet struct {
	// folder is a specifier.
	folder string
	depth  int
	// has takes a path from the folder.
	has func(relative string) bool
}

// templateSet returns the files that fit a specifier with unknown parts.
func templateSet(written string, crossesFolders bool) fileSet {
	written, _, _ = strings.Cut(written, "?")
	fixed, _, _ := strings.Cut(written, unknown)
	slash := strings.LastIndexByte(fixed, '/') + 1
	rest := written[slash:]
	hole := "[^/]*"
	set := fileSet{folder: written[:slash], depth: strings.Count(rest, "/") + 1}
	if crossesFolders {
		hole = ".*"
		set.depth = anyDepth
	}
	ending := `(|(/index)?\.([cm]?[jt]sx?|vue|svelte|json))`
	switch extension := path.Ext(rest[strings.LastIndex(rest, unknown)+1:]); {
	case extension == ".js" || extension == ".mjs" || extension == ".cjs":
		rest = strings.TrimSuffix(rest, "js")
		ending = "[jt]sx?"
	case rest == unknown && strings.Trim(fixed, "./") == "": // not every file beside the importer
		ending = strings.Replace(ending, "|", "", 1)
	}
	fits := matcher("^" + strings.ReplaceAll(regexp.QuoteMeta(rest), unknown, hole) + ending + "$")
	set.has = func(relative string) bool { return fits(relative) && (!hasTestName(relative) || hasTestName(written)) }
	return set
}

// matcher accepts every path if Go cannot read the expression, as when it looks ahead.
func matcher(expression string) func(string) bool {
	compiled, err := regexp.Compile(expression)
	return func(text string) bool { return err != nil || compiled.MatchString(text) }
}

// contextSet takes a regular expression with its slashes and flags, or "".
func contextSet(folder string, recursive bool, filter string) fileSet {
	expression := ""
	if end := strings.LastIndexByte(filter, '/'); end > 0 {
		expression = filter[1:end]
		if strings.Contains(filter[end:], "i") {
			expression = "(?i)" + expression
		}
	}
	matches := matcher(expression)
	set := fileSet{folder: folder, has: func(relative string) bool { return matches("./" + relative) }}
	if recursive {
		set.depth = anyDepth
	}
	return set
}

// globSets takes globs of which those that start with "!" leave files out.
func globSets(globs []string) (sets []fileSet) {
	const mostChoices = 6 // each may double the cost of a match
	var included, excluded []string
	for _, glob := range globs {
		if strings.Contains(glob, "|") {
			glob = strings.NewReplacer("@(", "{", "+(", "{", "(", "{", "|", ",", ")", "}").Replace(glob)
		}
		if strings.Count(glob, "{")+strings.Count(glob, "**") > mostChoices {
			continue
		}
		if rest, negated := strings.CutPrefix(glob, "!"); negated {
			excluded = append(excluded, path.Clean(rest))
		} else {
			included = append(included, glob)
		}
	}
	for _, glob := range included {
		folder, rest := doublestar.SplitPattern(glob)
		set := fileSet{folder: folder, depth: strings.Count(rest, "/"), has: func(relative string) bool {
			return doublestar.MatchUnvalidated(rest, relative) && !slices.ContainsFunc(excluded, func(glob string) bool {
				return doublestar.MatchUnvalidated(glob, path.Join(folder, relative))
			})
		}}
		if strings.Contains(rest, "**") {
			set.depth = anyDepth
		}
		sets = append(sets, set)
	}
	return sets
}

// filesOf returns the files of the sets, each once and without the importer.
func (s *scanner) filesOf(importer *project.File, sets []fileSet) (files []*project.File) {
	seen := map[*project.File]bool{importer: true}
	for _, set := range sets {
		folder := s.folderOf(importer, set.folder)
		if folder == nil {
			continue
		}
		start := len(folder.Join(""))
		for _, found := range s.tree.Below(folder.Path, set.depth, func(target string) bool { return set.has(target[start:]) }) {
			if !seen[found] && !isDeclarations(found.Path) {
				seen[found] = true
				files = append(files, found)
			}
		}
	}
	return files
}

// folderOf returns the folder that a specifier names, or nil.
func (s *scanner) folderOf(importer *project.File, specifier string) *project.Folder {
	if isRelative(specifier) {
		return s.tree.Folder(s.tree.Join(importer.Folder.Path, specifier))
	}
	specifier = strings.TrimSuffix(specifier, "/") + "/"
	settings := s.settingsOf(importer.Folder)
	_, configured := s.configuredPaths(s.pathsConfigOf(importer), specifier)
	for _, candidate := range slices.Concat(
		s.ownAliases.expand(specifier), configured, s.toolPathsOf(settings).expand(specifier), settings.conventionalPaths(specifier),
	) {
		if folder := s.tree.Folder(s.tree.Join(candidate)); folder != nil {
			return folder
		}
	}
	return nil
}
