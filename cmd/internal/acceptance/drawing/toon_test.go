package drawing_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/renderers/toon"
	"github.com/spectool/spectool/sdk"
)

func TestTOONFixtures(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Corpus(t, "toon/encode"), "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	encoder := filepath.Join(testenv.Build(t, "./renderers/internal/toonout/testdata/encodefixtures"), "encodefixtures")
	count := 0
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		printed, _ := run(t, exec.CommandContext(t.Context(), encoder), string(content))
		encodings := parse[[]string](t, printed)
		for i, fixture := range parse[struct {
			Tests []struct{ Name, Expected string }
		}](t, string(content)).Tests {
			if count++; strings.TrimSuffix(encodings[i], "\n") != fixture.Expected {
				t.Errorf("%s: got %q, want %q", fixture.Name, encodings[i], fixture.Expected)
			}
		}
	}
	if count != 173 {
		t.Errorf("found %d fixtures", count)
	}
}

func randomValue(t *rapid.T, depth int) sdk.Value {
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom(awkward), rapid.StringMatching(`[-+0-9.eE ,|\x{feff}\x{a0}]{0,4}`))
	switch kind := rapid.IntRange(0, 4+min(depth, 1)*5).Draw(t, "kind"); kind {
	case 0:
		return sdk.Null{}
	case 1:
		return sdk.Float(rapid.Float64Range(-1e15, 1e15).Draw(t, "number"))
	case 2:
		return sdk.Bool(rapid.Bool().Draw(t, "bool"))
	case 3, 4:
		return sdk.String(text.Draw(t, "text"))
	case 5:
		return sdk.Strings(rapid.SliceOfN(text, 0, 3).Draw(t, "texts"))
	case 6:
		table := sdk.Table{Columns: rapid.SliceOfNDistinct(text, 0, 3, rapid.ID).Draw(t, "columns")}
		cell := rapid.Custom(func(t *rapid.T) sdk.Value { return randomValue(t, 0) })
		table.Rows = rapid.SliceOfN(rapid.SliceOfN(cell, len(table.Columns), len(table.Columns)), 0, 3).Draw(t, "rows")
		return table
	case 7:
		return sdk.List(rapid.SliceOfN(rapid.Custom(func(t *rapid.T) sdk.Value { return randomValue(t, depth-1) }), 0, 3).Draw(t, "items"))
	default:
		var object sdk.Object
		for _, name := range rapid.SliceOfNDistinct(rapid.OneOf(rapid.SampledFrom([]string{"a", "b"}), text), 0, 3, rapid.ID).Draw(t, "names") {
			object = append(object, sdk.Field{Name: name, Value: randomValue(t, depth-1)})
		}
		return object
	}
}

func TestTOONDecodesToTheJSONDocument(t *testing.T) {
	values := rapid.Custom(func(t *rapid.T) sdk.Value { return randomValue(t, 4) })
	var encodings []string
	var want []any
	for seed := range 1500 {
		result := sdk.Result{Document: sdk.Object{{Name: "a", Value: values.Example(2 * seed)}, {Name: "b", Value: values.Example(2*seed + 1)}}}
		encodings = append(encodings, render(t, toon.New(), result, map[string]string{"delimiter": []string{"comma", "tab", "pipe"}[seed%3]}))
		want = append(want, parse[any](t, render(t, json.New(), result, nil)))
	}
	for i, decoded := range ask[any](t, encodings, "drawing-toon.mjs") {
		if diff := cmp.Diff(want[i], decoded); diff != "" {
			t.Fatalf("%s\n(-want +got):\n%s", encodings[i], diff)
		}
	}
}
