// Package readers checks the flow, codegraph and rpg sources against real
// projects, and against code-graph's own tools.
package readers

import (
	"testing"

	"github.com/spectool/spectool/sdk"
)

func load(tb testing.TB, source sdk.Source, root string) *sdk.LoadReply {
	tb.Helper()
	reply, err := source.Load(tb.Context(), &sdk.LoadRequest{Root: root, Want: source.Describe().Provides})
	if err != nil {
		tb.Fatal(err)
	}
	return reply
}

func countKind(reply *sdk.LoadReply, kind sdk.NodeKind) (count int) {
	for _, node := range reply.Nodes {
		if node.Kind == kind {
			count++
		}
	}
	return count
}
