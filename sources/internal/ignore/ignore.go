// Package ignore matches paths against rules in the format of .gitignore.
//
// go-git's matcher is not used because it differs from git: it lacks "[!a]",
// does not retry after "**", and lets "!folder" undo the rules for what is inside.
package ignore

import (
	"path"
	"slices"
	"strings"
)

// Rules are the patterns of one file. A nil *Rules ignores nothing.
type Rules struct{ rules []rule }

type rule struct {
	// segments are in the syntax of [path.Match].
	segments   []string
	anchored   bool
	negated    bool
	folderOnly bool
}

// classes rewrites the classes of characters that git has and [path.Match] lacks.
var classes = strings.NewReplacer(
	`\[`, `\[`, "[!]", `[^\]`, "[!", "[^", "[]", `[\]`, "[-", `[\-`, `\-`, `\-`, "-]", `\-]`,
	"[:alnum:]", "0-9A-Za-z", "[:alpha:]", "A-Za-z", "[:blank:]", " \t", "[:cntrl:]", "\x00-\x1f\x7f", "[:digit:]", "0-9", "[:graph:]", "!-~",
	"[:lower:]", "a-z", "[:print:]", " -~", "[:punct:]", "!-.:-@[-`{-~", "[:space:]", "\t-\r ", "[:upper:]", "A-Z", "[:xdigit:]", "0-9A-Fa-f",
)

// Parse reads rules from text that has been through textfile.Decode.
func Parse(text []byte) *Rules {
	var rules []rule
	for line := range strings.Lines(string(text)) {
		line = trimEnd(line)
		if line == "" || line[0] == '#' {
			continue
		}
		var parsed rule
		line, parsed.negated = strings.CutPrefix(line, "!")
		line, parsed.folderOnly = strings.CutSuffix(line, "/")
		parsed.anchored = strings.Contains(line, "/")
		parsed.segments = strings.Split(classes.Replace(strings.TrimPrefix(line, "/")), "/")
		rules = append(rules, parsed)
	}
	return &Rules{rules}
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
func (r *Rules) Ignored(target string, isDir bool) bool {
	for end := range len(target) {
		if target[end] != '/' {
			continue
		}
		if ignored, _ := r.Match(target[:end], true); ignored {
			return true
		}
	}
	ignored, _ := r.Match(target, isDir)
	return ignored
}

// Match judges the path alone, without the folders above it. The last rule that matches decides.
// If none does, decided is false and the rules of an outer folder apply.
func (r *Rules) Match(target string, isDir bool) (ignored, decided bool) {
	if r == nil {
		return false, false
	}
	name := path.Base(target)
	for _, one := range slices.Backward(r.rules) {
		if (isDir || !one.folderOnly) && (one.anchored && matchPath(one.segments, target) || !one.anchored && matchName(one.segments[0], name)) {
			return !one.negated, true
		}
	}
	return false, false
}

// matchPath matches segment by segment. It returns only to the
// latest "**", so no pattern takes exponential time.
func matchPath(segments []string, target string) bool {
	next := 0
	retry := -1
	retryPath := ""
	for target != "" {
		name, rest, _ := strings.Cut(target, "/")
		switch {
		case next < len(segments) && len(segments[next]) > 1 && strings.Trim(segments[next], "*") == "":
			next++
			if next == len(segments) {
				return true
			}
			retry = next
			retryPath = rest
		case next < len(segments) && matchName(segments[next], name):
			next++
			target = rest
		case retry >= 0:
			next = retry
			target = retryPath
			_, retryPath, _ = strings.Cut(target, "/")
		default:
			return false
		}
	}
	return next == len(segments)
}

func matchName(pattern, name string) bool {
	// Most patterns are told from a name by their last character.
	if last := len(pattern) - 1; last < 0 || !strings.HasSuffix(name, pattern[last:]) && strings.IndexByte("*?]", pattern[last]) < 0 {
		return false
	}
	matches, _ := path.Match(pattern, name)
	return matches
}
