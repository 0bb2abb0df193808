package code

import (
	"errors"
	"fmt"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
)

const (
	// codeUnresolvedImport is a warning: an import looks local and leads nowhere. A path that the scan would skip, or a Python import
	// in `try`, is not reported.
	codeUnresolvedImport sdk.Code = "unresolved-import"
	// codeUndeclaredImport is a warning: a bare JavaScript import is no declared dependency, builtin or known alias, and neither the
	// lock file nor `node_modules` has it. In Python, and with no `package.json`, only a name that the project itself has is reported.
	// Each name is reported once.
	codeUndeclaredImport sdk.Code = "undeclared-import"
	// codeFileTooLarge is a warning: the file is past `SPECTOOL_MAX_SOURCE_FILE_BYTES` (5 MiB). It is listed, not scanned.
	codeFileTooLarge sdk.Code = "file-too-large"
	// codeBinaryFile is a warning: a file named like source code holds binary data. It is listed, not scanned.
	codeBinaryFile sdk.Code = "binary-file"
	// codeUnreadLanguage is a note: the project has files of a language that is not scanned. It is a warning if they are as many as
	// those that are scanned, unless they count only when they import.
	codeUnreadLanguage sdk.Code = "unread-language"
)

func unreadFile(file *project.File) sdk.Diagnostic {
	problem := textfile.Problem(file.Path, file.Failure)
	problem.Node = file.Path
	problem.Unread = true
	if _, tooLarge := errors.AsType[*sdk.LimitError](file.Failure); tooLarge {
		problem.Code = codeFileTooLarge
	} else if errors.Is(file.Failure, errBinary) {
		problem.Code = codeBinaryFile
	} else {
		return problem
	}
	problem.Severity = sdk.SeverityWarning
	problem.Message = "listed but not scanned: " + problem.Message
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
