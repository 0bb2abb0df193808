package main

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
)

// point is a spec or a request, the moment before work on it began, and what that work changed.
type point struct {
	Ref string
	// Text is the request, or empty for a spec.
	Text string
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

var testPattern = regexp.MustCompile(`(^|/)(tests?|testing|__tests__|e2e)/|(^|/)test_|[._](test|spec)\.`)

func isTest(file string) bool { return testPattern.MatchString(file) }

func pathsOf(commit git.Commit) []string {
	return list.Map(commit.Files, func(change git.FileChange) string { return change.Path })
}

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
		files := pathsOf(commit)
		sources := list.Filter(files, isSource)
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

// specPoints takes the last specs, and keeps those with 1 to 40 right files.
func specPoints(ctx context.Context, repository *git.Repository, ids naming, count int) ([]*point, error) {
	const maxRightFiles = 40
	log, err := repository.Log(ctx, repository.Head, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	points := findPoints(log, ids)
	var kept []*point
	for _, one := range points[max(0, len(points)-count):] {
		tree, err := repository.Tree(ctx, one.Before)
		if err != nil {
			return nil, err
		}
		one.keepExisting(tree)
		if len(one.Right) > 0 && len(one.Right) <= maxRightFiles {
			kept = append(kept, one)
		}
	}
	return kept, nil
}

// commitPoints takes the last small commits that change both code and its tests, as most fixes do. A request is the
// message and the first lines that were added to the tests, which stand in for the example of a bug report.
func commitPoints(ctx context.Context, repository *git.Repository, copied *checkout, count int) ([]*point, error) {
	const maxCode = 3
	const maxFiles = 8
	const maxLines = 15
	log, err := repository.Log(ctx, repository.Head, git.MaxCommits)
	if err != nil {
		return nil, err
	}
	var points []*point
	for _, commit := range log {
		changed := list.Filter(commit.Files, func(change git.FileChange) bool { return !change.Added && isSource(change.Path) })
		right := pathsOf(git.Commit{Files: changed})
		tests := list.Filter(right, isTest)
		code := len(right) - len(tests)
		if len(points) == count || code == 0 || code > maxCode || len(tests) == 0 || len(commit.Files) > maxFiles {
			continue
		}
		patch, err := copied.git(ctx, append([]string{"show", "--format=", "--unified=0", commit.ID, "--"}, tests...)...)
		if err != nil {
			return nil, err
		}
		added := list.Map(addedLine.FindAllStringSubmatch(patch, maxLines), func(match []string) string { return match[1] })
		text := commit.Subject + "\n" + commit.Body + "\n```\n" + strings.Join(added, "\n") + "\n```\n"
		points = append(points, &point{Ref: commit.ID, Text: text, Before: commit.Parents[0], Right: right})
	}
	return points, nil
}

var addedLine = regexp.MustCompile(`(?m)^\+([^+\n].*)`)

func readPoints(file string) (points []*point, err error) {
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &points)
	}
	return points, err
}
