package promises_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

const module = "github.com/spectool/spectool/"

func TestGoAPI(t *testing.T) {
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
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var promises []string
	for _, path := range public {
		found, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range found.Scope().Names() {
			if object := found.Scope().Lookup(name); object.Exported() {
				promises = append(promises, describe(strings.TrimPrefix(path, module)+"."+name, object)...)
			}
		}
	}
	keeps(t, "go.txt", promises)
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
