package query

import (
	"errors"
	"fmt"

	"github.com/spectool/spectool/sdk"
)

// Failure is a class of error. Its value is the MCP server's error_type.
type Failure string

// The classes of error.
const (
	Usage        Failure = "INVALID_INPUT"
	BadPath      Failure = "INVALID_PATH"
	BadConfig    Failure = "INVALID_CONFIG"
	NoSource     Failure = "GRAPH_NOT_FOUND"
	NotFound     Failure = "SPEC_NOT_FOUND"
	FileNotFound Failure = "FILE_NOT_IN_GRAPH"
	Ambiguous    Failure = "AMBIGUOUS_REFERENCE"
	BadRevision  Failure = "INVALID_REVISION"
	GitFailed    Failure = "GIT_FAILED"
	SourceFailed Failure = "SOURCE_FAILED"
	Internal     Failure = "INTERNAL_ERROR"
)

// Error says why a question could not be answered, and what to do about it.
type Error struct {
	Kind    Failure
	Message string
	// Fix names no flag. The engine adds to it the Advice that the front end can follow.
	Fix    string
	Advice []sdk.Advice
}

// Errorf returns an error with a formatted message.
func Errorf(kind Failure, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Try sets the fix and the advice.
func (e *Error) Try(fix string, advice ...sdk.Advice) *Error {
	e.Fix = fix
	e.Advice = advice
	return e
}

func (e *Error) Error() string {
	if e.Fix == "" {
		return e.Message
	}
	return e.Message + "\n" + e.Fix
}

// ErrorOf returns the [*Error] within err, or else makes it an internal one.
func ErrorOf(err error) *Error {
	if classified, ok := errors.AsType[*Error](err); ok {
		return classified
	}
	return &Error{Kind: Internal, Message: err.Error()}
}
