package render

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/pattern"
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
		for _, glob := range splitPatterns(typed) {
			parsed, valid := parsePattern(glob)
			if !valid {
				return nil, nil, query.Errorf(query.Usage, "%s: %q is not a valid glob", session.Flag("exclude"), glob).Try("Close each [ and {.")
			}
			used := false
			for v := range graph.Len() {
				names := slices.Compact([]string{graph.ID(v), graph.Node(v).ID, graph.File(v)})
				if slices.ContainsFunc(names, func(name string) bool { return parsed.Find(name) != "" }) {
					out[v] = true
					used = true
				}
			}
			if !used {
				notes = append(notes, fmt.Sprintf("Nothing matches %s.", session.Flag("exclude="+glob)))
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
	for glob := range strings.FieldsFuncSeq(typed, isSeparator) {
		if glob = strings.TrimSpace(glob); glob != "" {
			patterns = append(patterns, glob)
		}
	}
	return patterns
}

// parsePattern lets a glob with no slash before its end match at any depth, as .gitignore does.
func parsePattern(glob string) (parsed pattern.Pattern, valid bool) {
	if !strings.ContainsAny(strings.TrimRight(glob, `/\`), `/\`) {
		glob = "**/" + glob
	}
	return pattern.Parse(glob)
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
