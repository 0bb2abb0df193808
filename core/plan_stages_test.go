package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// staged is sketch, where "a/b" means that a follows b, an id in capitals is a
// stage, one that starts with "opt" is optional, and one with "done" is finished.
func staged(words string) *core.Graph {
	reply := sketch(strings.ReplaceAll(words, "/", ">"))
	edges := slices.DeleteFunc(strings.Fields(words), func(word string) bool { return !strings.ContainsAny(word, "/>") })
	for i, word := range edges {
		if strings.Contains(word, "/") {
			reply.Edges[i].Kind = sdk.Follows
		}
	}
	for i := range reply.Nodes {
		node := &reply.Nodes[i]
		if node.Optional = strings.HasPrefix(node.ID, "opt"); node.ID == strings.ToUpper(node.ID) {
			node.Kind = sdk.KindStage
			node.State = ""
		} else if strings.HasPrefix(node.ID, "done") {
			node.State = sdk.StateDone
		}
	}
	return link(reply)
}

func phasesOf(graph *core.Graph) string {
	var phases []string
	for _, v := range graph.Plan().Work(core.Nowhere) {
		phases = append(phases, fmt.Sprint(graph.ID(v), graph.Plan().Phase(v)))
	}
	return strings.Join(phases, " ")
}

func TestStagesAndImpliedOrder(t *testing.T) {
	for words, want := range map[string]string{
		"S/a S/b b>a c/S":   "a1 b2 c3",
		"S/done c/S":        "c1",
		"S/a T/S c/T":       "a1 c2",
		"S/opt c/S":         "c1 opt1",
		"opt/a c/opt":       "a1 c2 opt2",
		"c>opt":             "c2 opt1",
		"b/a a>b":           "a2 b1",
		"S/a b/S a>b c/S":   "a2 b1 c3",
		"a/gone":            "a1",
		"S>a S>b b>S a>end": "a2 b0 end1",
	} {
		graph := staged(words)
		if got := phasesOf(graph); got != want {
			t.Errorf("%s: got %s, want %s", words, got, want)
		}
		isError := func(finding core.Finding) bool { return finding.Severity == sdk.SeverityError }
		if slices.ContainsFunc(graph.Findings(), isError) != strings.Contains(want, "0") {
			t.Errorf("%s: findings %v", words, graph.Findings())
		}
	}
}

func TestAWaivedDependencyBlocksNothing(t *testing.T) {
	reply := sketch("a>b a>gone")
	reply.Edges[0].Marks = sdk.MarkWaived
	reply.Edges[1].Marks = sdk.MarkWaived
	reply.Omitted = []sdk.Omission{{Reference: "gone", Reason: "is a draft", Fix: "promote it"}}
	graph := link(reply)
	found := graph.Explain(graph.Findings()[0])
	if phasesOf(graph) != "a1 b1" || found.Severity != sdk.SeverityWarning || found.Message != "a depends on gone, which is a draft" {
		t.Errorf("%s: %+v", phasesOf(graph), found)
	}
}

func TestATargetsPlanHoldsTheOpenPartsOfWhatItNeeds(t *testing.T) {
	reply := sketch("z>u child>first other")
	reply.Edges = append(reply.Edges, childOf("child", "u"))
	graph := link(reply)
	z, _ := graph.ByID("z")
	if got := names(graph, graph.Plan().Work(z)); got != "child first u z" {
		t.Errorf("got %s", got)
	}
}

func TestSlack(t *testing.T) {
	graph := link(sketch("c>b b>a c>d e"))
	plan := graph.Plan()
	b, _ := graph.ByID("b")
	all := plan.Slack(plan.Work(core.Nowhere))
	own := plan.Slack(plan.Work(b))
	if !slices.Equal(all, []int{0, 0, 0, 1, 2}) ||
		slices.Max(own) != 0 {
		t.Errorf("got %v, and %v for the plan of b", all, own)
	}
}

func TestOnlyALikelyReferenceIsSuggested(t *testing.T) {
	for missing, want := range map[string]string{
		"TASK-5": "", "bd-wisp-7k9ztg": "", "bd-7dj": "", "012-serach-index": "012-search-index", "099-search-index": "012-search-index",
		"task1": "TASK-1", "dark-mod": "dark-mode",
	} {
		reply := sketch("TASK-1 TASK-2 bd-7di 012-search-index dark-mode asker")
		reply.Edges = append(reply.Edges, needs("asker", missing))
		graph := link(reply)
		fix := graph.Explain(graph.Findings()[0]).Fix
		if want != "" && !strings.HasPrefix(fix, "did you mean "+want+"?") || want == "" && strings.Contains(fix, "did you mean") {
			t.Errorf("%s: %s", missing, fix)
		}
	}
}

func TestAParentStandsForVeryManyBlockers(t *testing.T) {
	for count, want := range map[int]int{5: 5, 500: 1} {
		reply := sketch("child epic")
		for number := range count {
			reply.Nodes = append(reply.Nodes, spec(fmt.Sprint(number)))
			reply.Edges = append(reply.Edges, needs("epic", fmt.Sprint(number)))
		}
		reply.Edges = append(reply.Edges, childOf("child", "epic"))
		graph := link(reply)
		child, _ := graph.ByID("child")
		if got := graph.Plan().Blockers(child); len(got) != want {
			t.Errorf("of %d blockers, the child lists %s", count, names(graph, got))
		}
	}
}
