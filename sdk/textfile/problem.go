package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"syscall"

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
		problem.Code = sdk.CodeLimitExceeded
		problem.Message = limit.Error()
		problem.Fix = "make the file smaller, or raise " + string(limit.Limit)
	} else if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		problem.Line = syntax.Line
		problem.Message = syntax.Cause
	} else if access, ok := errors.AsType[*fs.PathError](err); ok {
		problem.Message = "cannot be read: " + access.Err.Error()
		problem.Fix = "make it readable, or remove it"
		if errors.Is(err, errBrokenLink) {
			problem.Fix = "restore what the link leads to, or remove the link"
		}
	}
	return problem
}

var errBrokenLink = errors.New("is a link that leads nowhere")

// Absent reports whether an error from a [Reader] means that there is no such
// file or folder. Any other error means that it could not look, and is a [Problem].
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// failure names the path as the caller gave it, since messages hold no absolute
// paths. What lies behind a broken link is not absent: it could not be seen.
func (r *Reader) failure(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		if link := r.brokenLink(path.Clean(name)); link == path.Clean(name) {
			err = fmt.Errorf("it %w", errBrokenLink)
		} else if link != "" {
			err = fmt.Errorf("%s %w", link, errBrokenLink)
		}
	}
	return &fs.PathError{Op: "read", Path: name, Err: err}
}

// brokenLink returns the longest start of a path that exists, if that is a link to nothing.
func (r *Reader) brokenLink(name string) string {
	for ; name != path.Dir(name); name = path.Dir(name) {
		if info, err := os.Lstat(r.full(name)); err != nil {
			continue
		} else if info.Mode()&fs.ModeSymlink == 0 {
			break
		}
		if _, err := os.Stat(r.full(name)); err != nil {
			return name
		}
		break
	}
	return ""
}
