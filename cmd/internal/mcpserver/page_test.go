package mcpserver

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/renderers/toon"
	"github.com/spectool/spectool/sdk"
)

func tableOf(cells ...string) sdk.Table {
	table := sdk.Table{Columns: []string{"id"}}
	for _, cell := range cells {
		table.Rows = append(table.Rows, []sdk.Value{sdk.String(cell)})
	}
	return table
}

func TestEveryWindowHoldsJustItsRows(t *testing.T) {
	phase := func(name string, members ...string) sdk.Object {
		return sdk.Object{{Name: "phase", Value: sdk.String(name)}, {Name: "specs", Value: tableOf(members...)}}
	}
	document := sdk.Object{
		{Name: "filters", Value: sdk.Object{{Name: "area", Value: sdk.Strings{"always"}}}},
		{Name: "specs", Value: tableOf("row0", "row1")}, {Name: "none", Value: tableOf()},
		{Name: "phases", Value: sdk.List{phase("first", "row2", "row3", "row4"), phase("row5"), sdk.String("row6"), phase("last", "row7")}},
		{Name: "next_step", Value: sdk.String("Its own step.")}, {Name: "path", Value: sdk.Strings{"row8", "row9"}},
	}
	const total = 10
	if got := totalRows(document); got != total {
		t.Fatalf("%d rows", got)
	}
	for start := range total + 1 {
		for end := start; end <= total; end++ {
			shown := fmt.Sprint(paginate(document, nil).page(start, end, ""))
			for row := range total {
				if strings.Contains(shown, fmt.Sprint("row", row)) != (start <= row && row < end) {
					t.Errorf("rows %d to %d are wrong about row %d: %s", start, end, row, shown)
				}
			}
			hasFirstPhase := max(start, 2) < min(end, 5)
			if strings.Contains(shown, "first") != hasFirstPhase || strings.Contains(shown, "truncated") != (end < total) ||
				!strings.Contains(shown, "always") || !strings.Contains(shown, "Its own step.") || strings.Count(shown, "next_step") != 1 {
				t.Errorf("rows %d to %d: %s", start, end, shown)
			}
		}
	}
	if diff := cmp.Diff(document, paginate(document, nil).page(0, total, "")); diff != "" {
		t.Errorf("the whole is changed: %s", diff)
	}
}

func TestARowTooLargeComesAloneAndWhole(t *testing.T) {
	huge := strings.Repeat("x", 2*maxBytes)
	whole := &sdk.Result{Document: sdk.Object{{Name: "rows", Value: tableOf("small", huge, "after")}}}
	opened, err := (&engine.Engine{Renderers: []sdk.Renderer{toon.New()}}).Empty()
	if err != nil {
		t.Fatal(err)
	}
	for offset, want := range []string{"small", huge, "after"} {
		asked := shared{format: toonRenderer, window: window{offset: offset}}
		shown, err := (&reply{tool: tool{&query.Question{}}, opened: opened, shared: asked}).showPage(t.Context(), whole)
		if err != nil || totalRows(shown.result.Document) != 1 || !strings.Contains(string(shown.text), want) {
			t.Errorf("offset %d: %v, %.200s", offset, err, shown.text)
		}
	}
}

func TestConclusionsAreOnTheFirstPageOnly(t *testing.T) {
	document := sdk.Object{{Name: "specs", Value: tableOf("row0", "row1", "row2")}, {Name: "path", Value: sdk.Strings{"first", "last"}}}
	pages := paginate(document, []string{"path"})
	first := fmt.Sprint(pages.page(0, 1, ""))
	second := fmt.Sprint(pages.page(1, 3, ""))
	if pages.total != 3 || !strings.Contains(first, "[first last]") || strings.Contains(first, "row1") || strings.Contains(second, "first") {
		t.Errorf("%d rows:\n%s\n%s", pages.total, first, second)
	}
	if diff := cmp.Diff(document, pages.page(0, 3, "")); diff != "" {
		t.Errorf("the whole is changed: %s", diff)
	}
}

func TestARankedAnswerIsBriefUnlessMoreIsAskedFor(t *testing.T) {
	var long []string
	for i := range 500 {
		long = append(long, fmt.Sprint("a row that takes some room, number ", i))
	}
	opened, err := (&engine.Engine{Renderers: []sdk.Renderer{toon.New()}}).Empty()
	if err != nil {
		t.Fatal(err)
	}
	show := func(document sdk.Object, asked shared) (sdk.Object, int) {
		asked.format = toonRenderer
		ranking := &reply{tool: tool{&query.Question{Tool: query.Tool{Ranked: true}}}, opened: opened, shared: asked}
		shown, err := ranking.showRanked(t.Context(), &sdk.Result{Document: document})
		if err != nil {
			t.Fatal(err)
		}
		return shown.result.Document, len(shown.text)
	}
	document := sdk.Object{{Name: "files", Value: tableOf(long...)}, {Name: "tests", Value: sdk.Strings(long[:300])}}
	first, size := show(document, shared{})
	tests, _ := query.Field[sdk.Strings](first, "tests")
	totals, _ := query.Field[sdk.Object](first, "totals")
	if size > briefBytes || size < briefBytes-200 || len(tests) < 50 || fmt.Sprint(totals) != "[{files 500} {tests 300}]" {
		t.Errorf("%d bytes, with %d tests and the totals %v", size, len(tests), totals)
	}
	second, _ := show(document, shared{window: window{offset: len(tests)}})
	if rest, _ := query.Field[sdk.Strings](second, "tests"); !slices.Equal(slices.Concat(tests, rest), long[:300]) {
		t.Errorf("the second page has %d tests after %d", len(rest), len(tests))
	}
	if all, _ := show(document, shared{hasLimit: true}); !cmp.Equal(all, document) {
		t.Errorf("limit 0 gave %d of the rows", totalRows(all))
	}
	nested := sdk.Object{{Name: "branches", Value: sdk.List{sdk.Object{{Name: "files", Value: sdk.Strings(long)}}}}}
	if cut, size := show(nested, shared{}); size > briefBytes || !strings.Contains(fmt.Sprint(cut), "are cut to 3") {
		t.Errorf("%d bytes: %.300v", size, cut)
	}
}
