package imports

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
)

// dependents leads from a file to those that need it.
type dependents map[string][]string

func dependentsOf(edges pairs) dependents {
	neededBy := dependents{}
	for pair := range edges {
		from, to, _ := strings.Cut(pair, "\t")
		neededBy[to] = append(neededBy[to], from)
	}
	return neededBy
}

// tests returns those of the tests that reach a file.
func (d dependents) tests(file string, tests map[string]bool) pairs {
	reached := map[string]bool{file: true}
	found := pairs{}
	for queue := []string{file}; len(queue) > 0; queue = queue[1:] {
		if tests[queue[0]] {
			found[queue[0]] = true
		}
		for _, next := range d[queue[0]] {
			if !reached[next] {
				reached[next] = true
				queue = append(queue, next)
			}
		}
	}
	return found
}

// compareReach takes 40 random files that are no tests. It requires 99% of the tests that reach them
// by the true edges, and returns how many times as many the scan lists.
func compareReach(t *testing.T, root string, truth pairs, isTest map[string]bool) (excess float64) {
	t.Helper()
	const sample = 40
	edges := pairs{}
	ourTests := map[string]bool{}
	reply := load(t, root, sdk.ContentCode|sdk.ContentUses)
	for _, edge := range reply.Edges {
		edges[edge.From+"\t"+edge.To] = true
	}
	for _, node := range reply.Nodes {
		_, isKnown := isTest[node.ID] // and not another platform's
		ourTests[node.ID] = node.Test && isKnown
	}
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(isTest)), func(file string) bool { return isTest[file] })
	rand.New(rand.NewPCG(1, 7)).Shuffle(len(files), func(a, b int) { files[a], files[b] = files[b], files[a] })
	ours := dependentsOf(edges)
	theirs := dependentsOf(truth)
	var reachable, listed, missed int
	for _, file := range files[:min(sample, len(files))] {
		want := theirs.tests(file, isTest)
		got := ours.tests(file, ourTests)
		lost := want.without(got)
		reachable += len(want)
		listed += len(got)
		missed += len(lost)
		t.Logf("%s: %d tests reach it, %d are listed, missed %q", file, len(want), len(got), lost)
	}
	recall := 100 - 100*float64(missed)/float64(reachable)
	excess = float64(listed) / float64(reachable)
	t.Logf("%d pairs of file and test: recall %.1f%%, %.2f times as many listed", reachable, recall, excess)
	if reachable == 0 || recall < 99 {
		t.Error("recall must reach 99%")
	}
	return excess
}

// goChecker type-checks packages from source, and records the file of everything that the root's files name.
type goChecker struct {
	root      string
	listed    map[string]listedPackage
	positions *token.FileSet
	checked   map[string]*types.Package
	truth     pairs
	isTest    map[string]bool
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (c *goChecker) check(id string) *types.Package {
	if known := c.checked[id]; known != nil {
		return known
	}
	listed := c.listed[id]
	isInside := within(c.root, listed.Dir) != ""
	var files []*ast.File
	for _, base := range slices.Concat(listed.GoFiles, listed.CgoFiles) {
		if file, err := parser.ParseFile(c.positions, filepath.Join(listed.Dir, base), nil, parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	config := types.Config{IgnoreFuncBodies: !isInside, FakeImportC: true, Error: func(error) {}}
	config.Importer = importerFunc(func(path string) (*types.Package, error) {
		return c.check(cmp.Or(listed.ImportMap[path], path)), nil
	})
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	path, _, _ := strings.Cut(id, " ")
	c.checked[id], _ = config.Check(path, c.positions, files, info)
	if !isInside {
		return c.checked[id]
	}
	name := func(position token.Pos) string {
		return within(c.root, c.positions.PositionFor(position, false).Filename)
	}
	for _, file := range files {
		c.isTest[name(file.Pos())] = strings.HasSuffix(name(file.Pos()), "_test.go")
	}
	for use, object := range info.Uses {
		if object.Pos().IsValid() && name(object.Pos()) != "" {
			c.truth[name(use.Pos())+"\t"+name(object.Pos())] = true
		}
	}
	return c.checked[id]
}

func TestReachAgainstGoTypes(t *testing.T) {
	testenv.Slow(t, "type-checks a part of Go's own source")
	projects(t, func(t *testing.T, root string) {
		t.Helper()
		checker := goChecker{
			root: root, listed: goList(t, root, "-e", "-deps", "-test", "./..."), positions: token.NewFileSet(),
			checked: map[string]*types.Package{"unsafe": types.Unsafe}, truth: pairs{}, isTest: map[string]bool{},
		}
		for id, listed := range checker.listed {
			if within(root, listed.Dir) != "" && !strings.HasSuffix(id, ".test") {
				checker.check(id)
			}
		}
		if compareReach(t, root, checker.truth, checker.isTest) > 2 {
			t.Error("more than twice as many tests are listed as can reach the files")
		}
	}, filepath.Join(goCommand(t, ".", "env", "GOROOT"), "src", "go"))
}

// TestReachAgainstJavac needs the project's libraries in CLASSPATH.
func TestReachAgainstJavac(t *testing.T) {
	if *otherProject == "" {
		t.Skip("-project names no Java project")
	}
	truth := pairs{}
	isTest := map[string]bool{}
	for line := range strings.Lines(output(t, exec.CommandContext(t.Context(), testenv.Program(t, "java"), "testdata/Oracle.java",
		*otherProject))) {
		line = strings.TrimSpace(line)
		if file, rest, _ := strings.Cut(line, "\t"); rest == "test" {
			isTest[file] = true
		} else if truth[line] = true; !isTest[file] {
			isTest[file] = false
		}
	}
	if compareReach(t, *otherProject, truth, isTest) > 2 {
		t.Error("more than twice as many tests are listed as can reach the files")
	}
}
