package promises_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

const module = "github.com/spectool/spectool/"

// The record holds only the names that the docs show or a scaffolded plugin uses, and
// the model that crosses the protocol. Other exported names may change.
func TestGoAPI(t *testing.T) {
	exported := exportedNames(t)
	recorded := stillHold(t, "go.txt", exported)
	shown := regexp.MustCompile(`\b[a-z]+\.[A-Z]\w*`).FindAllString(string(shownText(t)), -1)
	for _, line := range exported {
		name, _, _ := strings.Cut(line, " ")
		if slices.Contains(shown, path.Base(name)) && !slices.Contains(recorded, line) {
			t.Errorf("users are shown this, so add it to testdata/go.txt: %s", line)
		}
	}
}

// shownText joins the pages about Go and the templates of new plugins.
func shownText(t *testing.T) (text []byte) {
	t.Helper()
	for _, pattern := range []string{"docs/go.md", "docs/plugins.md", "plugins/internal/scaffold/templates/*/*.go.template"} {
		files, _ := filepath.Glob(filepath.Join(testenv.Checkout(t), pattern))
		for _, file := range files {
			text = append(text, testenv.ReadFile(t, file)...)
		}
	}
	return text
}

// exportedNames describes all that the public packages export, one line each.
func exportedNames(t *testing.T) (lines []string) {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f={{.ImportPath}}\t{{.Name}}\t{{.Export}}", "./...")
	list.Dir = testenv.Checkout(t)
	listed := testenv.Output(t, list)
	exports := map[string]string{}
	var public []string
	for line := range strings.Lines(string(listed)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		exports[fields[0]] = fields[2]
		if strings.HasPrefix(fields[0], module) && !strings.Contains(fields[0]+"/", "/internal/") && fields[1] != "main" {
			public = append(public, fields[0])
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(name string) (io.ReadCloser, error) { return os.Open(exports[name]) })
	for _, importPath := range public {
		found, err := compiled.Import(importPath)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range found.Scope().Names() {
			if object := found.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(strings.TrimPrefix(importPath, module)+"."+name, object)...)
			}
		}
	}
	return lines
}

func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val().ExactString())}
	case *types.TypeName:
		return describeType(name, object.Type())
	default:
		return []string{name + " " + spell(object.Type())}
	}
}

// describeType gives a struct a line for each field, as it may grow, and an
// interface one line, as a new method would break its implementations.
func describeType(name string, named types.Type) []string {
	lines := []string{name + " type " + spell(named.Underlying())}
	if fields, isStruct := named.Underlying().(*types.Struct); isStruct {
		lines[0] = name + " type struct"
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" field "+spell(field.Type()))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spell(method.Type()))
		}
	}
	return lines
}

// spell leaves out the names of parameters, which may change.
func spell(of types.Type) string {
	var parts []string
	switch of := of.(type) {
	case *types.Signature:
		for _, tuple := range []*types.Tuple{of.Params(), of.Results()} {
			var members []string
			for variable := range tuple.Variables() {
				members = append(members, spell(variable.Type()))
			}
			parts = append(parts, "("+strings.Join(members, ", ")+")")
		}
		if of.Variadic() {
			parts = append(parts, "variadic")
		}
		return "func" + strings.TrimSuffix(strings.Join(parts, " "), " ()")
	case *types.Interface:
		for method := range of.Methods() {
			parts = append(parts, method.Name()+" "+spell(method.Type()))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	default:
		return types.TypeString(of, (*types.Package).Name)
	}
}
