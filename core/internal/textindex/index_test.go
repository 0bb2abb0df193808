package textindex

import (
	"math"
	"strings"
	"testing"
)

func TestWordsOfAQuery(t *testing.T) {
	for text, want := range map[string]string{
		"the maxSize of sh_ould":   "max size maxsiz sh ould",
		"parses parser parsing":    "pars",
		"HTTPServer URLs":          "http serv httpserv url",
		"utf8 404 x":               "utf utf8",
		"__init__ --dry-run":       "init dry run dryrun",
		"Größe—ändern maxSize…":    "größ ändern max size maxsiz",
		"支持search":                 "search 支 持",
		"\xff\xfe broken \xc3 end": "broken end",
	} {
		var stems []string
		for _, term := range NewQuery(Field{text, 1}) {
			stems = append(stems, term.Stem)
		}
		if got := strings.Join(stems, " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func search(text string, documents ...string) (Query, []Match) {
	query := NewQuery(Field{text, 1})
	index := New([]Query{query}, len(documents), func(at int) []Field { return []Field{{documents[at], 1}} })
	return query, index.Search(query)
}

func TestScoreIsBM25OverItsMaximum(t *testing.T) {
	_, matches := search("cart", "cart total", "cart cart", "login page")
	for at, want := range []float64{1 / (1 + k1), 2 / (2 + k1), 0} {
		if got := float64(matches[at].Score); math.Abs(got-want) > 1e-6 {
			t.Errorf("document %d: got %f, want %f", at, got, want)
		}
	}
}

func TestRareWordsAndShortDocumentsCountForMore(t *testing.T) {
	query, matches := search("Invoices page", "page one", "invoice one", "page two", "invoice page among many other words", "page six")
	if matches[1].Score <= matches[0].Score || matches[1].Score <= matches[3].Score {
		t.Errorf("got %v", matches)
	}
	if word := query[matches[3].Term].Word; word != "Invoices" {
		t.Errorf("the word that adds most is %q", word)
	}
}

func TestNothingToMatch(t *testing.T) {
	for _, text := range []string{"", "the", "cart"} {
		if _, matches := search(text, "", "login"); matches[0].Score != 0 || matches[1].Score != 0 {
			t.Errorf("%q: got %v", text, matches)
		}
	}
}

func TestSharedPhrasesNeedTheWordsInOrder(t *testing.T) {
	scores := SharedPhrases([]Field{{"It says: cannot open the cart.", 1}},
		[]string{`raise Error("Cannot open the cart")`, "the cart cannot be opened", "cart, the open, cannot"})
	if scores[0].Fours <= 0 || scores[1].Fours != 0 || scores[1].Pairs <= 0 || scores[2] != (Shared{}) {
		t.Errorf("got %v", scores)
	}
}

func TestEveryWordOfAQueryIsFoundInItsOwnText(t *testing.T) {
	const text = "toString a_b x1 HTTPServer __init__ db Größe 支持 utf8 ID parsers"
	query := NewQuery(Field{text, 1})
	index := New([]Query{query}, 1, func(int) []Field { return []Field{{text, 1}} })
	for _, term := range query {
		if index.DocumentFrequency(term) != 1 {
			t.Errorf("%q was not found", term.Word)
		}
	}
}
