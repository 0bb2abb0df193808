package corpus_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// project is a folder of the corpus, whose first segment names the source.
type project struct {
	folder string
	// recipe is the heading of the project's options in the manual.
	recipe string
	// extra and missed are the edges on which the source and expected.json differ, as "from to".
	extra, missed []string
	// cycles are the groups that do require each other.
	cycles [][]string
	// picks are what the format's own tool gave as next: findNextTask of Task Master
	// at c0c98d36, and "init manager" and "phase-plan-index" of GSD at bdcaab2c7.
	picks []string
}

func (p project) source() string { return path.Dir(p.folder) }

// expected is a project's expected.json.
type expected struct {
	counts
	Edges    [][2]string
	Progress map[string][2]int `json:"active_done_and_total"`
	Waves    map[string][][]string
	Replaced [][2]string `json:"superseded"`
}

type counts struct {
	Specs         int
	FinishedSpecs int `json:"finished_specs"`
	Tasks         int
	FinishedTasks int `json:"finished_tasks"`
}

func (p project) expected(tb testing.TB) (want expected) {
	tb.Helper()
	readJSON(tb, filepath.Join(testenv.Corpus(tb, p.folder), "expected.json"), &want)
	return want
}

func readJSON[Value any](tb testing.TB, file string, value *Value) {
	tb.Helper()
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, value)
	}
	if err != nil {
		tb.Fatal(err)
	}
}

func (p project) load(tb testing.TB, want sdk.Content) *sdk.LoadReply {
	tb.Helper()
	sources := plugins.BuiltinSources()
	source := sources[slices.IndexFunc(sources, func(source sdk.Source) bool { return source.Describe().Name == p.source() })]
	reply, err := sdk.Load(tb.Context(), source, &sdk.LoadRequest{Root: testenv.Corpus(tb, p.folder), Want: want, Options: p.options(tb)})
	if err != nil {
		tb.Fatal(err)
	}
	return reply
}

func expect[Value any](tb testing.TB, what string, got, want Value) {
	tb.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		tb.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func count(reply *sdk.LoadReply) (found counts) {
	for _, node := range reply.Nodes {
		finished := 0
		if node.State.Finished() {
			finished = 1
		}
		switch node.Kind {
		case sdk.KindSpec:
			found.Specs++
			found.FinishedSpecs += finished
		case sdk.KindTask:
			found.Tasks++
			found.FinishedTasks += finished
		}
	}
	return found
}

func edgesOf(reply *sdk.LoadReply, kind sdk.EdgeKind) (edges []string) {
	for _, edge := range reply.Edges {
		if edge.Kind == kind {
			edges = append(edges, edge.From+" "+edge.To)
		}
	}
	return sorted(edges)
}

// pairs drops the tag that expected.json writes on each of Task Master's ids.
func pairs(edges [][2]string) (joined []string) {
	for _, edge := range edges {
		joined = append(joined, strings.ReplaceAll(edge[0]+" "+edge[1], "master/", ""))
	}
	return sorted(joined)
}

func sorted(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

func without(items, others []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(others, item) })
}

// unnumberedTasks are the ticked boxes that expected.json leaves out. This one is called "T-ERR", which is no number.
var unnumberedTasks = map[string][]string{"speckit/mcpproxy-go": {"084-toon-output/item-35"}}

func TestCountsAndEdges(t *testing.T) {
	for _, project := range projects {
		t.Run(project.folder, func(t *testing.T) {
			want := project.expected(t)
			reply := project.load(t, sdk.ContentSpecs|sdk.ContentTasks)
			for _, id := range unnumberedTasks[project.folder] {
				if !slices.ContainsFunc(reply.Nodes, func(node sdk.Node) bool { return node.ID == id && node.State.Finished() }) {
					t.Errorf("%s is no finished task", id)
				}
				want.Tasks++
				want.FinishedTasks++
			}
			expect(t, "counts", count(reply), want.counts)

			got := edgesOf(reply, sdk.DependsOn)
			stated := pairs(want.Edges)
			extra := without(got, stated)
			missed := without(stated, got)
			expect(t, "edges that expected.json lacks", extra, sorted(project.extra))
			expect(t, "edges that the source lacks", missed, sorted(project.missed))
			shared := len(stated) - len(missed)
			t.Logf("recall %d of %d, precision %d of %d", shared, len(stated), shared, len(got))
			if 100*shared < 95*len(stated) || 100*shared < 90*len(got) {
				t.Error("recall must be at least 95%, and precision 90%")
			}
		})
	}
}

func TestEverythingHasALine(t *testing.T) {
	for _, project := range projects {
		t.Run(project.folder, func(t *testing.T) {
			reply := project.load(t, sdk.ContentSpecs|sdk.ContentTasks|sdk.ContentMentions)
			for _, node := range reply.Nodes {
				if node.File == "" || node.Line < 1 {
					t.Errorf("%s has no place", node.ID)
				}
			}
			for _, edge := range reply.Edges {
				if edge.File == "" || edge.Line < 1 {
					t.Errorf("%+v has no place", edge)
				}
			}
		})
	}
}

func TestWavesAreStages(t *testing.T) {
	pulse := project{folder: "kiro/pulse"}
	reply := pulse.load(t, sdk.ContentSpecs|sdk.ContentTasks)
	follows := edgesOf(reply, sdk.Follows)
	optional := map[string]bool{}
	for _, node := range reply.Nodes {
		optional[node.ID] = node.Optional
	}
	var want []string
	for spec, waves := range pulse.expected(t).Waves {
		for index, wave := range waves {
			for _, task := range wave {
				if !optional[spec+"/"+task] {
					want = append(want, fmt.Sprintf("%s/wave-%d %s/%s", spec, index+1, spec, task))
				}
			}
		}
	}
	members := slices.DeleteFunc(follows, func(edge string) bool { return !strings.Contains(strings.Fields(edge)[0], "/wave-") })
	expect(t, "members of waves", members, sorted(want))
}

func TestReplacementsAreRelated(t *testing.T) {
	for _, project := range projectsOf("documents") {
		reply := project.load(t, sdk.ContentSpecs)
		related := edgesOf(reply, sdk.Related)
		has := func(id string) bool {
			return slices.ContainsFunc(reply.Nodes, func(node sdk.Node) bool { return node.ID == id })
		}
		for _, pair := range project.expected(t).Replaced {
			// The corpus leaves some PEPs out.
			if has(pair[0]) && has(pair[1]) &&
				!slices.Contains(related, pair[0]+" "+pair[1]) && !slices.Contains(related, pair[1]+" "+pair[0]) {
				t.Errorf("%s: %s and %s are not related", project.folder, pair[0], pair[1])
			}
		}
	}
}
