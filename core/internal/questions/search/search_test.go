package search_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/sdk"
)

// withTexts takes a title and a text for each spec, which are named a, b and so on.
func withTexts(texts ...[2]string) asktest.Project {
	reply := asktest.Sketch(strings.Join(strings.Fields("a b c d e")[:len(texts)], " "))
	for i, text := range texts {
		reply.Nodes[i].Title, reply.Nodes[i].Body = text[0], []sdk.Passage{{Text: text[1], File: reply.Nodes[i].File, Line: 5}}
	}
	return asktest.Project{Reply: reply}
}

func TestTitlesComeBeforeTextAndRepeatsBeforeAMention(t *testing.T) {
	project := withTexts([2]string{"One", "A token is here. " + strings.Repeat("Other things. ", 50)},
		[2]string{"Two", "Token, tokens, token."},
		[2]string{"Refresh the token", ""}, [2]string{"Four", "Nothing."})
	_, text := project.Ask(t, "search query=TOKEN")
	if got := strings.Join(regexp.MustCompile(`\w \[`).FindAllString(text, -1), ""); got != "c [b [a [" {
		t.Errorf("got:\n%s", text)
	}
	project.Expect(t, "search query=token limit=1", "Refresh", "!Two", "2 more among specs")
}

func TestTheMatchingLineIsGiven(t *testing.T) {
	project := withTexts([2]string{"Retry", "# Retry\n\nWe build it.\n" + strings.Repeat("Ünd so on. ", 40) +
		"Then retry the UI.\n支持全文搜索"})
	project.Expect(t, "search query=retry", "line 8: …", "Then retry the UI.")
	project.Expect(t, "search query=ui", "line 8: ")
	project.Expect(t, "search query=搜索", "line 9: ")
	project.Expect(t, "search query=uild", "Nothing matches uild.")
}
