package drawing_test

import (
	"encoding/xml"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/renderers/dot"
	"github.com/spectool/spectool/sdk"
)

type svg struct {
	Width  string     `xml:"width,attr"`
	Height string     `xml:"height,attr"`
	Parts  []svgGroup `xml:"g>g"`
	Header []string   `xml:"g>text"`
}

type svgGroup struct {
	Class string   `xml:"class,attr"`
	Texts []string `xml:"text"`
	Link  struct {
		Tooltip string   `xml:"title,attr"`
		Texts   []string `xml:"text"`
	} `xml:"g>a"`
}

func graphviz(t *testing.T, source, format string) string {
	t.Helper()
	drawn, complaints := run(t, exec.CommandContext(t.Context(), testenv.Program(t, "dot"), "-T"+format), source)
	if complaints != "" {
		t.Errorf("Graphviz complains: %s", complaints)
	}
	return drawn
}

func drawSVG(t *testing.T, source string) (drawn svg) {
	t.Helper()
	if err := xml.Unmarshal([]byte(graphviz(t, source, "svg")), &drawn); err != nil {
		t.Fatal(err)
	}
	return drawn
}

func (s svg) texts(class string) (texts []string) {
	for _, part := range s.Parts {
		if part.Class == class {
			texts = append(texts, strings.Join(append(part.Texts, part.Link.Texts...), "\n"))
		}
	}
	return texts
}

// edges counts those that are drawn, and those that a note says are implied.
func (s svg) edges() int {
	_, rest, _ := strings.Cut(strings.Join(s.Header, "\n"), "implies are not drawn (")
	number, _, _ := strings.Cut(rest, ")")
	implied, _ := strconv.Atoi(number)
	return len(s.texts("edge")) + implied
}

func (s svg) checkProportions(t *testing.T, most float64) {
	t.Helper()
	width, _ := strconv.ParseFloat(strings.TrimSuffix(s.Width, "pt"), 64)
	height, _ := strconv.ParseFloat(strings.TrimSuffix(s.Height, "pt"), 64)
	t.Logf("%s by %s", s.Width, s.Height)
	if width == 0 || width > most*height || height > most*width {
		t.Errorf("the drawing is not within %v:1", most)
	}
}

func inAnyOrder() cmp.Option { return cmpopts.SortSlices(strings.Compare) }

func TestGraphvizShowsTextAsTyped(t *testing.T) {
	picture, labels := awkwardPicture()
	picture.Title = `<"a\N" &amp; b>`
	drawn := drawSVG(t, render(t, dot.New(), sdk.Result{Picture: picture}, nil))
	if diff := cmp.Diff(labels, drawn.texts("node"), inAnyOrder()); diff != "" {
		t.Errorf("nodes (-want +got):\n%s", diff)
	}
	var groups, tooltips []string
	for _, shown := range shownTexts() {
		groups = append(groups, shown)
	}
	if diff := cmp.Diff(groups, drawn.texts("cluster"), inAnyOrder()); diff != "" {
		t.Errorf("groups (-want +got):\n%s", diff)
	}
	for _, part := range drawn.Parts {
		if part.Class == "node" && len(part.Link.Texts) == 1 {
			tooltips = append(tooltips, part.Link.Tooltip)
		}
	}
	if diff := cmp.Diff(groups, tooltips, inAnyOrder()); diff != "" {
		t.Errorf("tooltips (-want +got):\n%s", diff)
	}
	if len(drawn.Header) == 0 || drawn.Header[0] != picture.Title {
		t.Errorf("header: %q", drawn.Header)
	}
}

func TestGraphvizTakesEmptyAndHugeText(t *testing.T) {
	picture := oddPicture()
	drawn := drawSVG(t, render(t, dot.New(), sdk.Result{Picture: picture}, nil))
	nodes := drawn.texts("node")
	if len(nodes) != len(picture.Nodes) || len(drawn.texts("edge")) != len(picture.Edges) {
		t.Errorf("nodes %q, edges %q", nodes, drawn.texts("edge"))
	}
	if all := strings.Join(nodes, ""); len(all) > 300 || strings.Count(all, "…") != 2 {
		t.Errorf("not shortened: %q", all)
	}
	if empty := drawSVG(t, render(t, dot.New(), sdk.Result{}, nil)); len(empty.Parts) > 0 {
		t.Errorf("an empty picture has %v", empty.Parts)
	}
}

func TestGraphvizDrawsStagesAsColumns(t *testing.T) {
	layout := parse[struct {
		Objects []struct {
			ID       string `json:"node_id"`
			Position string `json:"pos"`
		}
	}](t, graphviz(t, render(t, dot.New(), sdk.Result{Picture: stagedPicture()}, nil), "json0"))
	centres := map[string]float64{}
	for _, object := range layout.Objects {
		if x, _, isNode := strings.Cut(object.Position, ","); isNode {
			centres[object.ID], _ = strconv.ParseFloat(x, 64)
		}
	}
	checkColumns(t, centres)
}

// randomPicture is plain, grouped or staged in turn. As in a plan, a stage's
// dependencies lead only to earlier stages; and as with cycles, some groups keep
// their edges to themselves.
func randomPicture(seed uint64) sdk.Picture {
	random := rand.New(rand.NewPCG(seed, 0))
	picture := sdk.Picture{Title: "Random", Staged: seed%3 == 2}
	if seed%3 > 0 {
		picture.Groups = make([]sdk.Group, 2+random.IntN(9))
		picture.Groups[len(picture.Groups)-1].Alert = true
	}
	for i := range 2 + random.IntN(50) {
		picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: "node-" + strconv.Itoa(i), Group: random.IntN(len(picture.Groups) + 1)})
	}
	for range random.IntN(2 * len(picture.Nodes)) {
		edge := sdk.PictureEdge{From: random.IntN(len(picture.Nodes)), To: random.IntN(len(picture.Nodes)), Role: sdk.Role(random.IntN(7) / 5)}
		from := picture.Nodes[edge.From].Group
		to := picture.Nodes[edge.To].Group
		if picture.Staged && from != len(picture.Groups) && (from <= to || to == 0) || seed%12 == 7 && from != to {
			continue
		}
		edge.Cut = seed%4 != 1 && random.IntN(6) == 0
		picture.Edges = append(picture.Edges, edge)
		if from == to && random.IntN(4) == 0 {
			picture.Edges = append(picture.Edges, sdk.PictureEdge{From: edge.To, To: edge.From, Role: sdk.Role(random.IntN(2))})
		}
	}
	return picture
}

// drawWhole requires that no node or edge is lost.
func drawWhole(t *testing.T, picture sdk.Picture) svg {
	t.Helper()
	drawn := drawSVG(t, render(t, dot.New(), sdk.Result{Picture: picture}, nil))
	nodes := len(drawn.texts("node"))
	edges := drawn.edges()
	if nodes != len(picture.Nodes) || edges != len(picture.Edges) {
		t.Errorf("drew %d of %d nodes, and drew or counted %d of %d edges", nodes, len(picture.Nodes), edges, len(picture.Edges))
	}
	return drawn
}

// Some mixtures of clusters, ranks and packing crash Graphviz or lose labels.
func TestGraphvizLaysOutRandomPictures(t *testing.T) {
	for seed := range uint64(36) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			picture := randomPicture(seed)
			drawn := drawWhole(t, picture)
			cuts := slices.DeleteFunc(picture.Edges, func(edge sdk.PictureEdge) bool { return !edge.Cut })
			if labels := strings.Count(strings.Join(drawn.texts("edge"), ""), "cut"); labels != len(cuts) {
				t.Errorf("labeled %d of %d cuts", labels, len(cuts))
			}
		})
	}
}

// randomPlan has a tall first phase and a long thin tail, with every kind of edge.
func randomPlan(seed uint64) sdk.Picture {
	random := rand.New(rand.NewPCG(seed, 1))
	picture := sdk.Picture{Staged: true, Nodes: slices.Repeat([]sdk.PictureNode{{ID: "loose", Group: 1}}, random.IntN(30))}
	first := len(picture.Nodes)
	for phase := range 7 + random.IntN(25) {
		picture.Groups = append(picture.Groups, sdk.Group{Title: "Phase " + strconv.Itoa(phase+1)})
		earlier := len(picture.Nodes)
		for range 1 + random.IntN(4)/3*random.IntN(5) {
			node := len(picture.Nodes)
			picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: "work-" + strconv.Itoa(node), Group: phase + 1})
			if phase > 0 {
				picture.Edges = append(picture.Edges, sdk.PictureEdge{From: node, To: earlier - 1})
			}
			if phase > 0 && random.IntN(4) == 0 {
				edge := sdk.PictureEdge{From: node, To: first + random.IntN(node-first), Role: sdk.Role(random.IntN(2))}
				edge.Marks = sdk.MarkWaived * sdk.Marks(seed%2)
				picture.Edges = append(picture.Edges, edge)
			}
		}
	}
	picture.Groups[len(picture.Groups)-1].Alert = seed%3 == 0
	return picture
}

func TestGraphvizWrapsLongPlans(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			picture := randomPlan(seed)
			drawn := drawWhole(t, picture)
			if columns := len(drawn.texts("cluster")); columns > len(picture.Groups)*3/4+1 {
				t.Errorf("%d frames for %d phases", columns, len(picture.Groups))
			}
		})
	}
}

func TestGraphvizShowsNotesWithNoNodes(t *testing.T) {
	drawn := drawSVG(t, render(t, dot.New(), sdk.Result{Picture: sdk.Picture{Notes: []string{"Incomplete."}}},
		map[string]string{"legend": "false"}))
	if len(drawn.Header) != 1 || strings.TrimSpace(drawn.Header[0]) != "Incomplete." {
		t.Errorf("header: %q", drawn.Header)
	}
}
