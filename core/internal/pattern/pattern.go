// Package pattern matches the paths that users write in the config.
package pattern

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Pattern is a path from a project's root, which may hold *, ** and {a,b}. It stands
// for each file or folder that it matches, and a file's extension may be left out.
type Pattern string

// Parse cleans a pattern, and reports whether it is well formed.
func Parse(typed string) (Pattern, bool) {
	cleaned := path.Clean(strings.TrimPrefix(strings.ReplaceAll(typed, `\`, "/"), "/"))
	return Pattern(cleaned), typed != "" && doublestar.ValidatePattern(cleaned)
}

// Find returns the outermost folder above a file that the pattern matches, or else
// the file if it does, or else "".
func (p Pattern) Find(file string) string {
	literal := string(p)
	if at := strings.IndexAny(literal, "*?[{"); at >= 0 {
		literal = strings.TrimSuffix(literal[:at], "/")
	}
	switch {
	case p == ".":
		return "."
	case !strings.HasPrefix(file, literal):
		return ""
	}
	for end := max(len(literal), 1); end <= len(file); end++ {
		if (end == len(file) || file[end] == '/') && p.is(file[:end]) {
			return file[:end]
		}
	}
	if p.is(strings.TrimSuffix(file, path.Ext(file))) {
		return file
	}
	return ""
}

// is also takes the text as it is, since folders such as "[id]" are common.
func (p Pattern) is(name string) bool {
	return name == string(p) || doublestar.MatchUnvalidated(string(p), name)
}

// LiteralSegments returns segments that every path which the pattern matches has, as a folder,
// a file's name or that name without its extension.
func (p Pattern) LiteralSegments() []string {
	plain := string(p)
	if first := strings.IndexAny(plain, "{["); first >= 0 { // A group may hold slashes.
		plain = plain[:first] + "*" + plain[max(first, strings.LastIndexAny(plain, "}]"))+1:]
	}
	isWild := func(segment string) bool { return segment == "." || strings.ContainsAny(segment, "*?") }
	return slices.DeleteFunc(strings.Split(plain, "/"), isWild)
}

// Weight says how specific the pattern is. Of two that match a file, the heavier claims it.
func (p Pattern) Weight() int { return len(p) - strings.Count(string(p), "*") }

// Any reports whether one of the patterns matches a file.
func Any(patterns []Pattern, file string) bool {
	return slices.ContainsFunc(patterns, func(p Pattern) bool { return p.Find(file) != "" })
}
