package docsite

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spectool/spectool/renderers/mermaid"
	"github.com/spectool/spectool/sdk"
)

// siteOf has specs s0, s1 and so on, each needing what needs returns.
func siteOf(size int, title string, needs func(int) []int) *Site {
	var graph sdk.Picture
	for i := range size {
		graph.Nodes = append(graph.Nodes, sdk.PictureNode{ID: fmt.Sprint("s", i), Kind: sdk.KindSpec, Title: title, Area: fmt.Sprint("area", i%7)})
		for _, target := range sortedSet(needs(i)) {
			graph.Edges = append(graph.Edges, sdk.PictureEdge{From: i, To: target, Kind: sdk.DependsOn})
		}
	}
	return New(Content{Graph: graph}, mermaid.New(), SourceLinks{})
}

func shapes(size int) map[string]func(int) []int {
	random := rand.New(rand.NewPCG(1, 2))
	return map[string]func(int) []int{
		"chain":  func(i int) []int { return []int{max(i-1, 0)} },
		"fan":    func(int) []int { return []int{0} },
		"pairs":  func(i int) []int { return []int{i &^ 1} },
		"tangle": func(int) []int { return []int{random.IntN(size), random.IntN(size), random.IntN(size)} },
	}
}

func pagesOf(t *testing.T, site *Site) map[string]string {
	t.Helper()
	pages := map[string]string{}
	var mutex sync.Mutex
	if err := site.Pages(t.Context(), func(page Page) error {
		mutex.Lock()
		defer mutex.Unlock()
		if pages[page.Path] != "" || !couldBePage(page.Path) || markedVersion(page.Text, page.Path) != markVersion {
			t.Errorf("%s is repeated, or would not be known as ours", page.Path)
		}
		pages[page.Path] = string(page.Text)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return pages
}

var (
	diagramPattern = regexp.MustCompile("(?s)```mermaid\n(.*?)```")
	boxPattern     = regexp.MustCompile(`(?m)^(n\d+)\(".*? (s\d+)`)
	arrowPattern   = regexp.MustCompile(`(?m)^(n\d+) --> (n\d+)$`)
	linkPattern    = regexp.MustCompile(`\]\(([^)]*)\)`)
)

// arrowsOf reads back the diagrams of a topic's pages.
func arrowsOf(t *testing.T, pages map[string]string, topic string) []string {
	t.Helper()
	var arrows []string
	for name, text := range pages {
		if name != topic+extension && !strings.HasPrefix(name, topic+"_") {
			continue
		}
		for _, diagram := range diagramPattern.FindAllStringSubmatch(text, -1) {
			ids := map[string]string{}
			for _, box := range boxPattern.FindAllStringSubmatch(diagram[1], -1) {
				ids[box[1]] = box[2]
			}
			drawn := arrowPattern.FindAllStringSubmatch(diagram[1], -1)
			if len(drawn) > 500 || len(diagram[1]) > 50_000 {
				t.Errorf("%s has a diagram of %d edges and %d bytes", name, len(drawn), len(diagram[1]))
			}
			for _, arrow := range drawn {
				arrows = append(arrows, ids[arrow[1]]+">"+ids[arrow[2]])
			}
		}
	}
	slices.Sort(arrows)
	return arrows
}

func TestLargeGraphsAreSplitAndLoseNothing(t *testing.T) {
	const size = 900
	for name, needs := range shapes(size) {
		t.Run(name, func(t *testing.T) {
			site := siteOf(size, "A title of the usual length for a spec, or a little longer", needs)
			pages := pagesOf(t, site)
			var want []string
			for _, edge := range site.Graph.Edges {
				want = append(want, fmt.Sprintf("s%d>s%d", edge.From, edge.To))
			}
			slices.Sort(want)
			if got := arrowsOf(t, pages, indexPage); !slices.Equal(got, want) {
				t.Errorf("the overview has %d arrows, want %d", len(got), len(want))
			}
			if got := arrowsOf(t, pages, specStem+"s0"); name == "fan" && !slices.Equal(got, want) {
				t.Errorf("the hub's pages have %d arrows, want %d", len(got), len(want))
			}
			checkLinks(t, pages)
		})
	}
}

func checkLinks(t *testing.T, pages map[string]string) {
	t.Helper()
	linked := map[string]bool{}
	for name, text := range pages {
		if len(text) > 3*sectionBytes {
			t.Errorf("%s has %d bytes", name, len(text))
		}
		for _, link := range linkPattern.FindAllStringSubmatch(text, -1) {
			target := path.Join(path.Dir(name), link[1])
			if linked[target] = true; pages[target] == "" {
				t.Errorf("%s links to %s", name, target)
			}
		}
	}
	if len(linked) != len(pages) {
		t.Errorf("%d of %d pages are linked to", len(linked), len(pages))
	}
}

func TestLongLabelsHalveADiagram(t *testing.T) {
	site := siteOf(wholeNodes, "", shapes(0)["chain"])
	for i := range site.Graph.Nodes {
		node := &site.Graph.Nodes[i]
		node.ID, node.Title = node.ID+strings.Repeat("$", 60), strings.Repeat("$", 64)
	}
	pages := pagesOf(t, site)
	if arrows, diagrams := arrowsOf(t, pages, indexPage), strings.Count(pages["index.md"]+pages["index_overview-2.md"], "```mermaid"); len(arrows) != wholeNodes || diagrams < 2 {
		t.Errorf("%d arrows in %d diagrams", len(arrows), diagrams)
	}
}

func TestPageNamesAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^specs/spec-[a-z0-9-]{1,80}$`)
	taken, seen := pageNames{}, map[string]string{}
	for _, id := range []string{
		"010-a", "020-a", "a", "A", "_a", "a.", "a/b", "a-b", "a--b", "a:b", "../a", "index", "README", "con", "", "x", "é", "e\u0301", "日本", "中国",
		"a_related-2", strings.Repeat("a", 300), strings.Repeat("a", 301),
	} {
		name := taken.claim(specStem, id)
		if other, repeated := seen[name]; repeated || !safe.MatchString(name) || name != (pageNames{}).claim(specStem, id) {
			t.Errorf("%q is named %s (as %q may be)", id, name, other)
		}
		seen[name] = id
	}
	if name := taken.claim(specStem, "A"); seen[name] != "" {
		t.Errorf("a clash of hashes gives %s twice", name)
	}
}

func BenchmarkPages(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		for _, shape := range []string{"chain", "fan", "tangle"} {
			b.Run(fmt.Sprint(shape, "/", size), func(b *testing.B) {
				site := siteOf(size, "Title", shapes(size)[shape])
				for b.Loop() {
					if err := site.Pages(b.Context(), func(Page) error { return nil }); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestOnlyLongThinDiagramsStandUpright(t *testing.T) {
	ring := func(i int) []int { return []int{(i + 1) % 12} }
	if got := directionFor(&siteOf(12, "", ring).Graph); got != sdk.TopToBottom {
		t.Errorf("a ring runs %q", got)
	}
	if got := directionFor(&siteOf(12, "", shapes(12)["fan"]).Graph); got != "" {
		t.Errorf("a fan runs %q", got)
	}
}
