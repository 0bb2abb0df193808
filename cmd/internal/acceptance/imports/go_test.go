package imports

import (
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

type listedPackage struct {
	ImportPath, Dir, Export                      string
	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	Imports, TestImports, XTestImports           []string
	ImportMap                                    map[string]string
}

func goCommand(t *testing.T, folder string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = folder
	return strings.TrimSpace(output(t, command))
}

func goList(t *testing.T, folder string, args ...string) map[string]listedPackage {
	t.Helper()
	packages := map[string]listedPackage{}
	decoder := json.NewDecoder(strings.NewReader(goCommand(t, folder, append([]string{"list", "-json"}, args...)...)))
	for decoder.More() {
		var listed listedPackage
		if err := decoder.Decode(&listed); err != nil {
			t.Fatal(err)
		}
		packages[listed.ImportPath] = listed
	}
	return packages
}

// within returns a path from the root, or "" if it is outside.
func within(root, name string) string {
	relative, err := filepath.Rel(root, name)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return filepath.ToSlash(relative)
}

func TestGoCommandAgainstGoList(t *testing.T) {
	root := filepath.Join(goCommand(t, ".", "env", "GOROOT"), "src", "cmd", "go")
	packages := goList(t, root, "./...")
	truth := pairs{}
	for _, listed := range packages {
		for _, imported := range slices.Concat(listed.Imports, listed.TestImports, listed.XTestImports) {
			if target, ok := packages[imported]; ok {
				truth[within(root, listed.Dir)+"\t"+within(root, target.Dir)] = true
			}
		}
	}
	files := scanned(t, root, 0)
	folders := pairs{}
	for pair := range files {
		from, to, _ := strings.Cut(pair, "\t")
		folders[path.Dir(from)+"\t"+path.Dir(to)] = true
	}
	requireAccuracy(t, folders, truth)
	if groups := cyclicGroups(files); groups != nil {
		t.Errorf("cyclic groups = %v, but Go allows none", groups)
	}
}

// TestAgainstGoTypes checks files, not packages: the type checker knows where
// each name that follows a package's qualifier is declared.
func TestAgainstGoTypes(t *testing.T) {
	const module = "google.golang.org/grpc"
	packages := goList(t, testenv.Checkout(t), "-deps", "-export", module)
	root := packages[module].Dir
	positions := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", func(importPath string) (io.ReadCloser, error) {
		return os.Open(packages[importPath].Export)
	})}
	truth := pairs{}
	built := map[string]bool{}
	syntax := map[string][]*ast.File{}
	name := func(position token.Pos) string { return within(root, positions.Position(position).Filename) }
	for _, listed := range packages {
		if within(root, listed.Dir) == "" {
			continue
		}
		var files []*ast.File
		for _, base := range listed.GoFiles {
			file, err := parser.ParseFile(positions, filepath.Join(listed.Dir, base), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
			built[name(file.Pos())] = true
		}
		syntax[listed.ImportPath] = files
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
		checked, err := config.Check(listed.ImportPath, positions, files, info)
		if err != nil {
			t.Fatal(err)
		}
		for use, object := range info.Uses {
			if owner := object.Pkg(); owner != nil && owner != checked && owner.Scope().Lookup(object.Name()) == object {
				declarer := filepath.Join(packages[owner.Path()].Dir, filepath.Base(positions.Position(object.Pos()).Filename))
				if target := within(root, declarer); target != "" {
					truth[name(use.Pos())+"\t"+target] = true
				}
			}
		}
	}
	addBlankImports(truth, syntax, name)
	ours := scanned(t, root, 0)
	requireAccuracy(t, ours.among(built), truth)
}

// addBlankImports leads each import that is only for its effect to the init functions.
func addBlankImports(truth pairs, syntax map[string][]*ast.File, name func(token.Pos) string) {
	for _, files := range syntax {
		for _, file := range files {
			for _, spec := range file.Imports {
				if spec.Name == nil || spec.Name.Name != "_" {
					continue
				}
				for _, target := range syntax[strings.Trim(spec.Path.Value, `"`)] {
					if slices.ContainsFunc(target.Decls, isInit) {
						truth[name(file.Pos())+"\t"+name(target.Pos())] = true
					}
				}
			}
		}
	}
}

func isInit(declaration ast.Decl) bool {
	function, ok := declaration.(*ast.FuncDecl)
	return ok && function.Recv == nil && function.Name.Name == "init"
}
