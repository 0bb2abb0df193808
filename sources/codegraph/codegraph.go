// Package codegraph reads and writes the two files of code-graph: the map of a
// project's code, and its list of lessons.
package codegraph

import (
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
	codeCappedMap      sdk.Code = "capped-map"
	codeUnreadLine     sdk.Code = "unread-line"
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
		Codes:       []sdk.Code{codeCappedMap, codeUnreadLine, codeAmbiguousClass},
		Provides:    sdk.ContentCode | sdk.ContentOutlines,
		ReadsInput:  true,
		Freshness:   sdk.Stored,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return stored.Load(request, MapFile, func(_ *textfile.Reader, name string, raw []byte) (*sdk.LoadReply, error) {
		parsed, err := parseMap(ctx, request, name, string(textfile.Decode(raw)))
		if err != nil {
			return nil, err
		}
		return parsed.link(ctx)
	})
}
