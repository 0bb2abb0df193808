// Package fault classifies failures, so that the CLI can choose an exit code and
// the MCP server an error type.
package fault

import (
	"errors"
	"fmt"
)

// Kind is a class of failure. Its value is the MCP server's error_type.
type Kind string

// The kinds of failure.
const (
	Usage        Kind = "INVALID_INPUT"
	BadPath      Kind = "INVALID_PATH"
	BadConfig    Kind = "INVALID_CONFIG"
	NoSource     Kind = "GRAPH_NOT_FOUND"
	NotFound     Kind = "SPEC_NOT_FOUND"
	FileNotFound Kind = "FILE_NOT_IN_GRAPH"
	Ambiguous    Kind = "AMBIGUOUS_REFERENCE"
	SourceFailed Kind = "SOURCE_FAILED"
	Internal     Kind = "INTERNAL_ERROR"
)

// Error is a failure with what to do about it.
type Error struct {
	Kind    Kind
	Message string
	Advice  string
}

// New returns an error with a formatted message.
func New(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Try adds advice.
func (e *Error) Try(advice string) *Error {
	e.Advice = advice
	return e
}

func (e *Error) Error() string {
	if e.Advice == "" {
		return e.Message
	}
	return e.Message + "\n" + e.Advice
}

// Of returns the classified error within err, or else makes it an internal one.
func Of(err error) *Error {
	if classified, ok := errors.AsType[*Error](err); ok {
		return classified
	}
	return &Error{Kind: Internal, Message: err.Error()}
}
