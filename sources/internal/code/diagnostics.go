package code

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
)

const (
	codeUnresolvedImport sdk.Code = "unresolved-import"
	codeUndeclaredImport sdk.Code = "undeclared-import"
	codeFileTooLarge     sdk.Code = "file-too-large"
	codeBinaryFile       sdk.Code = "binary-file"
	codeUnreadLanguage   sdk.Code = "unread-language"
)

func unreadFile(file *project.File) sdk.Diagnostic {
	problem := textfile.Problem(file.Path, file.Failure)
	problem.Node, problem.Unread = file.Path, true
	if _, tooLarge := errors.AsType[*sdk.LimitError](file.Failure); tooLarge {
		problem.Code = codeFileTooLarge
	} else if errors.Is(file.Failure, errBinary) {
		problem.Code = codeBinaryFile
	} else {
		return problem
	}
	problem.Severity, problem.Message = sdk.SeverityWarning, "listed but not scanned: "+problem.Message
	problem.Fix += project.OrExclude
	return problem
}

func unresolvedImport(file *project.File, link *project.Link) sdk.Diagnostic {
	return sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: codeUnresolvedImport,
		Message: fmt.Sprintf("the import %q leads to no file", link.Specifier),
		Fix:     "correct the import, or add what it names; list generated files in .gitignore",
		File:    file.Path, Line: link.Line, Node: file.Path, Subject: link.Specifier,
	}
}

// undeclaredImports gives one warning for each name, at its first import.
func undeclaredImports(files []*project.File) (problems []sdk.Diagnostic) {
	counts := map[string]int{}
	for _, file := range files {
		for index := range file.Links {
			link := &file.Links[index]
			if !link.Undeclared {
				continue
			}
			if counts[link.External]++; counts[link.External] == 1 {
				problems = append(problems, sdk.Diagnostic{
					Severity: sdk.SeverityWarning, Code: codeUndeclaredImport,
					Message: fmt.Sprintf("the import %q is not followed: it is no declared dependency, builtin or known alias",
						link.Specifier),
					Fix:  "declare the dependency; for the project's own code, set sources.code.aliases or roots in spectool.yaml",
					File: file.Path, Line: link.Line, Node: file.Path, Subject: link.External,
				})
			}
		}
	}
	for index := range problems {
		if problem := &problems[index]; counts[problem.Subject] > 1 {
			problem.Message += fmt.Sprintf(" (%s is imported %d times)", problem.Subject, counts[problem.Subject])
		}
	}
	return problems
}

// unreadLanguage names the language of a file that imports others, and that no scanner reads.
func unreadLanguage(name string) string {
	const languages = " .ex:Elixir .exs:Elixir .erl:Erlang .hs:Haskell .elm:Elm .ml:OCaml .fs:F# .fsx:F# .vb:VB.NET .clj:Clojure" +
		" .cljs:Clojure .cljc:Clojure .groovy:Groovy .lua:Lua .luau:Luau .pl:Perl .pm:Perl .R:R .r:R .jl:Julia .zig:Zig .nim:Nim" +
		" .cr:Crystal .gleam:Gleam .res:ReScript .purs:PureScript .coffee:CoffeeScript .gjs:Glimmer .gts:Glimmer .marko:Marko" +
		" .razor:Razor .cshtml:Razor .pyx:Cython .ipynb:Jupyter .sol:Solidity .gd:GDScript .cu:CUDA .f90:Fortran .pas:Pascal" +
		" .adb:Ada .rkt:Racket .lean:Lean .odin:Odin .templ:templ "
	_, rest, _ := strings.Cut(languages, " "+path.Ext(name)+":")
	language, _, _ := strings.Cut(rest, " ")
	return language
}

// unreadLanguages gives one diagnostic for each language. It is a note, unless
// that language has more files than were scanned.
func unreadLanguages(tree *project.Project) (problems []sdk.Diagnostic) {
	counts, byExtension := map[string]int{}, map[string]string{}
	for _, folder := range tree.Folders {
		for _, entry := range folder.Entries() {
			language, known := byExtension[path.Ext(entry.Name())]
			if !known {
				language = unreadLanguage(entry.Name())
				byExtension[path.Ext(entry.Name())] = language
			}
			if language == "" || !entry.Type().IsRegular() || tree.LeavesOut(folder, entry.Name()) {
				continue
			}
			if counts[language]++; counts[language] == 1 {
				problems = append(problems, sdk.Diagnostic{Code: codeUnreadLanguage, File: folder.Join(entry.Name()), Subject: language})
			}
		}
	}
	for index := range problems {
		problem := &problems[index]
		problem.Severity = sdk.SeverityNote
		problem.Fix = "check such files by other means; sources.code.exclude in spectool.yaml silences this"
		problem.Message = problem.Subject + " is not scanned, so the graph lacks the imports of this " + path.Ext(problem.File) + " file"
		if count := counts[problem.Subject]; count > 1 {
			problem.Message += fmt.Sprintf(" and %d more", count-1)
		}
		if counts[problem.Subject] >= len(tree.Files) {
			problem.Severity = sdk.SeverityWarning
		}
	}
	return problems
}
