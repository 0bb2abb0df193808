package prose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// withText gives a project in which 001-own has a text, which starts on line 10.
func withText(text string, edges ...sdk.Edge) *core.Graph {
	spec := func(id, file string, aliases ...string) sdk.Node {
		return sdk.Node{ID: id, Kind: sdk.KindSpec, State: sdk.StateOpen, File: file, Aliases: aliases}
	}
	reply := &sdk.LoadReply{Edges: edges, Nodes: []sdk.Node{
		spec("001-own", "specs/001-own/README.md"), spec("012-search", "specs/012-search/README.md"),
		spec("013-cart", "specs/013-cart/README.md"),
		spec("fn-4-login", ".flow/specs/fn-4-login.json", "fn-4"), spec("1559", "EIPS/eip-1559.md"), spec("billing", "docs/money matters.md"),
	}}
	reply.Nodes[0].Body = []sdk.Passage{{Text: text, File: reply.Nodes[0].File, Line: 10}}
	return core.Link([]core.Part{{Source: "sketch", Reply: reply}})
}

func describe(graph *core.Graph, found []Reference) string {
	return strings.Join(list.Map(found, func(one Reference) string {
		return fmt.Sprintf("%s:%d%s", graph.ID(one.To), one.Line, strings.Repeat("!", list.OneIf(one.Depends)))
	}), " ")
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"See 012-search.":                                    "012-search:10",
		"One.\r\n\r\nAs in `FN-4`'s login":                   "fn-4-login:12",
		"[the plan](../012-search/PLAN.md#top)":              "012-search:10",
		"[money](../../docs/money%20matters.md)":             "billing:10",
		"specs/013-cart/README.md and fn-4/012-search":       "012-search:10 013-cart:10 fn-4-login:10",
		"Spec #12, and EIP-1559":                             "012-search:10 1559:10",
		"specs 12 and 13":                                    "012-search:10 013-cart:10",
		"spec 12 and 13 others":                              "012-search:10",
		"Phase 12, task 13, 1559 bytes, billing, fn-41":      "",
		"012-search-index, x012-search, fn-4-other, 001-own": "",
		"```\n012-search\n```\n<!-- 013-cart -->":            "",
		"[theirs](https://example.com/specs/012-search)":     "",
	} {
		if graph := withText(text); describe(graph, References(graph)) != want {
			t.Errorf("%q: got %q, want %q", text, describe(graph, References(graph)), want)
		}
	}
}

func TestSentencesThatStateADependency(t *testing.T) {
	for text, want := range map[string]string{
		"This depends on 012-search and 013-cart.":              "012-search:10! 013-cart:10!",
		"See 012-search.\n\nIt is blocked by\nspec 12.":         "012-search:13!",
		"**Depends on**: [The search](../012-search/)":          "012-search:10!",
		"**Dependencies:** fn-4 (login), 013-cart":              "013-cart:10! fn-4-login:10!",
		"Needs 012-search.":                                     "012-search:10!",
		"The form needs less than 012-search.":                  "012-search:10",
		"Requires spec 12.":                                     "012-search:10!",
		"## Depends on\n\n- 012-search\n- Blocks 013-cart":      "012-search:12! 013-cart:13",
		"Depends on:\n- 012-search\n\n## Related\n- 013-cart":   "012-search:11! 013-cart:14",
		"It depends on 012-search. See 013-cart.":               "012-search:10! 013-cart:10",
		"This does not depend on 012-search.":                   "012-search:10",
		"013-cart depends on 012-search.":                       "012-search:10 013-cart:10",
		"Specs that depend on this: 012-search":                 "012-search:10",
		"## Dependencies\n- 012-search depends on this":         "012-search:11",
		"Speed depends on how large the index of 012-search is": "012-search:10",
	} {
		if graph := withText(text); describe(graph, References(graph)) != want {
			t.Errorf("%q: got %q, want %q", text, describe(graph, References(graph)), want)
		}
	}
}

func TestWhatAFieldStatesIsNotUnstated(t *testing.T) {
	graph := withText("Depends on 012-search and 013-cart.", sdk.Edge{From: "001-own", To: "012-search", Kind: sdk.DependsOn},
		sdk.Edge{From: "001-own", To: "013-cart", Kind: sdk.Related, Role: sdk.RoleAssociation})
	if got := describe(graph, Unstated(graph)); got != "013-cart:10!" {
		t.Errorf("got %q", got)
	}
}

func TestAnotherProjectIsNamedByItsPrefix(t *testing.T) {
	part := func(project, text string) core.Part {
		node := sdk.Node{ID: "001-a", Kind: sdk.KindSpec, Body: []sdk.Passage{{Text: text, File: "a.md", Line: 1}}}
		return core.Part{Project: project, Folder: project, Qualified: true, Source: "sketch", Reply: &sdk.LoadReply{Nodes: []sdk.Node{node}}}
	}
	graph := core.Link([]core.Part{part("api", "Its own 001-a."), part("web", "Depends on api:001-a.")})
	if found := References(graph); describe(graph, found) != "api:001-a:1!" || found[0].File != "web/a.md" {
		t.Errorf("got %v", found)
	}
}

func FuzzReferences(f *testing.F) {
	f.Add("## Depends on\n- [a](../012-search/README.md), specs 12 and 13; fn-4.1's\n```\nx\n```")
	f.Add("[money](../../docs/money%20matters.md), EIP-1559, Spec 013 and FN-4")
	f.Fuzz(func(t *testing.T, text string) {
		graph := withText(text)
		for _, one := range References(graph) {
			// A link may escape even the digits of its target.
			if !slices.Contains(ReferencesTo(graph, one.To), one) && !strings.Contains(strings.ReplaceAll(text, "%20", ""), "%") {
				t.Errorf("%v is not among the references to its target", one)
			}
			if one.From == one.To || one.Line < 10 || one.Line > 10+strings.Count(text, "\n")+strings.Count(text, "\r") {
				t.Errorf("got %v", one)
			}
		}
	})
}
