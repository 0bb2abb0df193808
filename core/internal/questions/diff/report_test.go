package diff

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func specWithTasks(tasks ...string) *core.Graph {
	reply := &sdk.LoadReply{Nodes: []sdk.Node{{ID: "cart", Kind: sdk.KindSpec, State: sdk.StateOpen}}}
	for _, id := range tasks {
		reply.Nodes = append(reply.Nodes, sdk.Node{ID: id, Kind: sdk.KindTask, State: sdk.StateOpen})
		reply.Edges = append(reply.Edges, sdk.Edge{From: id, To: "cart", Kind: sdk.ChildOf, Role: sdk.RoleHierarchy})
	}
	return core.Link([]core.Part{{Reply: reply}})
}

func TestNewTasksAreAChangeEvenIfTheyAreNotCompared(t *testing.T) {
	for _, test := range []struct {
		after     *core.Graph
		withTasks bool
		want      string
	}{
		{specWithTasks("cart/1"), false, "the plan did not change."},
		{specWithTasks("cart/1", "cart/2"), false, "only tasks changed."},
		{specWithTasks("cart/1", "cart/2"), true, ": 1 added."},
	} {
		found := compare(specWithTasks("cart/1"), test.after, test.withTasks, func() map[string]string { return nil })
		if got := found.headline(found.listings()); !strings.HasSuffix(got, test.want) {
			t.Errorf("got %q, want %q at its end", got, test.want)
		}
	}
}
