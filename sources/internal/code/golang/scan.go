// Package golang scans Go, and leads each import to the files that declare the
// names used.
package golang

import (
	"go/parser"
	"go/token"
	"path"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// unit is what a scan keeps of one file.
type unit struct {
	packageName string
	imports     []importSpec
	// exported lists the names that other packages can use.
	exported []string
	hasInit  bool
	// isEntry marks a file with main or TestMain.
	isEntry bool
	// callsAtStart marks a file with a variable such as "var x = f()".
	callsAtStart bool
	callsC       bool
	// excluded marks a file that no build includes.
	excluded bool
	// names is nil unless uses are wanted.
	names *names
}

type importSpec struct {
	path string
	line int
	// qualifier is the name before the dot. Unless isAlias, it is a guess from the path.
	qualifier string
	isAlias   bool
	used      []string
}

// Scan reads one file.
func (s *scanner) Scan(file *project.File, text *scan.Text) {
	scanned := readImports(text)
	if s.tree.WantsUses {
		scanned.names = readNames(text.Bytes)
	}
	lex(text, scanned.imports)
	declare(text, scanned)
	if name := file.Name(); name[0] == '_' || name[0] == '.' { // as the go command has it
		scanned.excluded = true
	}
	file.Test = isTest(file) && !scanned.excluded && !isPassedOver(file.Folder)
	file.Package = "go:" + file.Folder.Path + ":" + scanned.packageName
	s.units.Set(file, scanned)
}

// isPassedOver reports whether "./..." leaves a folder out: it, or one above it in its module, starts with "_".
func isPassedOver(folder *project.Folder) bool {
	for ; folder.Parent != nil && !folder.Has("go.mod"); folder = folder.Parent {
		if path.Base(folder.Path)[0] == '_' {
			return true
		}
	}
	return false
}

// readImports keeps what go/parser makes of a file's head, even after a syntax error.
func readImports(text *scan.Text) *unit {
	head, _ := parser.ParseFile(token.NewFileSet(), "", text.Bytes, parser.ImportsOnly|parser.SkipObjectResolution)
	offset := func(position token.Pos) int { return min(max(int(position-head.FileStart), 0), len(text.Bytes)) }
	scanned := &unit{packageName: head.Name.Name, imports: make([]importSpec, 0, len(head.Imports))}
	scanned.excluded = hasIgnoreTag(text, offset(head.Package))
	for _, written := range head.Imports {
		importPath, err := strconv.Unquote(written.Path.Value)
		scanned.callsC = scanned.callsC || importPath == "C"
		if err != nil || importPath == "" || importPath == "C" {
			continue
		}
		spec := importSpec{path: importPath, line: text.Line(offset(written.Pos())), qualifier: likelyName(importPath)}
		if written.Name != nil {
			spec.qualifier = written.Name.Name
			spec.isAlias = true
		}
		scanned.imports = append(scanned.imports, spec)
	}
	return scanned
}

// hasIgnoreTag reports whether a build line before end starts with the tag "ignore".
func hasIgnoreTag(text *scan.Text, end int) bool {
	for at := 0; at < end; at = text.LineEnd(at) + 1 {
		at = text.SpaceEnd(at)
		for _, line := range [...]string{"//go:build ignore", "// +build ignore"} {
			if text.Has(at, line) && !scan.IsWordByte(text.At(at+len(line))) {
				return true
			}
		}
	}
	return false
}

func likelyName(importPath string) string {
	name := path.Base(importPath)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(path.Dir(importPath))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return strings.ReplaceAll(strings.TrimSuffix(name, "-go"), "-", "")
}
