// Package ignore matches paths against rules in the format of .gitignore.
//
// go-git's matcher is not used because it differs from git: it lacks "[!a]",
// does not retry after "**", and lets "!folder" undo the rules for what is inside.
package ignore

import (
	"slices"
	"strings"
)

// Rules are the patterns of one file. A nil *Rules ignores nothing.
type Rules struct {
	// Patterns without wildcards are looked up, so that a long list of them
	// costs no more than a short one.
	byName map[string][]rule
	byPath map[string][]rule
	globs  []rule
}

type rule struct {
	// order counts from 1; the last rule that matches decides.
	order      int
	segments   []string
	anchored   bool
	negated    bool
	folderOnly bool
}

// Parse reads rules from text that has been through textfile.Decode.
func Parse(text []byte) *Rules {
	rules := &Rules{byName: map[string][]rule{}, byPath: map[string][]rule{}}
	order := 0
	for line := range strings.Lines(string(text)) {
		line = trimEnd(line)
		if line == "" || line[0] == '#' {
			continue
		}
		order++
		parsed := rule{order: order}
		line, parsed.negated = strings.CutPrefix(line, "!")
		line, parsed.folderOnly = strings.CutSuffix(line, "/")
		parsed.anchored = strings.Contains(line, "/")
		line = strings.TrimPrefix(line, "/")
		switch {
		case strings.ContainsAny(line, `*?[\`):
			parsed.segments = strings.Split(line, "/")
			rules.globs = append(rules.globs, parsed)
		case parsed.anchored:
			rules.byPath[line] = append(rules.byPath[line], parsed)
		default:
			rules.byName[line] = append(rules.byName[line], parsed)
		}
	}
	return rules
}

// trimEnd drops the line end, and the spaces before it that are not escaped.
func trimEnd(line string) string {
	line = strings.TrimRight(line, "\r\n")
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && len(trimmed) < len(line) {
		return line[:len(trimmed)+1]
	}
	return trimmed
}

// Ignored reports whether the path, or a folder above it, is ignored. The path
// is relative to the rules' folder, with forward slashes.
func (r *Rules) Ignored(path string, isDir bool) bool {
	for end := range len(path) {
		if path[end] != '/' {
			continue
		}
		if ignored, _ := r.Match(path[:end], true); ignored {
			return true
		}
	}
	ignored, _ := r.Match(path, isDir)
	return ignored
}

// Match judges the path alone, without the folders above it. If no rule
// matches, decided is false and the rules of an outer folder apply.
func (r *Rules) Match(path string, isDir bool) (ignored, decided bool) {
	if r == nil {
		return false, false
	}
	name := path[strings.LastIndexByte(path, '/')+1:]
	var last rule
	for _, literals := range [][]rule{r.byName[name], r.byPath[path]} {
		for _, literal := range slices.Backward(literals) {
			if literal.order > last.order && (isDir || !literal.folderOnly) {
				last = literal
				break
			}
		}
	}
	for index := len(r.globs) - 1; index >= 0 && r.globs[index].order > last.order; index-- {
		glob := &r.globs[index]
		if glob.folderOnly && !isDir {
			continue
		}
		if glob.anchored && matchPath(glob.segments, path) || !glob.anchored && matchName(glob.segments[0], name) {
			last = *glob
		}
	}
	return last.order > 0 && !last.negated, last.order > 0
}
