package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
)

const module = "github.com/spectool/spectool"

// comments holds what the source says about its values, which reflection cannot give.
type comments struct {
	// fields gives the comment of each field of a named struct, by "importpath.Type.Field".
	fields map[string]string
	codes  []declaredCode
}

// declaredCode is a constant of the type sdk.Code.
type declaredCode struct{ file, value, comment string }

func readComments() (*comments, error) {
	found := &comments{fields: map[string]string{}}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err == nil {
			found.addFile(name, file)
		}
		return err
	})
	return found, err
}

func (c *comments) addFile(name string, file *ast.File) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				c.addFields(path.Join(module, path.Dir(name)), spec)
			case *ast.ValueSpec:
				if !group.Lparen.IsValid() {
					spec.Doc = group.Doc
				}
				c.addCode(name, spec)
			}
		}
	}
}

func (c *comments) addFields(importPath string, spec *ast.TypeSpec) {
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return
	}
	for _, field := range structure.Fields.List {
		for _, name := range field.Names {
			c.fields[importPath+"."+spec.Name.Name+"."+name.Name] = oneLine(field.Doc)
		}
	}
}

func (c *comments) addCode(file string, spec *ast.ValueSpec) {
	if spec.Type == nil || len(spec.Values) != 1 || strings.TrimPrefix(types.ExprString(spec.Type), "sdk.") != "Code" {
		return
	}
	if value, err := strconv.Unquote(types.ExprString(spec.Values[0])); err == nil {
		c.codes = append(c.codes, declaredCode{file: file, value: value, comment: oneLine(spec.Doc)})
	}
}

func oneLine(comment *ast.CommentGroup) string {
	return strings.Join(strings.Fields(comment.Text()), " ")
}
