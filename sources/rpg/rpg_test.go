package rpg

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func sample(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile("testdata/sample/" + graphFile)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func packed(tb testing.TB, text string) string {
	tb.Helper()
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		tb.Fatal(err)
	}
	return string(encoder.EncodeAll([]byte(text), nil))
}

func TestConformance(t *testing.T) {
	sdktest.Source(t, New(), sdktest.Sample{Dir: "testdata/sample"})
}

func TestSample(t *testing.T) {
	reply := fixture.Load(t, New(), "testdata/sample", sdk.ContentCode)
	const (
		total = "src/cart.rs:Cart::total"
		rate  = "src/tax.rs:rate"
		test  = "tests/cart.rs:adds_tax"
	)
	want := sdk.Node{
		ID: total, Kind: sdk.KindSymbol, Title: "total", File: "src/cart.rs", Line: 12, Area: "Orders/price/sum lines",
		Nicknames: []string{"total", "Cart::total"}, Attributes: []sdk.Attribute{{Name: "entity_kind", Value: "method"}},
	}
	fixture.Equal(t, fixture.IDs(reply), total, rate, test)
	if diff := cmp.Diff(want, reply.Nodes[0]); diff != "" {
		t.Error(diff)
	}
	if reply.Nodes[1].Ignored || !reply.Nodes[2].Ignored {
		t.Error("only the test is in " + ignoreFile)
	}
	if diff := cmp.Diff([]sdk.Edge{
		{From: total, To: rate, Kind: "invokes", File: "src/cart.rs", Line: 12},
		{From: rate, To: total, Kind: "data_flow", Marks: sdk.MarkOnRequest, File: "src/tax.rs", Line: 3},
		{From: test, To: total, Kind: sdk.Imports, File: "tests/cart.rs", Line: 7},
	}, reply.Edges); diff != "" {
		t.Error(diff)
	}
	fixture.Equal(t, fixture.Problems(reply))
}

func TestStoredForms(t *testing.T) {
	text := sample(t)
	want, err := fixture.Input(t, New(), text)
	if err != nil {
		t.Fatal(err)
	}
	forms := fixture.Resaved(text)
	forms["zstd"] = packed(t, text)
	forms["two zstd frames"] = packed(t, text[:99]) + packed(t, text[99:])
	forms["2.1 on Windows"] = strings.NewReplacer("2.2.0", "2.1.0", "src/", `src\\`).Replace(text)
	forms["numbers with a point"] = strings.Replace(text, `"line_start": 12`, `"line_start": 12.0`, 1)
	forms["a later minor version"] = strings.Replace(text, "2.2.0", "2.10.1", 1)
	for name, form := range forms {
		got, err := fixture.Input(t, New(), form)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	whole := packed(t, sample(t))
	for text, cause := range map[string]string{
		`{"entities": [1], "version": "3.0.0"}`:                `version "3.0.0", and only 2.x`,
		`{"version": "20.1", "entities": {"a": 1}}`:            `version "20.1"`,
		`{"entities": {}, "edges": []}`:                        "not an rpg-encoder graph",
		`{"version": "2.2.0", "entities": {}}`:                 "not an rpg-encoder graph",
		"{\"version\": \"2.2.0\",\n<<<<<<< HEAD\n":             "line 2: unresolved merge conflict",
		"{\"version\": \"2.2.0\",\n\"edges\": [{\"source\"":    "line 2: invalid JSON",
		`{"hierarchy": ` + strings.Repeat(`{"children":`, 201): "SPECTOOL_MAX_NESTING",
		whole[:len(whole)/2]:                                   "damaged zstd data",
		zstdMagic + "\x00\xf0\x01\x00\x00":                     "zstd window",
	} {
		if _, err := fixture.Input(
			t,
			New(),
			text,
		); err == nil || !strings.HasPrefix(err.Error(), "input: ") ||
			!strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: %v", text, err)
		}
	}
}

func TestLooseEnds(t *testing.T) {
	reply := sdktest.Load(t, New(), map[string]string{graphFile: `{"edges": [
		{"source": "a", "target": "gone", "kind": "invokes"},
		{"source": "gone", "target": "a", "kind": "invokes"}],
		"entities": {"a": {"file": "/etc/a.rs"}, "a": {}}, "version": "2.2.0"}`})
	fixture.Equal(t, fixture.Edges(reply), "a invokes gone")
	fixture.Equal(t, fixture.Problems(reply), "invalid-field .rpg/graph.json:0", "invalid-field .rpg/graph.json:3")
}

func TestNodeLimit(t *testing.T) {
	request := &sdk.LoadRequest{Input: &sdk.Input{Name: "in", Data: []byte(sample(t))}, Limits: sdk.Limits{sdk.LimitNodes: 2}}
	if _, err := New().Load(t.Context(), request); err == nil || !strings.Contains(err.Error(), string(sdk.LimitNodes)) {
		t.Error(err)
	}
}

func TestSmallFileThatUnpacksToGigabytes(t *testing.T) {
	// A frame with an 8 MiB window, then blocks that each repeat a space 128 Ki times.
	const (
		header       = zstdMagic + "\x00\x68"
		block        = "\x02\x00\x10 "
		blocksIn8GiB = 1 << 16
	)
	bomb := append([]byte(header), bytes.Repeat([]byte(block), blocksIn8GiB)...)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := fixture.Input(t, New(), string(bomb))
	runtime.ReadMemStats(&after)
	if exceeded, ok := errors.AsType[*sdk.LimitError](err); !ok || exceeded.Limit != sdk.LimitDataBytes {
		t.Fatal(err)
	}
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 32 {
		t.Errorf("allocated %d MiB", allocated)
	}
}

func FuzzGraph(f *testing.F) {
	const small = `{"version":"2.0.0","entities":{"a\\b:c":{"name":"c","file":"a\\b"}},` +
		`"edges":[{"source":"a\\b:c","target":"d","kind":"invokes"}]}`
	f.Add([]byte(small))
	f.Add([]byte(packed(f, small)))
	root := fixture.Project(f, map[string]string{ignoreFile: "a/\n"})
	f.Fuzz(func(t *testing.T, data []byte) {
		request := &sdk.LoadRequest{Root: root, Input: &sdk.Input{Name: "in", Data: data}, Limits: sdk.Limits{sdk.LimitDataBytes: 1 << 20}}
		if reply, err := New().Load(t.Context(), request); err == nil {
			fixture.Sound(t, reply)
		}
	})
}
