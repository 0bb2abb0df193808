package render

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// excluded returns what the patterns and no-tests leave out, and a note on each
// pattern that matches nothing.
func (r *request) excluded(session *query.Session, graph *core.Graph) (out view.Set, notes []string, err error) {
	out = view.NewSet(graph)
	for v := range graph.Len() {
		out[v] = r.noTests && isTestCode(graph.Node(v))
	}
	for _, typed := range r.exclude {
		for _, pattern := range splitPatterns(typed) {
			if !doublestar.ValidatePattern(pattern) {
				return nil, nil, query.Errorf(query.Usage, "%s: %q is not a valid glob", session.Flag("exclude"), pattern).
					Try("Close each [ and {, or put a backslash before it.")
			}
			used := false
			for v := range graph.Len() {
				if matches(pattern, graph.ID(v)) || matches(pattern, graph.Node(v).ID) || matches(pattern, graph.File(v)) {
					out[v], used = true, true
				}
			}
			if !used {
				notes = append(notes, fmt.Sprintf("Nothing matches %s.", session.Flag("exclude="+pattern)))
			}
		}
	}
	return out, notes, nil
}

// splitPatterns splits at the commas that are outside braces.
func splitPatterns(typed string) (patterns []string) {
	depth := 0
	isSeparator := func(char rune) bool {
		switch char {
		case '{':
			depth++
		case '}':
			depth--
		}
		return char == ',' && depth == 0
	}
	for pattern := range strings.FieldsFuncSeq(typed, isSeparator) {
		if pattern = strings.TrimSpace(pattern); pattern != "" {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// matches reads a pattern as .gitignore does: a folder takes what is in it, and a
// pattern with no slash before its end matches a name at any depth.
func matches(pattern, name string) bool {
	pattern = strings.TrimSuffix(pattern, "/")
	anywhere := !strings.Contains(pattern, "/")
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	for name != "" && name != "." && name != "/" {
		// A path such as app/[id] is usually meant as it is written.
		if pattern == name || doublestar.MatchUnvalidated(pattern, name) || anywhere && doublestar.MatchUnvalidated(pattern, path.Base(name)) {
			return true
		}
		name = path.Dir(name)
	}
	return false
}

// isTestCode takes in the helpers and fixtures in a folder of tests, and goes by
// the usual names too, as a stored map marks no tests.
func isTestCode(node *sdk.Node) bool {
	if node.Test || node.Kind != sdk.KindFile && node.Kind != sdk.KindSymbol {
		return node.Test
	}
	folders, name := path.Split(node.File)
	for folder := range strings.SplitSeq(folders, "/") {
		if slices.Contains([]string{"test", "tests", "__tests__", "__mocks__", "testdata"}, folder) {
			return true
		}
	}
	return name == "conftest.py" || strings.HasSuffix(name, "_test.go") || strings.Contains(name, ".test.") || strings.Contains(name, ".spec.")
}
