// Package codegraph reads and writes the two files of code-graph: the map of a
// project's code, and its list of lessons.
package codegraph

import (
	"cmp"
	"context"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/stored"
)

// The names of code-graph's files, in a project's root.
const (
	MapFile       = "llm-code-graph.md"
	LearningsFile = "llm-agent-project-learnings.md"
)

// The source's own diagnostics.
const (
	// codeCappedMap is a warning: code-graph cut a list of symbols short with `... +N more`. The file's attribute `symbols_omitted`
	// has the count.
	codeCappedMap sdk.Code = "capped-map"
	// codeUnreadLine is a warning: a line that is not an entry, a list of symbols or an edge.
	codeUnreadLine sdk.Code = "unread-line"
	// codeAmbiguousClass is a note: several files declare a class in an `inherits` line, and the imports do not settle which is meant.
	codeAmbiguousClass sdk.Code = "ambiguous-class"
)

type source struct{}

// New returns the source "codegraph".
func New() sdk.Source { return source{} }

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "codegraph",
		Version:     "1.0.0",
		Description: "code-graph's stored map, " + MapFile,
		Markers:     []string{MapFile},
		Roots:       []string{MapFile},
		Codes:       []sdk.Code{codeCappedMap, codeUnreadLine, codeAmbiguousClass, stored.CodeOutdated},
		Provides:    sdk.ContentCode | sdk.ContentOutlines,
		ReadsInput:  true,
		Freshness:   sdk.Stored,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return stored.Load(request, MapFile, func(reader *textfile.Reader, name string, raw []byte) (*sdk.LoadReply, error) {
		parsed, err := parseMap(ctx, request, name, string(reader.Decode(name, raw)))
		if err != nil {
			return nil, err
		}
		reply, err := parsed.link(ctx)
		if err == nil && request.Input == nil {
			check := stored.Check{
				Reader: reader, File: name, Fix: regenerate, Advice: &sdk.Advice{Before: "write it afresh with ", Question: "map"},
			}
			reply.Diagnostics = append(reply.Diagnostics, check.Run(ctx, reply.Nodes[:parsed.fileCount])...)
		}
		return reply, cmp.Or(err, ctx.Err())
	})
}
