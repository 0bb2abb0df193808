// Package query says what a question is. A question is one value, from which
// the command line, the MCP server and docs markers derive all that they show.
//
// Structs here gain fields in later releases, so build them with field names.
package query

import (
	"context"
	"reflect"

	"github.com/spectool/spectool/sdk"
)

// Question is one thing that can be asked of a workspace.
type Question struct {
	// Name is the command, such as "deps" or "docs build".
	Name    string
	Aliases []string
	// Summary is one line with no full stop. Doc is what help adds below it.
	Summary, Doc string
	// Examples are command lines, without the program's name.
	Examples []string
	// Format is the renderer that people get by default. Empty means "text".
	Format string

	// ReadOnly says that the question changes no file. Without it, the question
	// is treated as writing: docs markers refuse it, and a read-only server hides it.
	ReadOnly bool
	// Gate says that the question passes or fails. See [Answer.Failed].
	Gate bool
	// Reads is how much of the workspace the question needs.
	Reads Scope
	// Offered says which front ends have the question.
	Offered Audience
	Tool    Tool

	// Codes lists the diagnostic codes that the question itself gives.
	Codes []sdk.Code
	// Output is the struct that [Encode] turns into the answer's document.
	Output reflect.Type
	// New returns a request that holds the defaults.
	New func() Request
}

// Request is a question with its own arguments.
type Request interface {
	// Params lists the parameters, each bound to a field of the request.
	Params() []Param
	Run(ctx context.Context, session *Session) (*Answer, error)
}

// Scope is how much of the workspace a question needs.
type Scope uint8

// The scopes.
const (
	// ReadsGraph lets the user choose the sources.
	ReadsGraph Scope = iota
	// ReadsProject needs the projects, but no source of the user's choice.
	ReadsProject
	// ReadsNothing works outside any project.
	ReadsNothing
)

// Audience says which front ends offer a question or a parameter.
type Audience uint8

// The audiences.
const (
	Everywhere Audience = iota
	CommandOnly
	ToolOnly
)

// Tool is what differs when an agent asks a question over MCP.
type Tool struct {
	// Name replaces the question's, and Doc its summary.
	Name, Doc string
	// When ends the sentence "Call it …" in the server's instructions.
	When string
	// Narrow says how to ask for less, in the tool's own parameters.
	Narrow string
	// Format replaces "json" as the default renderer.
	Format string
	// FormatParam replaces "output" as the parameter that names the renderer.
	FormatParam string
	// Conclusions are the keys of the lists that go on the first page.
	Conclusions []string
	// Ranked says that each list of the answer has its best rows first. The tool then gives only the head of each by default.
	Ranked bool
	// Core puts the tool in the small set that most agents need.
	Core bool
	// PlainText says that the tool gives [Answer.Text], in pages of lines.
	PlainText bool
}
