package search_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/search"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
)

// withTexts takes a title and a text for each spec, which are named a, b and so on.
func withTexts(texts ...[2]string) asktest.Project {
	reply := asktest.Sketch(strings.Join(strings.Fields("a b c d e")[:len(texts)], " "))
	for i, text := range texts {
		reply.Nodes[i].Title = text[0]
		reply.Nodes[i].Body = []sdk.Passage{{Text: text[1], File: reply.Nodes[i].File, Line: 5}}
	}
	return asktest.Project{Reply: reply}
}

// specsFor returns the names of the specs that match, best first.
func specsFor(t *testing.T, project asktest.Project, query string) string {
	t.Helper()
	hits := asktest.Result[*search.Result](t, project, "search query="+query).Work
	return strings.Join(list.Map(hits, func(hit search.WorkHit) string { return project.Reply.Nodes[hit.Vertex].ID }), " ")
}

func TestTitlesComeBeforeTextAndRepeatsBeforeAMention(t *testing.T) {
	project := withTexts([2]string{"One", "A token is here. " + strings.Repeat("Other things. ", 50)},
		[2]string{"Two", "Token, tokens, token."},
		[2]string{"Refresh the token", ""}, [2]string{"Four", "Nothing."})
	asktest.Equal(t, "specs", specsFor(t, project, "TOKEN"), "c b a")
	project.Golden(t, "limit", "search query=token limit=1")
}

func TestEveryWordMustStartAWord(t *testing.T) {
	project := withTexts([2]string{"Retry", "# Retry\n\nWe build it.\n" + strings.Repeat("Ünd so on. ", 40) +
		"Then retry the UI.\n支持全文搜索"})
	for query, want := range map[string]string{"ui": "a", "bui": "a", "搜索": "a", "build+ui": "a", "uild": "", "build+never": ""} {
		asktest.Equal(t, query, specsFor(t, project, query), want)
	}
	project.Golden(t, "long-line", "search query=retry")
	project.Golden(t, "nothing", "search query=uild")
}

func TestAnExactSymbolComesFirstAndATestAfterItsEqual(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a.test.ts b.ts c.ts d.ts")}
	project.Reply.Nodes[0].Test = true
	for i, name := range []string{"total", "subtotal", "total", "other"} {
		project.Reply.Nodes[i].Symbols = []sdk.Symbol{{Name: name, Line: i + 1}}
	}
	hits := asktest.Result[*search.Result](t, project, "search query=total").Files
	asktest.Equal(t, "files", list.Map(hits, func(hit search.FileHit) string { return report.Place(hit.ID, hit.Line) }),
		[]string{"c.ts:3", "a.test.ts:1", "b.ts:2"})
}

func TestASentenceGivesTheFilesToWorkIn(t *testing.T) {
	project := asktest.Project{Sources: []sdk.Source{code.New()}, Files: map[string]string{
		"src/cart.py":        "def add(item):\n    pass\n\n\ndef total(items):\n    \"\"\"Sums the prices, less the discount.\"\"\"\n",
		"src/login.py":       "def login(user):\n    pass\n",
		"tests/test_cart.py": "def test_discount():\n    pass\n",
	}}
	result := asktest.Result[*search.Result](t, project, "search query=the+discount+is+taken+off+twice")
	asktest.Equal(t, "exact matches", len(result.Files), 0)
	asktest.Equal(t, "file", result.Likely.Files[0].ID, "src/cart.py")
	asktest.Equal(t, "declarations", result.Likely.Files[0].Symbols, []footprint.Symbol{{Name: "total", Kind: "function", Line: 5}})
	asktest.Equal(t, "test", result.Likely.Tests[0].ID, "tests/test_cart.py")
	project.Golden(t, "sentence", "search query=the+discount+is+taken+off+twice")
}

func TestACapabilityIsFoundWithItsOpenChanges(t *testing.T) {
	reply := asktest.Sketch("add-coupons old:archived")
	reply.Nodes = append(reply.Nodes, sdk.Node{
		ID: "cart", Kind: sdk.KindCapability, Title: "Cart", File: "cart.md",
		Body: []sdk.Passage{{Text: "It holds a wishlist.", File: "cart.md", Line: 3}},
	})
	for _, change := range []string{"add-coupons", "old"} {
		reply.Edges = append(reply.Edges, sdk.Edge{From: change, To: "cart", Kind: sdk.Modifies, Role: sdk.RoleAssociation})
	}
	asktest.Project{Reply: reply}.Golden(t, "capability", "search query=wishlist")
}

func TestOneWordOrAQuotationGivesTheLinesThatHaveIt(t *testing.T) {
	shop := gittest.New(t)
	shop.Write("src/rules.py", "RULES = [\n    'empty-cart',  # the cart is empty\n]\nDEFAULT = 'empty-cart'\n")
	shop.Write("src/other.py", "EMPTY_CART = 1\n")
	shop.Write("tests/test_rules.py", "a = 'empty-cart' + 'empty-cart' + 'empty-cart'\n")
	shop.Write("docs/rules.md", "# Rules\n\nempty-cart\n")
	shop.Write(".env.example", "RULE=empty-cart\n")
	shop.Write(".env.production", "empty-cart=hunter2\n")
	shop.Write("deploy/Dockerfile", "FROM empty-cart\n")
	shop.Write("rules.bin", "\x00\x01empty-cart\x00\x00\x00")
	shop.Commit("Start")
	shop.Write("src/new.py", "b = 'empty-cart'\n")
	shop.Write("secrets.json", `{"empty-cart": "hunter2"}`)
	project := asktest.Project{Root: shop.Root, Sources: []sdk.Source{code.New()}}
	for query, want := range map[string]string{
		"empty-cart":      "src/rules.py:2 src/new.py:1 tests/test_rules.py:1 .env.example:1 deploy/Dockerfile:1 docs/rules.md:3",
		`"cart+is+empty"`: "src/rules.py:2",
		"cart+is+empty":   "",
		`""`:              "",
		`"`:               "",
	} {
		found := asktest.Result[*search.Result](t, project, "search query="+query).Occurrences
		places := list.Map(found, func(one search.Occurrence) string { return report.Place(one.File, one.Lines[0]) })
		asktest.Equal(t, query, strings.Join(places, " "), want)
	}
	project.Golden(t, "occurrences", "search query=empty-cart limit=2")
	project.Golden(t, "no-line", "search query=cart_rules_v2")
}
