package code

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// unscannedLanguages names, by extension, the programming and schema languages
// in which one file can name another, and that no scanner reads.
const unscannedLanguages = `
.as:ActionScript .adb:Ada .ads:Ada .agda:Agda .aidl:AIDL .ino:Arduino .s:Assembly .S:Assembly .asm:Assembly .avdl:Avro_IDL .bal:Ballerina
.bicep:Bicep .cairo:Cairo .capnp:Cap'n_Proto .chpl:Chapel .clj:Clojure .cljs:Clojure .cljc:Clojure .cob:COBOL .cbl:COBOL
.coffee:CoffeeScript .cfc:ColdFusion .cfm:ColdFusion .lisp:Common_Lisp .cr:Crystal .cu:CUDA .cuh:CUDA .cue:CUE .pyx:Cython .pxd:Cython
.d:D .dfy:Dafny .dhall:Dhall .ex:Elixir .exs:Elixir .elm:Elm .el:Emacs_Lisp .erl:Erlang .hrl:Erlang .fs:F# .fsi:F# .fsx:F# .fnl:Fennel
.fbs:FlatBuffers .f:Fortran .F:Fortran .f90:Fortran .F90:Fortran .f95:Fortran .f03:Fortran .f08:Fortran .gd:GDScript .gleam:Gleam
.gjs:Glimmer .gts:Glimmer .glsl:GLSL .vert:GLSL .frag:GLSL .gno:Gno .graphql:GraphQL .gql:GraphQL .groovy:Groovy .hack:Hack .hs:Haskell
.lhs:Haskell .hx:Haxe .hlsl:HLSL .hy:Hy .idl:IDL .idr:Idris .janet:Janet .jsonnet:Jsonnet .libsonnet:Jsonnet .jsp:JSP .jl:Julia
.ipynb:Jupyter .lean:Lean .lua:Lua .luau:Luau .marko:Marko .metal:Metal .mojo:Mojo .mojom:Mojom .move:Move .nim:Nim .nix:Nix .ml:OCaml
.mli:OCaml .odin:Odin .pas:Pascal .dpr:Pascal .pl:Perl .pm:Perl .pony:Pony .ps1:PowerShell .psm1:PowerShell
.proto:Protocol_Buffers .pp:Puppet .purs:PureScript .qml:QML .R:R .r:R .rkt:Racket .raku:Raku .rakumod:Raku .razor:Razor .cshtml:Razor
.re:Reason .rego:Rego .res:ReScript .roc:Roc .scm:Scheme .sld:Scheme .sh:Shell .bash:Shell .zsh:Shell .fish:Shell .bats:Shell
.smithy:Smithy .sol:Solidity .sml:Standard_ML .bzl:Starlark .star:Starlark .sv:SystemVerilog .svh:SystemVerilog .tcl:Tcl .templ:templ
.tf:Terraform .thrift:Thrift .tsp:TypeSpec .v:Verilog,_V_or_Rocq .vala:Vala .vb:VB.NET .vhd:VHDL .vhdl:VHDL .vim:Vim_script .vy:Vyper
.wit:WIT .xsd:XML_Schema .wsdl:XML_Schema .y:Yacc .yy:Yacc .l:Lex .lex:Lex .rl:Ragel .yang:YANG .zig:Zig
`

// importStarts returns how a line that imports begins, for a language whose files mostly
// stand alone, or whose extension data also has. Only a file with such a line counts.
func importStarts(language string) []string {
	switch language {
	case "Shell", "PowerShell":
		return []string{"source ", ". ", "load ", "Import-Module ", "using module "}
	case "Assembly", "GLSL", "GraphQL", "HLSL", "Metal":
		return []string{"#include", ".include", "%include", "#import", "# import"}
	case "Yacc", "Lex", "Ragel":
		return []string{"#include", "import "}
	case "CUE", "D":
		return []string{"import ", "module ", "package "}
	case "Nix":
		return []string{"import", "./", "../"}
	case "Scheme":
		return []string{"(import", "(load ", "(use-modules", "#:use-module"}
	case "XML Schema":
		return []string{"<xs:i", "<xsd:i", "<wsdl:import", "<import ", "<include "}
	default:
		return nil
	}
}

// unscanned is the files of one language.
type unscanned struct {
	language, first string
	extensions      []string
	files           int
}

// unreadLanguages gives one diagnostic for each language, the commonest first.
func unreadLanguages(tree *project.Project) (problems []sdk.Diagnostic) {
	byExtension := map[string]*unscanned{}
	byLanguage := map[string]*unscanned{}
	var found []*unscanned
	for _, folder := range tree.Folders {
		for _, entry := range folder.Entries() {
			extension := path.Ext(entry.Name())
			kind, known := byExtension[extension]
			if !known {
				if language := unscannedLanguage(extension); language != "" {
					kind = cmp.Or(byLanguage[language], &unscanned{language: language})
					byLanguage[language] = kind
				}
				byExtension[extension] = kind
			}
			// A hidden file is some tool's settings.
			if kind == nil || entry.Name()[0] == '.' || !entry.Type().IsRegular() || tree.LeavesOut(folder, entry.Name()) ||
				!mayImport(tree, folder.Join(entry.Name()), kind.language) {
				continue
			}
			if kind.files++; kind.files == 1 {
				found = append(found, kind)
				kind.first = folder.Join(entry.Name())
			}
			if !slices.Contains(kind.extensions, extension) {
				kind.extensions = append(kind.extensions, extension)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *unscanned) int { return b.files - a.files })
	for _, kind := range found {
		problems = append(problems, kind.diagnostic(len(tree.Files)))
	}
	return problems
}

func unscannedLanguage(extension string) string {
	if _, rest, found := strings.Cut(unscannedLanguages, extension+":"); found && extension != "" {
		return strings.ReplaceAll(rest[:strings.IndexAny(rest, " \n")], "_", " ")
	}
	return ""
}

func mayImport(tree *project.Project, file, language string) bool {
	starts := importStarts(language)
	if starts == nil {
		return true
	}
	// What cannot be read is as likely data as code.
	text, _ := tree.Reader.Bytes(file, sdk.LimitSourceFileBytes, nil)
	for line := range bytes.Lines(textfile.Decode(text)) {
		line = bytes.TrimSpace(line)
		if slices.ContainsFunc(starts, func(start string) bool { return bytes.HasPrefix(line, []byte(start)) }) {
			return true
		}
	}
	return false
}

// diagnostic is a note, unless the language has as many files as were scanned. A few scripts never make it a warning.
func (u *unscanned) diagnostic(scanned int) sdk.Diagnostic {
	files := fmt.Sprintf("%d %s file", u.files, strings.Join(u.extensions, " or "))
	if u.files > 1 {
		files += "s"
	}
	problem := sdk.Diagnostic{
		Severity: sdk.SeverityNote, Code: codeUnreadLanguage, File: u.first, Subject: u.language,
		Message: u.language + " is not scanned, so the graph lacks the imports of " + files,
		Fix:     "check such files by other means; sources.code.exclude in spectool.yaml silences this",
	}
	if u.files >= scanned && importStarts(u.language) == nil {
		problem.Severity = sdk.SeverityWarning
	}
	return problem
}

// unscannedTests gives a note for each test that no scanner reads, since it may see any change.
func unscannedTests(tree *project.Project) (notes []sdk.Diagnostic) {
	if !tree.WantsReach {
		return nil
	}
	for _, folder := range tree.Folders {
		for _, entry := range folder.Entries() {
			file := project.File{Path: folder.Join(entry.Name()), Folder: folder}
			if entry.Type().IsRegular() && !tree.IsSource(file.Path) && isUnscannedTest(&file) && !tree.LeavesOut(folder, entry.Name()) {
				notes = append(notes, sdk.Diagnostic{
					Severity: sdk.SeverityNote, Code: sdk.CodeUnscannedTests, File: file.Path,
					Message: "this test is in a language that is not scanned, so it may see any change",
					Fix:     "list it under affected.always or affected.ignore in spectool.yaml",
				})
			}
		}
	}
	return notes
}

var testName = lazy.Regexp(`^test[-_]|[-_.](test|tests|spec|SUITE)$|[a-z](Test|Tests|Spec)$`)

func isUnscannedTest(file *project.File) bool {
	if file.InFolder("fixtures", "__fixtures__") {
		return false
	}
	extension := path.Ext(file.Path)
	switch extension {
	case ".bats", ".feature", ".robot", ".hurl":
		return true
	case ".t":
		return file.InFolder("t", "test", "tests")
	case ".proto", ".thrift", ".graphql", ".gql", ".xsd", ".wsdl", ".s", ".S", ".asm":
		return false // these are a test's data
	}
	stem := file.Stem()
	isNamedSo := testName().MatchString(stem) || strings.Contains(stem, "test") && file.InFolder("test", "tests")
	return isNamedSo && unscannedLanguage(extension) != ""
}
