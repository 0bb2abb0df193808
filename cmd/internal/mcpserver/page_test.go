package mcpserver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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
			shown := fmt.Sprint(page(document, start, end, ""))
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
	if diff := cmp.Diff(document, page(document, 0, total, "")); diff != "" {
		t.Errorf("the whole is changed: %s", diff)
	}
}

func TestARowTooLargeComesAloneAndWhole(t *testing.T) {
	huge := strings.Repeat("x", 2*mostBytes)
	whole := &sdk.Result{Document: sdk.Object{{Name: "rows", Value: tableOf("small", huge, "after")}}}
	for offset, want := range []string{"small", huge, "after"} {
		shown, err := (&reply{renderer: toon.New(), window: window{offset: offset}}).showPage(t.Context(), whole)
		if err != nil || totalRows(shown.document) != 1 || !strings.Contains(string(shown.text), want) {
			t.Errorf("offset %d: %v, %.200s", offset, err, shown.text)
		}
	}
}

func TestOutlinesBecomeSchemas(t *testing.T) {
	parsed, rest := parseOutline("a b:integer c[] d[e f[g:boolean]] h{i} j{}")
	const want = `{"type":"object","properties":{"a":{"type":"string"},"b":{"type":"integer"},"c":{"type":"array","items":{"type":"string"}},` +
		`"d":{"type":"array","items":{"type":"object","properties":{"e":{"type":"string"},` +
		`"f":{"type":"array","items":{"type":"object","properties":{"g":{"type":"boolean"}}}}}}},` +
		`"h":{"type":"object","properties":{"i":{"type":"string"}}},"j":{"type":"object"}}}`
	if got := parsed.encoded(); rest != "" || !slices.Equal(got, json.RawMessage(want)) {
		t.Errorf("got %s, leaving %q", got, rest)
	}
}
