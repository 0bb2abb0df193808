package readers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/codegraph"
)

func TestRealMaps(t *testing.T) {
	for dialect, want := range map[string]struct{ files, symbols, localImports, lessons int }{
		"v1.0": {5, 7, 0, 0}, "v1.4": {2, 15, 1, 0}, "v3.3": {2, 30, 1, 10}, "v4.11": {11, 78, 21, 13}, "capped": {7, 35, 3, 0},
	} {
		root := testenv.Corpus(t, "codegraph/"+dialect)
		reply := load(t, codegraph.New(), root)
		got := want
		got.files = countKind(reply, sdk.KindFile)
		got.symbols = 0
		got.localImports = len(localImports(reply))
		for _, node := range reply.Nodes {
			got.symbols += len(node.Symbols)
		}
		if want.lessons > 0 {
			got.lessons = len(codegraph.Lessons(testenv.ReadFile(t, root, codegraph.LearningsFile)))
		}
		if got != want || len(reply.Diagnostics) > 0 != (dialect == "capped") {
			t.Errorf("%s: got %+v, want %+v; %v", dialect, got, want, reply.Diagnostics)
		}
	}
}

// localImports lists the edges between files as "from\tto".
func localImports(reply *sdk.LoadReply) (pairs []string) {
	isFile := map[string]bool{}
	for _, node := range reply.Nodes {
		isFile[node.ID] = node.Kind == sdk.KindFile
	}
	for _, edge := range reply.Edges {
		if isFile[edge.To] {
			pairs = append(pairs, edge.From+"\t"+edge.To)
		}
	}
	return pairs
}

// toolCall is a request to one of code-graph's handlers, and toolResult its answer.
type toolCall struct {
	Tool     string `json:"tool"`
	File     string `json:"file_path,omitempty"`
	Query    string `json:"query,omitempty"`
	Category string `json:"category,omitempty"`
	Lesson   string `json:"lesson,omitempty"`
}

type toolResult struct {
	Message  string
	Symbols  []string
	Outgoing []struct{ File string }
	Results  []struct{ File, Description string }
	Lessons  []codegraph.Lesson
}

func callTools(t *testing.T, root string, calls ...toolCall) (results []toolResult) {
	t.Helper()
	testenv.Slow(t, "starts both code-graph tools")
	input, err := json.Marshal(calls)
	if err != nil {
		t.Fatal(err)
	}
	command := testenv.Node(t, "code-graph-tools.mjs", root)
	command.Stdin = bytes.NewReader(input)
	testenv.Must(t, json.Unmarshal(testenv.Output(t, command), &results))
	for index, result := range results {
		if result.Message != "" {
			t.Fatalf("%+v: %s", calls[index], result.Message)
		}
	}
	return results
}

// facts is what a map keeps of a reply.
func facts(reply *sdk.LoadReply) (lines []string) {
	for _, node := range reply.Nodes {
		lines = append(lines, fmt.Sprintf("%s %s %q %q %q", node.Kind, node.ID, node.Title, node.Area, node.Tags))
		for index, symbol := range node.Symbols {
			lines = append(lines, fmt.Sprintf("%s %d %q %q", node.ID, index, symbol.Name, symbol.Context))
		}
	}
	for _, edge := range reply.Edges {
		lines = append(lines, fmt.Sprint(edge.From, " ", edge.Kind, " ", edge.To))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestOurMapsAreReadBackByBothTools(t *testing.T) {
	for _, project := range []string{"node/node_modules/rxjs/src", "tools/pip/pip/_internal"} {
		t.Run(project, func(t *testing.T) {
			scanned := load(t, code.New(), testenv.Installed(t, project))
			root := t.TempDir()
			// A map holds only what is stated.
			scanned.Edges = slices.DeleteFunc(scanned.Edges, func(edge sdk.Edge) bool { return edge.Kind == sdk.Uses })
			testenv.WriteFile(t, filepath.Join(root, codegraph.MapFile), codegraph.FormatMap(scanned))
			if diff := cmp.Diff(facts(scanned), facts(load(t, codegraph.New(), root))); diff != "" {
				t.Fatal(diff)
			}

			imports := map[string][]string{}
			for _, edge := range scanned.Edges {
				imports[edge.From] = append(imports[edge.From], edge.To)
			}
			files := slices.DeleteFunc(scanned.Nodes, func(node sdk.Node) bool { return node.Kind != sdk.KindFile })
			if len(files) < 100 {
				t.Fatalf("only %d files were scanned", len(files))
			}
			var calls []toolCall
			for _, file := range files {
				calls = append(calls, toolCall{Tool: "GetFileSymbols", File: file.ID}, toolCall{Tool: "TraceDependencies", File: file.ID})
			}
			results := callTools(t, root, calls...)
			for index, file := range files {
				var names, targets []string
				for _, symbol := range file.Symbols {
					names = append(names, symbol.Name)
				}
				for _, target := range results[2*index+1].Outgoing {
					targets = append(targets, target.File)
				}
				slices.Sort(imports[file.ID])
				want := [][]string{names, slices.Compact(imports[file.ID])}
				got := [][]string{results[2*index].Symbols, targets}
				if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
					t.Errorf("%s: %s", file.ID, diff)
				}
			}
		})
	}
}

func TestCodeGraphSearchesPastAwkwardText(t *testing.T) {
	root := t.TempDir()
	testenv.WriteFile(t, filepath.Join(root, codegraph.MapFile), codegraph.FormatMap(&sdk.LoadReply{
		Nodes: []sdk.Node{
			{
				ID: "a.ts", Kind: sdk.KindFile, Title: "Writes ## EDGES",
				Symbols: []sdk.Symbol{{Name: "alpha", Context: "(items: [x], y)"}, {Name: "omega"}},
			},
			{ID: "b.ts", Kind: sdk.KindFile},
		},
		Edges: []sdk.Edge{{From: "a.ts", To: "b.ts", Kind: sdk.Imports}},
	}))
	results := callTools(t, root,
		toolCall{Tool: "SearchGraph", Query: "omega"}, toolCall{Tool: "SearchSymbols", Query: "omega"},
		toolCall{Tool: "TraceDependencies", File: "a.ts"})
	if got := fmt.Sprint(results[0].Results, results[1].Results, results[2].Outgoing); got !=
		"[{a.ts Writes %23# EDGES}] [{a.ts Writes %23# EDGES}] [{b.ts}]" {
		t.Error(got)
	}
}

func TestMapsThatCodeGraphGenerates(t *testing.T) {
	// The generator misses the other imports, so its maps do not hold them.
	for _, test := range []struct {
		project, truth string
		files, imports int
	}{
		{"node/node_modules/rxjs/src", "rxjs-7.8.2.tsv", 252, 925},
		{"tools/pip/pip", "pip-23.2.1.tsv", 143, 590},
	} {
		t.Run(test.truth, func(t *testing.T) {
			listed := "\n" + string(testenv.ReadFile(t, testenv.Corpus(t, "imports/"+test.truth)))
			// pip's list names files from the folder above the package.
			truth := strings.Split(strings.NewReplacer("\npip/", "\n", "\tpip/", "\t").Replace(listed), "\n")
			root := t.TempDir()
			if err := os.CopyFS(root, os.DirFS(testenv.Installed(t, test.project))); err != nil {
				t.Fatal(err)
			}
			// The generator hangs on one of pip's vendored files.
			testenv.WriteFile(t, filepath.Join(root, ".gitignore"), []byte("_vendor/\n"))
			callTools(t, root, toolCall{Tool: "GenerateGraph"})
			reply := load(t, codegraph.New(), root)
			found := localImports(reply)
			for _, pair := range found {
				// Of "from package import module", the map keeps only the package.
				inPackage, isPackage := strings.CutSuffix(pair, "__init__.py")
				if !slices.ContainsFunc(truth, func(known string) bool { return known == pair || isPackage && strings.HasPrefix(known, inPackage) }) {
					t.Errorf("no such import: %s", pair)
				}
			}
			if files := countKind(reply, sdk.KindFile); files != test.files || len(found) != test.imports {
				t.Errorf("%d files, %d imports", files, len(found))
			}
			for _, problem := range reply.Diagnostics {
				if problem.Code == "unread-line" {
					t.Errorf("%+v", problem)
				}
			}
		})
	}
}

func TestBothToolsShareTheLearningsFile(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, codegraph.LearningsFile)
	add := func(file []byte, category, text string) {
		updated, _, _, err := codegraph.AddLesson(file, category, text)
		if err != nil {
			t.Fatal(err)
		}
		testenv.WriteFile(t, path, updated)
	}
	add(nil, "env", "first [é]")
	callTools(t, root, toolCall{Tool: "AddReflection", Category: "bug", Lesson: "second"})
	add(testenv.ReadFile(t, path), "logic", "third\u2028lesson")
	want := []codegraph.Lesson{
		{Category: "ENV", Text: "first [é]"}, {Category: "BUG", Text: "second"}, {Category: "LOGIC", Text: "third lesson"},
	}
	theirs := callTools(t, root, toolCall{Tool: "GetReflections"})[0].Lessons
	ours := codegraph.Lessons(testenv.ReadFile(t, path))
	if !slices.Equal(theirs, want) || !slices.Equal(ours, want) {
		t.Errorf("code-graph reads %v, and we read %v", theirs, ours)
	}
}
