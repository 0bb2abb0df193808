package generate

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// A benchmark means nothing unless the sources read all that was generated.
func TestEverySourceReadsEveryShapeWhole(t *testing.T) {
	for _, source := range plugins.BuiltinSources() {
		for _, shape := range Shapes(source.Describe().Name) {
			project := Project{Source: source.Describe().Name, Shape: shape, Size: 120}
			root := t.TempDir()
			if err := project.Write(root); err != nil {
				t.Fatal(err)
			}
			options := map[string]string{"files": "docs/*.md"} // which only documents reads
			reply, err := sdk.Load(t.Context(), source, &sdk.LoadRequest{Root: root, Want: sdk.ContentSpecs | sdk.ContentCode, Options: options})
			if err != nil || len(reply.Diagnostics) > 0 {
				t.Fatalf("%+v: %v, %.2000v", project, err, fmt.Sprint(cmp.Or(reply, &sdk.LoadReply{}).Diagnostics))
			}
			graph := core.Link([]core.Part{{Reply: reply}})
			edges := 0
			for node := range project.Size {
				edges += len(shape.needs(node, project.Size))
			}
			if _, found := graph.ByID(project.ID(7)); !found || int(graph.Len()) != project.Size || len(graph.Arcs()) != edges {
				t.Errorf("%+v gave %d nodes and %d edges, want %d edges", project, graph.Len(), len(graph.Arcs()), edges)
			}
		}
	}
}
