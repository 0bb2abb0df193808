// Package codec writes and reads the model of package sdk as the messages of
// plugin.proto, by code that .ci/generate makes from the two. Going through
// package pb would take nearly four times as long for a large graph.
package codec

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// The messages that a call takes or returns. Each has the methods Marshal and
// Unmarshal, which extends its lists and keeps references into its argument.
type (
	// SourceInfo is a source's description.
	SourceInfo struct{ sdk.SourceInfo }
	// RendererInfo is a renderer's description.
	RendererInfo struct{ sdk.RendererInfo }
	// LoadRequest is a request to a source.
	LoadRequest struct {
		sdk.LoadRequest
		WantProgress bool
		Revision     uint32
	}
	// LoadBatch is a part of a source's reply.
	LoadBatch struct {
		sdk.LoadReply
		Progress *sdk.Progress
	}
	// RenderBatch is a part of a request to a renderer.
	RenderBatch struct {
		Header      *RenderHeader
		Document    []*pb.Value
		Report      []Section
		Nodes       []sdk.PictureNode
		Edges       []sdk.PictureEdge
		Groups      []sdk.Group
		Diagnostics []sdk.Diagnostic
	}
	// RenderOutput is a part of what a renderer writes.
	RenderOutput struct {
		sdk.RenderReply
		Data []byte
	}
)

// RenderHeader is a request to a renderer, without its long lists.
type RenderHeader struct {
	sdk.RenderRequest
	sdk.Result
}

// Section is a report's section, or more of the one before it.
type Section struct {
	sdk.Section
	Continues bool
}
