package render_test

import (
	"fmt"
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

func digest(t *testing.T, project asktest.Project, line string) sdk.Picture {
	t.Helper()
	picture, err := asktest.Result[*render.Result](t, project, line).Digest(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// columns writes each group of a board as its title and its nodes.
func columns(board sdk.Picture) []string {
	texts := make([]string, len(board.Groups))
	for i, group := range board.Groups {
		texts[i] = group.Title + ":"
	}
	for _, node := range board.Nodes {
		texts[node.Group-1] += " " + node.ID
	}
	return texts
}

func finished(count int) (words string) {
	for i := range count {
		words += fmt.Sprintf(" old%d:done", i)
	}
	return words
}

func TestALargeProjectWithFewEdgesIsABoardByState(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a:active b c>b" + finished(30))}
	board := digest(t, project, "render")
	asktest.Equal(t, "the columns", columns(board), []string{"In progress · 1: a", "Ready to start · 1: b", "Waiting · 1: c"})
	asktest.Equal(t, "the blockers", board.Nodes[2].Details.Blockers, []string{"b"})
	asktest.Equal(t, "the counts", board.Notes[0], "Specs: 1 in progress, 1 ready, 1 waiting, 30 finished.")
	for _, line := range []string{"render all", "render reduce"} {
		asktest.Equal(t, line, len(digest(t, project, line).Nodes), 33)
	}
}

func TestALargeProjectWithManyEdgesShowsWhatWaitsForWhat(t *testing.T) {
	board := digest(t, asktest.Project{Reply: asktest.Sketch("b>a c>a d>b d>a e>c f>d" + finished(30))}, "render")
	asktest.Equal(t, "the columns", columns(board), []string{"Now: a", "Next: b c", "After that: d e"})
	asktest.Equal(t, "the picture", drawn(board), "a b c d e b>a c>a d>b e>c")
	asktest.Equal(t, "what is left out", strings.HasPrefix(board.Notes[1], "Not drawn: 1 waiting, 30 finished."), true)
}

func TestASmallGraphIsDrawnWhole(t *testing.T) {
	asktest.Equal(t, "the picture", drawn(digest(t, asktest.Project{Reply: asktest.Sketch("a:done b>a c")}, "render")), "a b c b>a")
}

func TestMuchCodeIsDrawnAsItsMainFolders(t *testing.T) {
	words := []string{"web/0.ts>core/0.ts"}
	for i := range 15 {
		words = append(words, fmt.Sprintf("web/%d.ts>api/%[1]d.ts api/%[1]d.ts>core/%[1]d.ts", i))
	}
	project := asktest.Project{Reply: asktest.Sketch(strings.Join(words, " "))}
	asktest.Equal(t, "the picture", drawn(digest(t, project, "render")), "api core web api>core web>api")
}
