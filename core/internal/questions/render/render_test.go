package render_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/render"
	"github.com/spectool/spectool/sdk"
)

// drawn writes a picture's nodes, and then its edges, as "a b a>b". A cut is "a/>b".
func drawn(picture sdk.Picture) string {
	var words []string
	for _, node := range picture.Nodes {
		words = append(words, node.ID)
	}
	for _, edge := range picture.Edges {
		arrow := ">"
		if edge.Cut {
			arrow = "/>"
		}
		words = append(words, picture.Nodes[edge.From].ID+arrow+picture.Nodes[edge.To].ID)
	}
	return strings.Join(words, " ")
}

func TestFiltersChooseTheNodesAndEdges(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a:done b>a c>b c>a d>c e old:archived")}
	for line, want := range map[string]string{
		"render":                 "a b c d e b>a c>a c>b d>c",
		"render archived":        "a b c d e old b>a c>a c>b d>c",
		"render open connected":  "b c d c>b d>c",
		"render reduce":          "a b c d e b>a c>b d>c",
		"render focus=d depth=1": "c d d>c",
		"render status=ready":    "b e",
		"render exclude=c":       "a b d e b>a",
	} {
		asktest.Equal(t, line, drawn(asktest.Result[*render.Result](t, project, line).Drawn), want)
	}
	project.Golden(t, "specs", "render")
}

func TestTheLightestEdgeOfARingOfFoldersIsCut(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a/1.ts>b/1.ts a/2.ts>b/1.ts b/1.ts>c/1.ts b/2.ts>c/1.ts c/1.ts>a/2.ts")}
	asktest.Equal(t, "the folders", drawn(asktest.Result[*render.Result](t, project, "render collapse=1").Drawn), "a b c a>b b>c c/>a")
}
