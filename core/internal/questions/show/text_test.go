package show

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// keep returns what some bytes hold of a body, taking the worths in their order.
func keep(room int, body ...sdk.Passage) (document Output) {
	divided := divide(&core.Part{}, body)
	divided.name = "text"
	divided.field = &document.Body
	for of := range background + 1 {
		room -= portion{divided, of}.take(room)
	}
	divided.write(&document.Cut)
	return document
}

func TestCriteriaAndOpenBoxesOutliveTheRest(t *testing.T) {
	filler := strings.Repeat("Words and words. ", 20)
	text := "# Requirements of search\n\n## Background\n\n" + filler + "\n\n## Plan\n\n- [x] " + filler +
		"\n- [ ] Index the titles\n  and the tags\n\n" +
		"```\n## Acceptance in a fence\n" + filler + "\n```\n\n## Acceptance Criteria\n\n- Results come in a second.\n"
	got := keep(200, sdk.Passage{Text: text, File: "a.md", Line: 5})
	want := "# Requirements of search\n\n[…]\n\n## Plan\n\n[…]\n\n- [ ] Index the titles\n  and the tags\n\n[…]\n\n" +
		"## Acceptance Criteria\n\n- Results come in a second."
	if got.Body != want {
		t.Errorf("got:\n%s", got.Body)
	}
	if len(got.Cut) != 1 || got.Cut[0] != (cutRow{What: "text: Background, part of Plan", Where: "a.md:7"}) {
		t.Errorf("got %v", got.Cut)
	}
}

func TestPassagesGetTheirTitles(t *testing.T) {
	got := keep(1000, sdk.Passage{Title: "Description", Text: "Why."}, sdk.Passage{Title: "Design", Text: "# Its own title\n\nHow.\n"})
	if got.Body != "## Description\n\nWhy.\n\n# Its own title\n\nHow." || got.Cut != nil {
		t.Errorf("got %q, without %v", got.Body, got.Cut)
	}
}

func TestOneLongLineIsCutBetweenSentences(t *testing.T) {
	got := keep(3000, sdk.Passage{Text: strings.Repeat("Une phrase très longue. ", 1000), File: "a.jsonl", Line: 3, Embedded: true})
	if !strings.HasSuffix(got.Body, "longue. \n\n[…]") || len(got.Body) < 2000 || got.Cut[0].Where != "a.jsonl:3" {
		t.Errorf("got %q, without %v", got.Body, got.Cut)
	}
}

func FuzzTextIsKeptWholeOrNamedAsCut(f *testing.F) {
	f.Add("\n# A\r\n\r\n<!-- x -->\n- [ ] b\n  - [x] c\n\n```\n# d\n```\n## Notes\n### e\n## f\ng", 30)
	f.Fuzz(func(t *testing.T, text string, room int) {
		whole := strings.TrimRight(text, "\r\n")
		if got := keep(1<<30, sdk.Passage{Text: text}); got.Body != whole || got.Cut != nil {
			t.Errorf("got %q, without %v", got.Body, got.Cut)
		}
		if got := keep(room, sdk.Passage{Text: text}); got.Body != whole && got.Cut == nil {
			t.Errorf("nothing is named as cut from %q", got.Body)
		}
	})
}
