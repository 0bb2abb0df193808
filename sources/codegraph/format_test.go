package codegraph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func TestWrittenSample(t *testing.T) {
	text := sample(t, "written/"+MapFile)
	reply := read(t, text)
	fixture.Equal(
		t,
		outlines(reply),
		`src/main.ts in src: Starts the shop. ["TODO: retry, then fail" "BUG: 100% CPU"] `+
			`["start (options: [string], rest = [], n)" "App extends Base" "VERSION"]`,
		`src/a,b.ts in src:  [] ["Base" "Error"]`,
		`tool in .:  [] ["Base"]`,
	)
	fixture.Equal(t, fixture.Edges(reply),
		"src/main.ts imports external:tool", "src/main.ts imports node:fs", "src/main.ts imports src/a,b.ts",
		"src/main.ts:App inherits src/a,b.ts:Base", "src/a,b.ts:Error inherits Error")
	slices.Reverse(reply.Nodes)
	slices.Reverse(reply.Edges)
	if diff := cmp.Diff(text, string(FormatMap(reply))); diff != "" {
		t.Error(diff)
	}
}

func TestMapOfNoFiles(t *testing.T) {
	fixture.Equal(t, fixture.IDs(read(t, string(FormatMap(&sdk.LoadReply{})))))
}

// requireRoundTrip puts the texts, none of them empty, in every place of a map.
func requireRoundTrip(t *testing.T, path, name, context, prose, outside string) {
	t.Helper()
	file := sdk.Node{
		ID:    path,
		Kind:  sdk.KindFile,
		File:  path,
		Title: prose,
		Tags:  []string{prose, context, name},
		Symbols: []sdk.Symbol{
			{Name: name},
			{Name: outside, Context: prose},
			{Name: name, Context: context},
			{Name: context, Context: name},
		},
	}
	other := sdk.Node{ID: path + "~", Kind: sdk.KindFile, File: path + "~", Symbols: []sdk.Symbol{{Name: context}}}
	code := &sdk.LoadReply{Nodes: []sdk.Node{file, other}}
	child := file.ID + ":" + name
	parent := other.ID + ":" + context
	external := outside
	if external == file.ID || external == other.ID {
		external = externalPrefix + external
	}
	if external == child || external == parent {
		return
	}
	code.Nodes = append(code.Nodes,
		sdk.Node{ID: child, Kind: sdk.KindSymbol, Title: name, File: file.ID},
		sdk.Node{ID: parent, Kind: sdk.KindSymbol, Title: context, File: other.ID},
		sdk.Node{ID: external, Kind: sdk.KindExternal})
	code.Edges = []sdk.Edge{
		{From: file.ID, To: other.ID, Kind: sdk.Imports}, {From: file.ID, To: external, Kind: sdk.Imports},
		{From: other.ID, To: file.ID, Kind: sdk.Imports},
		{From: child, To: parent, Kind: sdk.Inherits}, {From: parent, To: external, Kind: sdk.Inherits},
	}
	text := string(FormatMap(code))
	back := read(t, text)
	sorted := func(list []string) []string { return slices.Sorted(slices.Values(list)) }
	fixture.Equal(t, fixture.Problems(back))
	fixture.Equal(t, sorted(fixture.IDs(back)), sorted(fixture.IDs(code))...)
	fixture.Equal(t, sorted(fixture.Edges(back)), sorted(fixture.Edges(code))...)
	got := fixture.Node(t, back, path)
	got.Area = ""
	got.File = path
	if diff := cmp.Diff(file, got); diff != "" || t.Failed() {
		t.Fatalf("%q %q %q %q %q\n%s\n%s", path, name, context, prose, outside, diff, text)
	}
}

func TestRoundTripOfSyntaxLookalikes(t *testing.T) {
	pieces := []string{
		"a",
		"b",
		"s",
		"c",
		" ",
		",",
		", ",
		"[",
		"]",
		" [",
		"], ",
		":",
		": [",
		"%",
		"%2C",
		"2",
		"C",
		"*",
		"|",
		" | d:",
		" | desc:",
		"|syms:[",
		"-",
		">",
		" -> ",
		"\n",
		"\r",
		"\t",
		"\u00a0",
		"\xff",
		"é",
		"↑",
		"↓",
		" (1↑ 2↓)",
		"(",
		")",
		"[CORE] ",
		"## EDGES",
		"#",
		"\\",
		"./",
		"inherits",
		"imports",
		externalPrefix,
		inFile,
		isExternal,
		"... +2 more",
		"@A ",
		"<<<<<<<",
	}
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		var built strings.Builder
		for range 1 + random.IntN(4) {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		return built.String()
	}
	for range 5000 {
		requireRoundTrip(t, text(), text(), text(), text(), text())
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("src/[id].tsx", "operator []", "(a = [], b [c])", "see s: [x] | d: y", "src/[id].tsx")
	f.Fuzz(func(t *testing.T, path, name, context, prose, outside string) {
		if !slices.Contains([]string{path, name, context, prose, outside}, "") && len(path)+len(name)+len(context) < longestPath/4 {
			requireRoundTrip(t, path, name, context, prose, outside)
		}
	})
}

// BenchmarkMap writes and reads maps of files that each import three others.
func BenchmarkMap(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		code := &sdk.LoadReply{}
		random := rand.New(rand.NewPCG(1, 2))
		path := func(index int) string { return fmt.Sprintf("src/part%d/file%d.ts", index/100, index) }
		for index := range count {
			symbols := []sdk.Symbol{{Name: "load", Context: "(path, options = [])"}, {Name: "VERSION"}}
			code.Nodes = append(code.Nodes, sdk.Node{ID: path(index), Kind: sdk.KindFile, Title: "Loads a part.", Symbols: symbols})
			for range 3 {
				code.Edges = append(code.Edges, sdk.Edge{From: path(index), To: path(random.IntN(count)), Kind: sdk.Imports})
			}
		}
		text := string(FormatMap(code))
		b.Run(fmt.Sprint("write/", count), func(b *testing.B) {
			for b.Loop() {
				FormatMap(code)
			}
		})
		b.Run(fmt.Sprint("read/", count), func(b *testing.B) {
			for b.Loop() {
				read(b, text)
			}
		})
	}
}
