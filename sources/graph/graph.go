// Package graph reads a graph in the shape of "spectool render --json". Script
// plugins print the same. docs/spectool.graph.schema.json describes it.
package graph

import (
	"context"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/stored"
)

const graphFile = "spectool.graph.json"

type source struct{}

// New returns the source "graph". An input with no name is a program's output:
// no node or edge is placed in it.
func New() sdk.Source { return source{} }

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "graph",
		Version:     "1.0.0",
		Description: "Any graph as JSON, in the shape of `render --json`: " + graphFile,
		Markers:     []string{graphFile},
		Roots:       []string{graphFile},
		Provides: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode | sdk.ContentMentions | sdk.ContentProgress |
			sdk.ContentBodies | sdk.ContentUses | sdk.ContentRequirements,
		ReadsInput: true,
		PlansTasks: true,
	}
}

// Load leaves to [sdk.Load] what the format lets a writer omit: states and the roles of known kinds.
func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return sdk.Load(ctx, rawSource{}, request)
}

type rawSource struct{}

func (rawSource) Describe() sdk.SourceInfo { return sdk.SourceInfo{} }

func (rawSource) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return stored.Load(request, graphFile, func(reader *textfile.Reader, name string, raw []byte) (*sdk.LoadReply, error) {
		graph := parser{request: request, name: name, reported: map[string]bool{}}
		if err := graph.parse(ctx, reader.Decode(name, raw)); err != nil {
			return nil, err
		}
		graph.link()
		graph.dropUnwanted()
		graph.reply.Diagnostics = append(graph.reply.Diagnostics, reader.Warnings()...)
		return &graph.reply, nil
	})
}
