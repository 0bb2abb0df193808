package textfile_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func prose(markdown string) (lines []string) {
	for _, line := range textfile.Prose([]byte(strings.ReplaceAll(markdown, "'", "`"))) {
		if word := strings.TrimLeft(string(line), " >"); word != "" {
			lines = append(lines, word)
		}
	}
	return lines
}

func TestProse(t *testing.T) {
	for markdown, want := range map[string]string{
		"1. '''\n   code\n   '''\na":                     "a",
		"- - '''go\n    code\n    '''\na":                "a",
		"- '''\n  code\na":                               "a",
		"> '''\n> code\na\n":                             "a",
		"''''\n'''\ncode\n''''\r\na\rb":                  "a b",
		"'''\n- '''\n    '''\n'''\na":                    "a",
		"!!! note\n    '''\n    code\n\n    '''\n    a":  "!!! note a",
		"<details>\n'''\ncode\n'''\n</details>":          "<details> </details>",
		"<!--\n~~~\n-->\na":                              "<!-- ~~~ --> a",
		"\ufeff~~~\ncode":                                "",
		"a\n\n    '''\n    code that is indented\nb\n\n": "a b",
	} {
		if got := strings.Join(prose(markdown), " "); got != want {
			t.Errorf("%q gave %q, want %q", markdown, got, want)
		}
	}
}

// fencedByGoldmark returns the numbers of the lines within fences that hold an x.
func fencedByGoldmark(markdown []byte) (numbers []int) {
	document := goldmark.DefaultParser().Parse(text.NewReader(markdown))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Kind() == ast.KindFencedCodeBlock {
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				if bytes.Contains(line.Value(markdown), []byte("x")) {
					numbers = append(numbers, bytes.Count(markdown[:line.Start], []byte("\n"))+1)
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return numbers
}

// hasDeepFence reports whether goldmark takes a fence for text or indented code,
// which is where we mean to differ.
func hasDeepFence(markdown []byte) (found bool) {
	document := goldmark.DefaultParser().Parse(text.NewReader(markdown))
	_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if node.Type() == ast.TypeBlock && node.Kind() != ast.KindFencedCodeBlock && node.Kind() != ast.KindHTMLBlock {
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				start := bytes.TrimSpace(line.Value(markdown))
				found = found || bytes.HasPrefix(start, []byte("```")) || bytes.HasPrefix(start, []byte("~~~"))
			}
		}
		return ast.WalkContinue, nil
	})
	return found
}

func TestFencesAreThoseOfGoldmark(t *testing.T) {
	margins := []string{"", "", "", " ", "  ", "   ", "    ", "> ", ">", "- ", "* ", "1. ", "2) ", "10.  "}
	leaves := []string{"x", "x", "x", "", "", "```", "```", "````", "```go", "~~~", "# x", "***", "===", "<!-- x", "x -->", "x ``` y"}
	random := rand.New(rand.NewPCG(1, 2))
	compared := 0
	for range 20_000 {
		var markdown []byte
		for range 2 + random.IntN(7) {
			var margin strings.Builder
			for range random.IntN(3) {
				margin.WriteString(margins[random.IntN(len(margins))])
			}
			line := margin.String()
			// goldmark departs from CommonMark after an empty list item.
			if leaf := leaves[random.IntN(len(leaves))]; leaf != "" || strings.Trim(line, " >") == "" {
				markdown = append(markdown, line+leaf+"\n"...)
			}
		}
		if hasDeepFence(markdown) {
			continue
		}
		compared++
		var got []int
		for line := range textfile.MarkdownLines(markdown) {
			if line.Fenced && bytes.Contains(line.Text, []byte("x")) {
				got = append(got, line.Number)
			}
		}
		if want := fencedByGoldmark(markdown); !slices.Equal(got, want) {
			t.Fatalf("lines %v are fenced, want %v, in:\n%s", got, want, markdown)
		}
	}
	if compared < 15_000 {
		t.Errorf("only %d documents were compared", compared)
	}
}

func FuzzMarkdownLinesCoverTheText(f *testing.F) {
	f.Add([]byte("- > 1.\t```\r\n\t\tx\r<!--\n\r"))
	f.Fuzz(func(t *testing.T, markdown []byte) {
		next := 0
		for line := range textfile.MarkdownLines(markdown) {
			end := string(markdown[line.Start+len(line.Text) : line.Next])
			if line.Start != next || bytes.ContainsAny(line.Text, "\r\n") || !slices.Contains([]string{"", "\n", "\r", "\r\n"}, end) {
				t.Fatalf("%+v", line)
			}
			next = line.Next
		}
		if next != len(markdown) {
			t.Errorf("stopped at %d", next)
		}
	})
}

func TestHeadings(t *testing.T) {
	const markdown = "\ufeff# One\n~~~\n# code\n~~~\n<!--\n# hidden\n-->\n" +
		"#tag\n> # quoted\n- # item\n\n  ## Two <!-- omit in toc --> \n\ntext\n\n    # indented\n###\tThree"
	var got []string
	for line := range textfile.MarkdownLines([]byte(markdown)) {
		if line.Heading > 0 {
			got = append(got, strings.Repeat("#", line.Heading)+line.Title())
		}
	}
	if want := []string{"#One", "##Two", "###Three"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBoxes(t *testing.T) {
	for markdown, want := range map[string]sdk.Progress{
		"- [x] a\n  1. [X] b\n            * [ ] deep\n> + [ ]":                     {Done: 2, Total: 4},
		"- [x] a\n- [ x ] b\n- [] c\n- [ ]1.4 d":                                   {Done: 2, Total: 4},
		"[ ] a\n### [x] b\n• [ ] c\n- \\[ \\] d\n- \\[x] e\n☐ f\n- [~] g":          {Done: 2, Total: 7},
		"-[ ] a\n\u00a0- [ ](b)\n- - [x] c":                                        {Done: 1, Total: 3},
		"```\n- [ ] code\n```\n<!--\n- [ ] hidden\n-->":                            {},
		"- [x](link)\n- [](link)\n[x]: address\n[]string\n- [1] a note\n**[x]** b": {},
	} {
		if got := textfile.Boxes([]byte(markdown)); got != want {
			t.Errorf("%q gave %+v, want %+v", markdown, got, want)
		}
	}
}
