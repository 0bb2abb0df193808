// Package rpg reads the graph of functions and classes that rpg-encoder keeps in
// .rpg/graph.json.
package rpg

import (
	"context"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/stored"
)

const (
	graphFile  = ".rpg/graph.json"
	ignoreFile = ".rpgignore"

	// kindDataFlow runs both ways along most calls, so it would make cycles of them.
	kindDataFlow = "data_flow"
	kindContains = "contains"

	rebuild = "build the graph again with rpg-encoder"
)

type source struct{}

// New returns the source "rpg".
func New() sdk.Source { return source{} }

// Describe sets no freshness: the graph holds calls, which no scan can stand in
// for, so it is read beside the code.
func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "rpg",
		Version:     "1.0.0",
		Description: "rpg-encoder's graph of functions and classes, " + graphFile,
		Markers:     []string{graphFile},
		Roots:       []string{graphFile},
		Codes:       []sdk.Code{stored.CodeOutdated},
		Provides:    sdk.ContentCode,
		ReadsInput:  true,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return stored.Load(request, graphFile, func(reader *textfile.Reader, name string, raw []byte) (*sdk.LoadReply, error) {
		raw, err := unpack(ctx, raw, request.Limits)
		if err != nil {
			return nil, err
		}
		parsed, err := parseGraph(ctx, reader.Decode(name, raw), request.Limits)
		if err != nil {
			return nil, err
		}
		reply := parsed.link(name)
		markIgnored(reader, reply)
		if request.Input == nil {
			check := stored.Check{Reader: reader, File: name, Fix: rebuild}
			reply.Diagnostics = append(reply.Diagnostics, check.Run(ctx, reply.Nodes)...)
		}
		return reply, ctx.Err()
	})
}
