package plan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/renderers/markdown"
	"github.com/spectool/spectool/renderers/text"
	"github.com/spectool/spectool/sdk"
)

// overAPage plans a short chain, a deadlock, work on hold, and one phase that fills more than a page.
func overAPage(t *testing.T) planned {
	t.Helper()
	reply := &sdk.LoadReply{Edges: []sdk.Edge{{From: "s1", To: "s0"}, {From: "s2", To: "s1"}, {From: "s3", To: "gone"}}}
	for number := range pageRows + 5 {
		reply.Nodes = append(reply.Nodes, sdk.Node{ID: fmt.Sprint("s", number), Kind: sdk.KindSpec, Status: "open", State: sdk.StateOpen})
	}
	last := &reply.Nodes[len(reply.Nodes)-1]
	last.Title, last.Hold, last.Attributes = "The widest title", "deferred", []sdk.Attribute{{Name: "owner", Value: "ops"}}
	graph := core.Link([]core.Part{{Reply: reply}})
	return planned{Schedule: schedule.New(t.Context(), &query.Session{}, graph, core.Nowhere), plan: graph.Plan(), target: core.Nowhere}
}

func TestPagesAreRenderedAsTheWholeIs(t *testing.T) {
	found := overAPage(t)
	whole := &sdk.Result{Document: found.document(), Report: found.report()}
	paged := &sdk.Result{Document: found.pagedDocument(), Report: found.pagedReport()}
	for _, renderer := range []sdk.Renderer{text.New(), markdown.New(), json.New()} {
		var outputs [2]strings.Builder
		for i, result := range []*sdk.Result{whole, paged} {
			if _, err := renderer.Render(t.Context(), &sdk.RenderRequest{Result: result}, &outputs[i]); err != nil {
				t.Fatal(err)
			}
		}
		info := renderer.Describe()
		if !info.ReadsPages || !strings.Contains(outputs[1].String(), "The widest title") || outputs[0].String() != outputs[1].String() {
			t.Errorf("%s gave %d bytes for the whole and %d for the pages", info.Name, outputs[0].Len(), outputs[1].Len())
		}
	}
}

func TestAPageIsMadeOnlyWhenItIsRead(t *testing.T) {
	made := make([]bool, 2*pageRows)
	for range (rows[int]{len(made), func(index int, _ *int) { made[index] = true }}).pages() {
		break
	}
	if first := slices.Index(made, false); first != pageRows || slices.Contains(made[first:], true) {
		t.Errorf("reading one page made the rows up to %d", first)
	}
}
