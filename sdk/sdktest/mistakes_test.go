package sdktest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
)

// careless gives a spec and a task, with the reply changed in one way.
type careless struct {
	provides sdk.Content
	change   func(*sdk.LoadRequest, *sdk.LoadReply)
}

func (c careless) Describe() sdk.SourceInfo {
	options := []sdk.Option{{Name: "id", Default: "a"}}
	return sdk.SourceInfo{Name: "careless", Description: "Careless", Markers: []string{"notes"}, Provides: c.provides, Options: options}
}

func (c careless) Load(_ context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	reply := &sdk.LoadReply{
		Nodes: []sdk.Node{
			{ID: request.Options["id"], Kind: sdk.KindSpec, State: sdk.StateOpen}, {ID: "a.1", Kind: sdk.KindTask, State: sdk.StateOpen},
		},
		Edges: []sdk.Edge{{From: "a.1", To: "a", Kind: sdk.ChildOf, Role: sdk.RoleHierarchy}},
	}
	c.change(request, reply)
	return reply, nil
}

func TestLikelyMistakesAreNamed(t *testing.T) {
	const both = sdk.ContentSpecs | sdk.ContentTasks
	for want, source := range map[string]careless{
		`fails: the child_of edge from "a.1" to "a" has the role dependency`: {both, func(_ *sdk.LoadRequest, r *sdk.LoadReply) {
			r.Edges[0].Role = 0
		}},
		`fails: the spec "a" is a child of the task`: {both, func(_ *sdk.LoadRequest, r *sdk.LoadReply) {
			r.Edges[0].From = "a"
			r.Edges[0].To = "a.1"
		}},
		"not a relative path": {both, func(q *sdk.LoadRequest, r *sdk.LoadReply) { r.Nodes[0].File = q.Root + "/notes/a.md" }},
		`fails: asked for specs alone, the source leaves out the spec "a"`: {both, func(q *sdk.LoadRequest, r *sdk.LoadReply) {
			if q.Want == sdk.ContentSpecs {
				*r = sdk.LoadReply{}
			}
		}},
		`notes: the task "a.1" has no child_of edge`:                {both, func(_ *sdk.LoadRequest, r *sdk.LoadReply) { r.Edges = nil }},
		"notes: the source gives tasks, which it does not say":      {0, func(*sdk.LoadRequest, *sdk.LoadReply) {}},
		"notes: asked for specs alone, the source also gives tasks": {both, func(*sdk.LoadRequest, *sdk.LoadReply) {}},
	} {
		checks, err := sdktest.CheckSource(t.Context(), source, sdktest.Sample{Files: notes})
		var said strings.Builder
		for _, check := range checks {
			fmt.Fprintf(&said, "fails: %s\nnotes: %s\n", check.Problem, check.Note)
		}
		if err != nil || !strings.Contains(said.String(), want) {
			t.Errorf("want %q, got %+v, %v", want, checks, err)
		}
	}
}
