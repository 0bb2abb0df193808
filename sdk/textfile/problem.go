package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spectool/spectool/sdk"
)

// SyntaxError is a fault at one line of a file.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Conflict returns a [*SyntaxError] for the first merge conflict marker in
// text, or nil. Call it when a parser fails, to name the true cause.
func Conflict(text []byte) error {
	line := 0
	for content := range bytes.Lines(text) {
		line++
		if bytes.HasPrefix(content, []byte("<<<<<<<")) || bytes.HasPrefix(content, []byte(">>>>>>>")) {
			return &SyntaxError{Line: line, Cause: "unresolved merge conflict markers"}
		}
	}
	return nil
}

// Problem turns an error from reading or parsing a file into a diagnostic.
func Problem(file string, err error) sdk.Diagnostic {
	problem := sdk.Diagnostic{
		Severity: sdk.SeverityError,
		Code:     sdk.CodeUnreadableFile,
		Message:  err.Error(),
		File:     file,
		Fix:      "repair the file, or restore it from version control",
		Unread:   true,
	}
	if limit, ok := errors.AsType[*sdk.LimitError](err); ok {
		problem.Code, problem.Message = sdk.CodeLimitExceeded, limit.Error()
		problem.Fix = "make the file smaller, or raise " + string(limit.Limit)
	} else if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		problem.Line, problem.Message = syntax.Line, syntax.Cause
	} else if access, ok := errors.AsType[*fs.PathError](err); ok {
		problem.Message = "cannot be read: " + access.Err.Error()
		problem.Fix = "make it readable, or remove it"
		if errors.Is(err, errBrokenLink) {
			problem.Fix = "restore what the link leads to, or remove the link"
		}
	}
	return problem
}
