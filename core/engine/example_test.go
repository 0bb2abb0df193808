package engine_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/renderers/mermaid"
	"github.com/spectool/spectool/sdk"
)

// chores is a source that lives in the program.
type chores struct{}

func (chores) Describe() sdk.SourceInfo { return sdk.SourceInfo{Name: "chores"} }

func (chores) Load(context.Context, *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return &sdk.LoadReply{
		Nodes: []sdk.Node{{ID: "wash", Kind: sdk.KindSpec, Status: "open"}, {ID: "dry", Kind: sdk.KindSpec, Status: "open"}},
		Edges: []sdk.Edge{{From: "dry", To: "wash", Kind: sdk.DependsOn}},
	}, nil
}

// A program adds a source of its own, asks plan, and renders Mermaid.
func Example() {
	ctx := context.Background()
	asker := engine.Engine{Sources: []sdk.Source{chores{}}, Renderers: []sdk.Renderer{mermaid.New()}}
	project, err := asker.Open(ctx, engine.Selection{Folders: []string{"."}, Sources: []string{"chores"}})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := project.Ask(ctx, engine.Call{Question: "plan"})
	if err != nil {
		log.Fatal(err)
	}
	var chart strings.Builder
	if _, err := project.Render(ctx, answer, engine.Output{Format: "mermaid"}, &chart); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(chart.String(), "flowchart"), strings.Count(chart.String(), `["Phase `))
	// Output: true 2
}

// With the registry, a program reads all that the command line does.
func ExampleWorkspace_Ask() {
	ctx := context.Background()
	registry := plugins.Open(plugins.Config{})
	defer registry.Close()
	project, err := (&engine.Engine{Plugins: registry}).Open(ctx, engine.Selection{Folders: []string{"../../docs/example"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	answer, err := project.Ask(ctx, engine.Call{Question: "why", Arguments: query.Arguments{"from": sdk.String("20"), "to": sdk.String("10")}})
	if err != nil {
		fmt.Println(err)
		return
	}
	path, _ := query.Field[sdk.Strings](answer.Document(), "path")
	fmt.Println(path, len(answer.Unread) == 0)
	// Output: [020-payments 010-accounts] true
}
