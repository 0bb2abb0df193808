package callers_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/callers"
)

var (
	project = flag.String("project", "", "the folder whose callers are compared with a compiler's; Go, unless -uses is given")
	usesOf  = flag.String("uses", "", "a file with what .ci/node/caller-oracle.mjs printed for the project")
)

// truth is a compiler's answer.
type truth struct {
	checked map[string]bool
	// uses has a row for each declaration and file that uses it: the declaring file, its line, the name and the using file.
	uses map[string]bool
}

func TestAgainstACompiler(t *testing.T) {
	root := *project
	if root == "" {
		root = filepath.Join(strings.TrimSpace(string(goCommand(t, ".", "env", "GOROOT"))), "src", "text")
	}
	var want truth
	if *usesOf == "" {
		want = goTruth(t, root)
	} else {
		want = readTruth(t, *usesOf)
	}
	graph, finder := load(t, root)
	// Methods are also counted apart, since only they need a guess at a type.
	var all, methods struct{ right, found, wanted int }
	got := map[string]bool{}
	isMethod := map[string]bool{}
	for v := range graph.Len() {
		for _, symbol := range graph.Node(v).Symbols {
			outer, _ := callers.Enclosing(graph.Node(v), symbol.Line-1)
			isLocal := symbol.Owner == "" && outer.EndLine >= symbol.Line
			if !want.checked[graph.ID(v)] || isLocal || symbol.Name == "constructor" {
				continue
			}
			declaration := fmt.Sprintf("%s\t%d\t%s", graph.ID(v), symbol.Line, symbol.Name)
			isMethod[declaration] = symbol.Owner != ""
			for _, caller := range finder.Of(v, symbol) {
				if want.checked[graph.ID(caller.File)] {
					got[declaration+"\t"+graph.ID(caller.File)] = true
				}
			}
		}
	}
	count := func(row string, ofAll, ofMethods *int) {
		*ofAll++
		if isMethod[row[:strings.LastIndexByte(row, '\t')]] {
			*ofMethods++
		}
	}
	for row := range got {
		if count(row, &all.found, &methods.found); want.uses[row] {
			count(row, &all.right, &methods.right)
		} else {
			t.Log("wrong", isMethod[row[:strings.LastIndexByte(row, '\t')]], row)
		}
	}
	for row := range want.uses {
		if count(row, &all.wanted, &methods.wanted); !got[row] {
			t.Log("missed", isMethod[row[:strings.LastIndexByte(row, '\t')]], row)
		}
	}
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
	t.Logf("all: %d pairs, recall %.1f%%, precision %.1f%%; methods: %d pairs, recall %.1f%%, precision %.1f%%",
		all.wanted, percent(all.right, all.wanted), percent(all.right, all.found),
		methods.wanted, percent(methods.right, methods.wanted), percent(methods.right, methods.found))
	if all.wanted == 0 || percent(all.right, all.wanted) < 95 || percent(all.right, all.found) < 90 {
		t.Error("recall must reach 95%, and precision 90%")
	}
}

func readTruth(t *testing.T, file string) truth {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	found := truth{checked: map[string]bool{}, uses: map[string]bool{}}
	for row := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n") {
		if strings.Contains(row, "\t") {
			found.uses[row] = true
		} else {
			found.checked[row] = true
		}
	}
	return found
}

func goCommand(t *testing.T, folder string, arguments ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", arguments...)
	command.Dir = folder
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return output
}

type listedPackage struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
}

// goChecker type-checks packages from source.
type goChecker struct {
	truth
	root      string
	listed    map[string]listedPackage
	positions *token.FileSet
	packages  map[string]*types.Package
	// methods has the project's concrete methods by name, and dynamic the calls through an interface.
	methods map[string][]*types.Func
	dynamic map[*ast.Ident]*types.Func
	// ends leads from the name of a declaration to its end.
	ends map[token.Position]token.Position
}

func goTruth(t *testing.T, root string) truth {
	t.Helper()
	c := goChecker{
		truth: truth{checked: map[string]bool{}, uses: map[string]bool{}}, root: root, listed: map[string]listedPackage{},
		positions: token.NewFileSet(), packages: map[string]*types.Package{"unsafe": types.Unsafe},
		methods: map[string][]*types.Func{}, dynamic: map[*ast.Ident]*types.Func{}, ends: map[token.Position]token.Position{},
	}
	decoder := json.NewDecoder(bytes.NewReader(goCommand(t, root, "list", "-json", "-e", "-deps", "-test", "./...")))
	for decoder.More() {
		var listed listedPackage
		if err := decoder.Decode(&listed); err != nil {
			t.Fatal(err)
		}
		c.listed[listed.ImportPath] = listed
	}
	for id, listed := range c.listed {
		if strings.HasPrefix(listed.Dir, root) && !strings.HasSuffix(id, ".test") {
			c.check(id)
		}
	}
	// A call through an interface is also one of each method that implements it.
	for use, called := range c.dynamic {
		required, _ := called.Signature().Recv().Type().Underlying().(*types.Interface)
		for _, method := range c.methods[called.Name()] {
			receiver := method.Signature().Recv().Type()
			if types.Implements(receiver, required) || types.Implements(types.NewPointer(receiver), required) {
				c.add(use, method)
			}
		}
	}
	return c.truth
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (c *goChecker) check(id string) *types.Package {
	if known := c.packages[id]; known != nil {
		return known
	}
	listed := c.listed[id]
	isInside := strings.HasPrefix(listed.Dir, c.root)
	var files []*ast.File
	for _, name := range slices.Concat(listed.GoFiles, listed.CgoFiles) {
		if file, err := parser.ParseFile(c.positions, filepath.Join(listed.Dir, name), nil, parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	config := types.Config{IgnoreFuncBodies: !isInside, FakeImportC: true, Error: func(error) {}}
	config.Importer = importerFunc(func(path string) (*types.Package, error) { return c.check(cmp.Or(listed.ImportMap[path], path)), nil })
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	path, _, _ := strings.Cut(id, " ")
	c.packages[id], _ = config.Check(path, c.positions, files, info)
	if isInside {
		c.record(files, info)
	}
	return c.packages[id]
}

func (c *goChecker) record(files []*ast.File, info *types.Info) {
	for _, file := range files {
		c.checked[c.place(file.Pos()).Filename] = true
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				c.ends[c.place(node.Name.Pos())] = c.place(node.End())
				if method, ok := info.Defs[node.Name].(*types.Func); ok && node.Recv != nil {
					c.methods[method.Name()] = append(c.methods[method.Name()], method)
				}
				return false
			case *ast.TypeSpec:
				c.ends[c.place(node.Name.Pos())] = c.place(node.End())
			case *ast.InterfaceType:
				for _, method := range node.Methods.List {
					c.ends[c.place(method.Pos())] = c.place(method.End())
				}
			case *ast.ValueSpec:
				for _, name := range node.Names {
					c.ends[c.place(name.Pos())] = c.place(node.End())
				}
				return false
			}
			return true
		})
	}
	for use, object := range info.Uses {
		c.add(use, object)
		if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type()) &&
			c.place(method.Pos()).Filename != "" {
			c.dynamic[use] = method
		}
	}
}

// place gives a position with its path from the root, which is empty outside the project.
func (c *goChecker) place(position token.Pos) token.Position {
	found := c.positions.PositionFor(position, false)
	relative, isInside := strings.CutPrefix(found.Filename, c.root+string(filepath.Separator))
	if !isInside {
		return token.Position{}
	}
	found.Filename = filepath.ToSlash(relative)
	return found
}

func (c *goChecker) add(use *ast.Ident, object types.Object) {
	declared := c.place(object.Pos())
	used := c.place(use.Pos())
	_, isField := object.(*types.Var)
	isField = isField && object.Parent() == nil
	end, isDeclaration := c.ends[declared]
	if isDeclaration && !isField && (used.Filename != declared.Filename || used.Line < declared.Line || used.Line > end.Line) {
		c.uses[fmt.Sprintf("%s\t%d\t%s\t%s", declared.Filename, declared.Line, object.Name(), used.Filename)] = true
	}
}
