package docsite

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/renderers/mermaid"
	"github.com/spectool/spectool/sdk"
)

// siteOf has specs s0, s1 and so on, each needing what needs returns.
func siteOf(size int, title string, needs func(int) []int) *Site {
	var reply sdk.LoadReply
	var nodes []sdk.PictureNode
	for i := range size {
		id := fmt.Sprint("s", i)
		reply.Nodes = append(reply.Nodes, sdk.Node{ID: id, Kind: sdk.KindSpec, State: sdk.StateDone})
		nodes = append(nodes, sdk.PictureNode{ID: id, Kind: sdk.KindSpec, Title: title, State: sdk.StateDone})
		for _, target := range sortedSet(needs(i)) {
			reply.Edges = append(reply.Edges, sdk.Edge{From: id, To: fmt.Sprint("s", target), Kind: sdk.DependsOn})
		}
	}
	return New(context.Background(), Content{Graph: core.Link([]core.Part{{Reply: &reply}}), Nodes: nodes}, mermaid.New(), SourceLinks{})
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
	linkPattern    = regexp.MustCompile(`\]\(([^)]*)\)`)
)

// topic joins a topic's pages.
func topic(pages map[string]string, name string) (text string) {
	for page, part := range pages {
		if page == name+extension || strings.HasPrefix(page, name+"_") {
			text += part
		}
	}
	return text
}

func TestLargeGraphsAreSummarisedAndListedInFull(t *testing.T) {
	const size = 900
	for name, needs := range shapes(size) {
		t.Run(name, func(t *testing.T) {
			site := siteOf(size, "A title of the usual length for a spec, or a little longer", needs)
			pages := pagesOf(t, site)
			for name, text := range pages {
				for _, diagram := range diagramPattern.FindAllString(text, -1) {
					if nodes := strings.Count(diagram, ":::"); nodes < 2 || nodes > maxNodes {
						t.Errorf("%s has a diagram of %d nodes", name, nodes)
					}
				}
			}
			if overview := len(diagramPattern.FindAllString(pages["index.md"], -1)); overview == 0 || overview > sectionDiagrams {
				t.Errorf("the index has %d diagrams", overview)
			}
			hub := topic(pages, specStem+"s0")
			for _, arc := range site.Graph.Arcs() {
				from := site.specPages[arc.From]
				to := site.specPages[arc.To]
				if arc.From != arc.To && !strings.Contains(pages[from+extension], "("+path.Base(to)+extension) {
					t.Errorf("%s has no link to %s", from, to)
				}
				if arc.To == 0 && arc.From != 0 && !strings.Contains(hub, "("+path.Base(from)+extension) {
					t.Errorf("the hub has no link to %s", from)
				}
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

func TestPageNamesAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^specs/spec-[a-z0-9-]{1,80}$`)
	taken := pageNames{}
	seen := map[string]string{}
	for _, id := range []string{
		"010-a", "020-a", "a", "A", "_a", "a.", "a/b", "a-b", "a--b", "a:b", "../a", "index", "README", "con", "", "x", "é", "e\u0301", "日本",
		"中国",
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

func TestWhatFitsAColumn(t *testing.T) {
	const title = "A title of the usual length for a spec"
	ring := func(i int) []int { return []int{(i + 1) % 6} }
	// No chain here is longer than three, and yet the whole is six ranks wide.
	zigzag := func(i int) []int {
		return [][]int{{1, 5}, {2}, {}, {4, 8}, {5}, {}, {7, 11}, {8}, {}, {10}, {11}, {}}[i]
	}
	for name, test := range map[string]struct {
		site *Site
		want sdk.Direction
	}{
		"a chain of 5":  {siteOf(5, title, shapes(0)["chain"]), sdk.LeftToRight},
		"a chain of 6":  {siteOf(6, title, shapes(0)["chain"]), sdk.TopToBottom},
		"a fan":         {siteOf(12, title, shapes(0)["fan"]), sdk.LeftToRight},
		"a ring":        {siteOf(6, title, ring), sdk.TopToBottom},
		"a zigzag":      {siteOf(12, title, zigzag), ""},
		"a fan too big": {siteOf(maxNodes+1, title, shapes(0)["fan"]), ""},
	} {
		var got sdk.Direction
		if picture := test.site.canvas(isShownEdge).fitting(test.site.specs); picture != nil {
			got = picture.Direction
		}
		if got != test.want {
			t.Errorf("%s runs %q, want %q", name, got, test.want)
		}
	}
}
