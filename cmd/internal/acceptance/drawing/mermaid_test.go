package drawing_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/renderers/mermaid"
	"github.com/spectool/spectool/sdk"
)

type chart struct {
	Error, Title string
	Nodes        []struct {
		Text string
		X    float64
	}
	Groups, EdgeLabels []string
	Edges              int
}

func (c chart) labels() (labels []string) {
	for _, node := range c.Nodes {
		labels = append(labels, node.Text)
	}
	return labels
}

// All charts are drawn in one browser, which is slow to start.
func TestMermaidInChromium(t *testing.T) {
	source := func(picture sdk.Picture, legend bool) string {
		return render(t, mermaid.New(), sdk.Result{Picture: picture}, map[string]string{"legend": strconv.FormatBool(legend)})
	}
	picture, labels := awkwardPicture()
	picture.Title = `"a\n" <b c="d"> %%{x}%% style:#1; &amp;`
	pastLimit := sdk.Picture{Nodes: make([]sdk.PictureNode, 2), Edges: slices.Repeat([]sdk.PictureEdge{{To: 1}}, 501)}
	sources := []string{
		source(picture, false), source(oddPicture(), true), source(stagedPicture(), false), source(sdk.Picture{}, true),
		source(pastLimit, true), source(randomPlan(3), false),
	}
	testenv.Slow(t, "starts a browser")
	charts := ask[chart](t, sources, "drawing-mermaid.mjs", testenv.Program(t, "chromium"))
	awkwardChart := charts[0]
	odd := charts[1]
	staged := charts[2]
	empty := charts[3]
	tooLarge := charts[4]
	for i, drawn := range []chart{awkwardChart, odd, staged, empty} {
		if drawn.Error != "" {
			t.Fatalf("%s in:\n%s", drawn.Error, sources[i])
		}
	}

	t.Run("text is shown as typed", func(t *testing.T) {
		if diff := cmp.Diff(labels, awkwardChart.labels(), inAnyOrder()); diff != "" {
			t.Errorf("nodes (-want +got):\n%s", diff)
		}
		if diff := cmp.Diff(slices.Collect(maps.Values(shownTexts())), awkwardChart.Groups, inAnyOrder()); diff != "" {
			t.Errorf("groups (-want +got):\n%s", diff)
		}
		if awkwardChart.Title != strings.NewReplacer("<", "‹", ">", "›").Replace(picture.Title) {
			t.Errorf("title: %q", awkwardChart.Title)
		}
	})
	t.Run("empty and huge text, and every look", func(t *testing.T) {
		const legend = 1
		if len(odd.Nodes) != len(oddPicture().Nodes)+legend || odd.Edges != len(oddPicture().Edges) {
			t.Errorf("%d edges, and nodes %q", odd.Edges, odd.labels())
		}
		want := []string{"imports", "✂ cut, inherits, ×3", "lazy", `"own"|<kind>`}
		if diff := cmp.Diff(want, odd.EdgeLabels, inAnyOrder()); diff != "" {
			t.Errorf("edge labels (-want +got):\n%s", diff)
		}
	})
	t.Run("stages are columns", func(t *testing.T) {
		centres := map[string]float64{}
		for _, node := range staged.Nodes {
			centres[node.Text] = node.X
		}
		checkColumns(t, centres)
	})
	t.Run("a long plan wraps, and loses nothing", func(t *testing.T) {
		plan := randomPlan(3)
		drawn := charts[5]
		if len(drawn.Nodes) != len(plan.Nodes) || drawn.Edges != len(plan.Edges) || len(drawn.Groups) >= len(plan.Groups) {
			t.Errorf("%d of %d nodes, %d of %d edges, and the frames %q; %s",
				len(drawn.Nodes), len(plan.Nodes), drawn.Edges, len(plan.Edges), drawn.Groups, drawn.Error)
		}
	})
	t.Run("the edge limit that we warn of is real", func(t *testing.T) {
		if !strings.Contains(tooLarge.Error, "500") {
			t.Errorf("error: %q", tooLarge.Error)
		}
	})
}
