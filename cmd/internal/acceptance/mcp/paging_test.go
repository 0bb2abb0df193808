//go:build unix

package mcp_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const maxBytes = 50_000

// largeProject has three chains of specs, and a missing reference from each spec
// of the first.
func largeProject(specs int) files {
	project := files{}
	for number := 1; number <= specs; number++ {
		var needs []string
		if number > 3 {
			needs = append(needs, fmt.Sprint(number-3))
		}
		if number%3 == 0 {
			needs = append(needs, fmt.Sprintf("gone-%d", number))
		}
		name := fmt.Sprintf("specs/%03d-a-spec-with-a-long-name/README.md", number)
		project[name] = spec(fmt.Sprintf("The title of spec %d, with some more words to fill a row", number), "planned",
			"depends_on: ["+strings.Join(needs, ", ")+"]")
	}
	return project
}

// rowsOf lists each list's rows, and those of each phase under its number.
func rowsOf(tb testing.TB, text string, rows map[string][]string) {
	tb.Helper()
	for name, value := range decoded[map[string]json.RawMessage](tb, text) {
		if value[0] != '[' {
			continue
		}
		for _, row := range decoded[[]any](tb, string(value)) {
			if name != "phases" {
				rows[name] = append(rows[name], fmt.Sprint(row))
				continue
			}
			phase := row.(map[string]any)
			for _, member := range phase["specs"].([]any) {
				rows[name] = append(rows[name], fmt.Sprint(phase["phase"], member))
			}
		}
	}
}

func count(lists map[string][]string) (rows int) {
	for _, list := range lists {
		rows += len(list)
	}
	return rows
}

type cutNotice struct {
	Truncated *struct {
		Omitted    int
		NextOffset int `json:"next_offset"`
	}
	NextStep string `json:"next_step"`
}

func TestFollowingNextOffsetGivesEveryRowOnce(t *testing.T) {
	m := newMachine(t)
	project := m.write("large", largeProject(900))
	server := m.serve(project)
	for _, one := range []exchange{
		{tool: "plan", arguments: args{}, command: "plan"},
		{tool: "plan", arguments: args{"target": "20", "limit": 3}, command: "plan 20"},
		{tool: "check", arguments: args{}, command: "check"},
		{tool: "dependency-graph", arguments: args{"format": "edge-list"}, command: "graph --shape edge-list"},
		{tool: "deps", arguments: args{"specPath": "450", "mode": "impact", "depth": 0}, command: "deps 450 --impact -D 0"},
		{tool: "render", arguments: args{"format": "json", "limit": 5000}, command: "render"},
	} {
		want := map[string][]string{}
		got := map[string][]string{}
		whole, _ := m.cli(project, strings.Fields(one.command+" --json")...)
		rowsOf(t, whole, want)
		pages := 0
		total := count(want)
		for arguments := maps.Clone(one.arguments); ; {
			text := server.expect(one.tool, arguments)
			rowsOf(t, text, got)
			notice := decoded[cutNotice](t, text)
			if pages++; len(text) > maxBytes {
				t.Errorf("%s: a page of %d bytes", one.command, len(text))
			}
			if notice.Truncated == nil {
				break
			}
			arguments["offset"] = notice.Truncated.NextOffset
			if notice.Truncated.Omitted != total-count(got) ||
				!strings.Contains(notice.NextStep, fmt.Sprint("offset ", arguments["offset"])) {
				t.Fatalf("%s, of %d rows: %+v, %s", one.command, total, *notice.Truncated, notice.NextStep)
			}
			if isBrief := one.tool == "check" && pages == 1; !isBrief && one.arguments["limit"] != 3 && len(text) < maxBytes-1000 {
				t.Errorf("%s: cut at only %d bytes", one.command, len(text))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || pages < 2 {
			t.Errorf("%s in %d pages: %.2000s", one.command, pages, diff)
		}
	}
	server.refused("next", args{"offset": 5000}, "INVALID_INPUT", "past the end")
}

func TestOtherLargeOutputIsRefused(t *testing.T) {
	m := newMachine(t)
	server := m.serve(m.write("large", largeProject(900)))
	for _, format := range []string{"dot", "mermaid", "tree"} {
		server.refused("render", args{"format": format, "all": true}, "ANSWER_TOO_LARGE", "focus and depth")
	}
	server.refused("plan", args{"output": "text"}, "ANSWER_TOO_LARGE", "Set output to toon or json")
	server.expect("check", args{"output": "text", "limit": 1}, "Not shown: 299 missing-reference")
	server.refused("plan", args{"output": "text", "limit": 1}, "INVALID_INPUT", "page json and toon")
	server.expect("render", args{"format": "dot", "focus": "20"}, "digraph")
}

func TestWarningsFollowADrawing(t *testing.T) {
	m := newMachine(t)
	dense := files{"specs/99-last/README.md": spec("Last", "planned", "depends_on: [gone]")}
	var earlier []string
	for number := 1; number <= 35; number++ {
		dense[fmt.Sprintf("specs/%d-s/README.md", number)] = spec("S", "planned", "depends_on: ["+strings.Join(earlier, ",")+"]")
		earlier = append(earlier, fmt.Sprint(number))
	}
	result := m.serve(m.write("dense", dense)).call("render", args{"format": "mermaid", "all": true})
	if result.IsError || len(result.Content) != 2 {
		t.Fatalf("%.500v", result)
	}
	if warnings := result.Content[1].Text; !strings.Contains(warnings, "500") || !strings.Contains(warnings, "gone") ||
		strings.Contains(warnings, "--reduce") {
		t.Errorf("want Mermaid's limit and the missing spec, in the terms of tools:\n%s", warnings)
	}
}

func TestTheMapIsPagedAtWholeLines(t *testing.T) {
	m := newMachine(t)
	code := files{}
	for number := range 700 {
		code[fmt.Sprintf("src/module%d.js", number)] = fmt.Sprintf("// Module %d\nimport './module%d.js'\nexport function "+
			"handle%d(request) {}\n", number, number/2, number)
	}
	project := m.write("code", code)
	server := m.serve(project)
	server.expect("generate_graph", nil)
	stored, err := os.ReadFile(project + "/llm-code-graph.md")
	must(t, err)
	for _, arguments := range []args{{}, {"limit": 500}} {
		var pages []string
		for {
			result := server.call("get_project_graph", arguments)
			if pages = append(pages, result.text()); len(result.Content) < 2 {
				break
			}
			if len(result.text()) > maxBytes || !strings.HasSuffix(result.text(), "\n") {
				t.Errorf("a page of %d bytes, or one that ends within a line", len(result.text()))
			}
			arguments["offset"] = decoded[cutNotice](t, result.Content[1].Text).Truncated.NextOffset
		}
		if len(pages) < 2 || strings.Join(pages, "") != string(stored) {
			t.Errorf("%d pages, which must make up the map", len(pages))
		}
	}
}
