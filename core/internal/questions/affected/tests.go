package affected

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/core/internal/selection"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// Doubt is a reason that the listed tests may not be enough.
type Doubt struct {
	// Cause is unknown-path, untested-code, outside-change, unfollowed-import, unscanned-test, unread-test-config, sparse-checkout,
	// unmatched-always or unlistable-test.
	Cause  selection.Cause `json:"cause"`
	Reason string          `json:"reason"`
	// Paths are the files that show it.
	Paths []string `json:"paths"`
}

// causes words each cause of doubt, in the order that answers give them.
var causes = []struct {
	cause       selection.Cause
	reason, fix string
}{
	{selection.UnknownPath, "any test may read a changed path that is gone or is not code", "if none does, list it under affected.ignore"},
	{selection.UntestedCode, "no test is known to reach some changed code", "if none does, list it under affected.ignore"},
	{selection.OutsideChange, "the repository changed outside the project", "if no test sees that, list it under affected.ignore"},
	{selection.UnfollowedImport, "a test has an import that was not followed", "mend the import, or list the test under affected.always"},
	{selection.UnscannedTest, "some tests are in a language that is not scanned", "list them under affected.always"},
	{selection.UnreadConfig, "a test runner's config could not be understood", ""},
	{selection.SparseCheckout, "a sparse checkout leaves out files that may be tests", ""},
	{selection.UnmatchedAlways, "a pattern of affected.always matches no test", "correct the pattern"},
	{selection.UnlistableTest, "a test has a line break in its path", ""},
}

// selectTests adds the tests of one project, and the doubts about them.
func (i *impact) selectTests(c *change, files []selection.File) error {
	ignores, always, err := teamRules(i.session, c.project)
	if err != nil {
		return err
	}
	tree := i.trees[c.project.Name]
	selected := selection.Select(i.graph, selection.Change{
		Project: c.project.Name, Files: files, Outside: c.outside, Sparse: c.sparse, Ignores: ignores, Always: always,
		Read: func(file string) []byte {
			if !tree.HasFile(file) {
				return nil
			}
			return append([]byte{}, tree.Text(file)...)
		},
	})
	for _, test := range selected.Tests {
		i.tests = append(i.tests, i.id(c, test))
		if v, known := i.graph.ByID(i.id(c, test)); known {
			c.tests = append(c.tests, v)
		}
		i.testPaths = append(i.testPaths, path.Join(c.project.Folder, test))
	}
	for _, doubt := range selected.Doubts {
		name := i.id(c, doubt.Path)
		if doubt.Cause == selection.OutsideChange {
			name = path.Join(c.project.Folder, doubt.Path)
			if len(i.session.Confine) > 0 && strings.HasPrefix(name, "../") {
				name = ".." // What lies outside may not be told.
			}
		}
		i.doubts[doubt.Cause] = append(i.doubts[doubt.Cause], name)
	}
	return nil
}

// teamRules joins a project's own settings with those of the workspace that lists it.
func teamRules(session *query.Session, project query.Project) (ignores func(string) bool, always []pattern.Pattern, err error) {
	own, err := config.Of(&session.Layout, project.Root)
	shared := &config.Config{}
	if err == nil && session.Listed && session.ConfigFolder != project.Root {
		shared, err = config.Of(&session.Layout, session.ConfigFolder)
	}
	if err != nil {
		return nil, nil, err
	}
	folder := safefile.Relative(session.ConfigFolder, project.Root)
	always = own.Affected.Always
	for _, tests := range shared.Affected.Always {
		if inside, isInside := within(folder, tests); isInside {
			always = append(always, inside)
		}
	}
	return func(file string) bool {
		return pattern.Any(own.Affected.Ignore, file) || pattern.Any(shared.Affected.Ignore, path.Join(folder, file))
	}, always, nil
}

// within returns a pattern as it applies from a folder below its own, if it can match there.
func within(folder string, whole pattern.Pattern) (pattern.Pattern, bool) {
	rest := string(whole)
	for name := range strings.SplitSeq(folder, "/") {
		first, after, _ := strings.Cut(rest, "/")
		if first == "**" || first == "" {
			break
		}
		if pattern.Pattern(first).Find(name) == "" {
			return "", false
		}
		rest = after
	}
	return pattern.Pattern(path.Clean(rest)), true
}

// planFiles returns a test for the files that a source of specs reads as its own.
func planFiles(graph *core.Graph, project string) func(file string, isOwned bool) bool {
	read := map[string]bool{}
	seen := map[*core.Part]bool{}
	for v := range graph.Len() {
		if part := graph.Origin(v); graph.Node(v).Kind.IsWork() && part.Project == project && !seen[part] {
			seen[part] = true
			for _, file := range part.Reply.Read {
				read[file] = true
			}
		}
	}
	// A source also looks for the paths that a spec mentions, so having been read is not enough.
	return func(file string, isOwned bool) bool {
		inHiddenFolder := strings.HasPrefix(file, ".") && strings.Contains(file, "/")
		isDocument := slices.Contains([]string{".md", ".png", ".jpg", ".jpeg", ".gif", ".webp"}, path.Ext(file))
		return isOwned && isDocument || read[file] && (isOwned || inHiddenFolder)
	}
}

func (i *impact) runAll() (doubts []Doubt) {
	for _, known := range causes {
		if paths := i.doubts[known.cause]; len(paths) > 0 {
			doubts = append(doubts, Doubt{known.cause, known.reason, slices.Compact(slices.Sorted(slices.Values(paths)))})
		}
	}
	return doubts
}

// doubtWarnings tells someone who sees only a list of tests why it may not be enough.
func (r *Result) doubtWarnings() (warnings []sdk.Diagnostic) {
	for _, known := range causes {
		for _, doubt := range list.Filter(r.RunAll, func(doubt Doubt) bool { return doubt.Cause == known.cause }) {
			warning := sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeRunAll, Message: doubt.Reason + ": " + report.Some(doubt.Paths, 5),
				Fix: strings.TrimSuffix("run every test; "+known.fix, "; "),
			}
			if doubt.Cause == selection.UnknownPath {
				warning.Code = codeUnknownPath
			}
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// testLines writes paths that a shell can hand on. One that a runner would take for a flag or a file of flags gains "./".
func (r *Result) testLines() (lines []byte) {
	for _, test := range r.testPaths {
		if strings.ContainsAny(test, "\r\n") {
			continue
		}
		if strings.ContainsAny(test[:1], "-@+") {
			lines = append(lines, "./"...)
		}
		lines = append(append(lines, test...), '\n')
	}
	return lines
}
