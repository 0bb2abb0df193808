package core_test

import (
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func TestANarrowedGraphKeepsWhatItsWorkWaitsFor(t *testing.T) {
	web := &sdk.LoadReply{Nodes: []sdk.Node{spec("login")}, Edges: []sdk.Edge{needs("login", "api:auth")}}
	graph := core.Link([]core.Part{
		{Project: "web", Qualified: true, Reply: web},
		{Project: "api", Qualified: true, Narrowed: true, Reply: sketch("auth>users rates>gone a>b b>a")},
	})
	if got := allIDs(graph); got != "api:auth api:users web:login" {
		t.Errorf("it holds %s", got)
	}
	work := graph.Plan().Work(core.Nowhere)
	if len(work) != 1 || graph.ID(work[0]) != "web:login" || graph.Plan().Phase(work[0]) != 3 {
		t.Errorf("the work is %v, want web:login in phase 3", work)
	}
	if len(graph.Findings()) != 0 || len(graph.Whole().Findings()) != 1 {
		t.Errorf("findings: %v; in the whole: %v", graph.Findings(), graph.Whole().Findings())
	}
}
