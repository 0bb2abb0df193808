package main

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/git"
)

// point is a spec, the moment before work on it began, and what that work changed.
type point struct {
	Ref string
	// First is the first commit that names the spec and changes source files, and Before is its parent.
	First  string
	Before string
	// Right is the source files that its commits changed, sorted.
	Right []string

	firstFiles []string
}

// sourceExtensions is the benchmark's own idea of a source file, so that a
// change to the scanner does not move the right answers.
var sourceExtensions = strings.Fields(`.js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .py .pyi .go .rs
	.java .kt .cs .swift .c .h .cc .cpp .hpp .rb .php`)

func isSource(file string) bool { return slices.Contains(sourceExtensions, path.Ext(file)) }

// naming is how commits name specs.
type naming struct {
	pattern *regexp.Regexp
	bodies  bool
}

// refs returns, for each match, the pattern's first group that took part, or else all of it.
func (n naming) refs(commit git.Commit) (refs []string) {
	matches := n.pattern.FindAllStringSubmatch(commit.Subject, -1)
	if len(matches) == 0 && n.bodies {
		matches = n.pattern.FindAllStringSubmatch(commit.Body, 1)
	}
	for _, match := range matches {
		refs = append(refs, match[1+slices.IndexFunc(match[1:], func(group string) bool { return group != "" })])
	}
	return refs
}

// findPoints returns a point for each spec that a log names, oldest first.
func findPoints(log []git.Commit, ids naming) []*point {
	var points []*point
	byRef := map[string]*point{}
	for _, commit := range slices.Backward(log) {
		var files []string
		for _, change := range commit.Files {
			files = append(files, change.Path)
		}
		sources := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !isSource(file) })
		if len(sources) == 0 || len(commit.Parents) == 0 {
			continue
		}
		for _, ref := range ids.refs(commit) {
			key := strings.TrimLeft(strings.ToLower(ref), "0")
			if byRef[key] == nil {
				byRef[key] = &point{Ref: ref, First: commit.ID, Before: commit.Parents[0], firstFiles: files}
				points = append(points, byRef[key])
			}
			byRef[key].Right = append(byRef[key].Right, sources...)
		}
	}
	for _, one := range points {
		one.Right = slices.Compact(slices.Sorted(slices.Values(one.Right)))
	}
	return points
}

// keepExisting drops the right files that did not exist yet.
func (p *point) keepExisting(tree []git.Entry) {
	p.Right = slices.DeleteFunc(p.Right, func(file string) bool {
		_, exists := slices.BinarySearchFunc(tree, file, func(entry git.Entry, file string) int { return strings.Compare(entry.Path, file) })
		return !exists
	})
}
