// Package imports checks the code source's edges against compilers and other
// independent readers of real projects.
package imports

import (
	"errors"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
)

var otherProject = flag.String("project", "", "a folder to check in place of a test's own projects")

// pairs is a set of "importer\ttarget".
type pairs map[string]bool

func load(t *testing.T, root string, want sdk.Content) *sdk.LoadReply {
	t.Helper()
	reply, err := code.New().Load(t.Context(), &sdk.LoadRequest{Root: root, Want: want})
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

// scanned returns the imports among a folder's files that have none of the marks.
func scanned(t *testing.T, root string, without sdk.Marks) pairs {
	t.Helper()
	reply := load(t, root, sdk.ContentCode)
	isFile := map[string]bool{}
	for _, node := range reply.Nodes {
		isFile[node.ID] = node.Kind == sdk.KindFile
	}
	found := pairs{}
	for _, edge := range reply.Edges {
		if isFile[edge.To] && !edge.Marks.Any(without) {
			found[edge.From+"\t"+edge.To] = true
		}
	}
	return found
}

// parsed reads lines of importer and target, and those that a third column calls "runtime".
func parsed(table string) (all, runtime pairs) {
	all = pairs{}
	runtime = pairs{}
	for line := range strings.Lines(table) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		pair := cells[0] + "\t" + cells[1]
		if all[pair] = true; len(cells) > 2 && cells[2] == "runtime" {
			runtime[pair] = true
		}
	}
	return all, runtime
}

func corpus(t *testing.T, name string) string {
	t.Helper()
	table, err := os.ReadFile(testenv.Corpus(t, "imports/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return string(table)
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	printed, err := command.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%v: %v\n%s", command, err, failure.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}

// projects runs check on each folder, or on the one that -project names.
func projects(t *testing.T, check func(t *testing.T, root string), roots ...string) {
	t.Helper()
	if *otherProject != "" {
		roots = []string{*otherProject}
	}
	for _, root := range roots {
		t.Run(filepath.Base(filepath.Dir(root))+"/"+filepath.Base(root), func(t *testing.T) { check(t, root) })
	}
}

func (p pairs) without(other pairs) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(pair string) bool { return other[pair] })
}

// among drops the pairs of files that a compiler did not read, such as another platform's.
func (p pairs) among(files map[string]bool) pairs {
	maps.DeleteFunc(p, func(pair string, _ bool) bool {
		from, to, _ := strings.Cut(pair, "\t")
		return !files[from] || !files[to]
	})
	return p
}

func requireAccuracy(t *testing.T, ours, truth pairs) {
	t.Helper()
	missed := truth.without(ours)
	extra := ours.without(truth)
	recall := 100 - 100*float64(len(missed))/float64(len(truth))
	precision := 100 - 100*float64(len(extra))/float64(len(ours))
	t.Logf("%d true edges: recall %.1f%%, precision %.1f%%\nmissed: %q\nextra: %q", len(truth), recall, precision, missed, extra)
	if len(truth) == 0 || len(ours) == 0 || recall < 99 || precision < 99 {
		t.Error("recall and precision must both reach 99%")
	}
}

// requireRuntime checks that no mark hides an import that really runs.
func requireRuntime(t *testing.T, unmarked, runtime pairs) {
	t.Helper()
	extra := unmarked.without(runtime)
	t.Logf("%d run-time edges, and %d more left unmarked: %q", len(runtime), len(extra), extra)
	if hidden := runtime.without(unmarked); len(hidden) > 0 || len(runtime) == 0 {
		t.Errorf("run-time imports that are marked or missing: %q", hidden)
	}
}

// cyclicGroups returns the sizes of the strongly connected groups, largest first.
func cyclicGroups(edges pairs) (sizes []int) {
	graph := simple.NewDirectedGraph()
	ids := map[string]simple.Node{}
	id := func(name string) simple.Node {
		if _, known := ids[name]; !known {
			ids[name] = simple.Node(len(ids))
		}
		return ids[name]
	}
	for pair := range edges {
		from, to, _ := strings.Cut(pair, "\t")
		graph.SetEdge(simple.Edge{F: id(from), T: id(to)})
	}
	for _, group := range topo.TarjanSCC(graph) {
		if len(group) > 1 {
			sizes = append(sizes, len(group))
		}
	}
	slices.SortFunc(sizes, func(a, b int) int { return b - a })
	return sizes
}
