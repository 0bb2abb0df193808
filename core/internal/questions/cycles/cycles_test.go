package cycles

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// searchFiles searches files written as "a>b". After a colon, t is type-only, l lazy
// and h harmless. A file whose name has a capital G is generated, and with a capital T a test.
func searchFiles(t *testing.T, words string, collapse int) *Result {
	t.Helper()
	reply := &sdk.LoadReply{}
	marks := map[string]sdk.Marks{"t": sdk.MarkTypeOnly, "l": sdk.MarkLazy, "h": sdk.MarkHarmless}
	for line, word := range strings.Fields(words) {
		word, mark, _ := strings.Cut(word, ":")
		from, to, _ := strings.Cut(word, ">")
		for _, id := range []string{from, to} {
			if !slices.ContainsFunc(reply.Nodes, func(node sdk.Node) bool { return node.ID == id }) {
				reply.Nodes = append(reply.Nodes, sdk.Node{
					ID: id, Kind: sdk.KindFile, File: id, Generated: strings.Contains(id, "G"), Test: strings.Contains(id, "T"),
				})
			}
		}
		reply.Edges = append(reply.Edges, sdk.Edge{From: from, To: to, Kind: sdk.Imports, Marks: marks[mark], File: from, Line: line + 1})
	}
	found := newResult(&request{collapse: collapse}, nil, core.Link([]core.Part{{Reply: reply}}))
	found.search(t.Context())
	return found
}

func TestWhatCannotHurtAtRunTime(t *testing.T) {
	for _, test := range []struct {
		words    string
		collapse int
		want     string
	}{
		{"a>b b>a", 0, ""}, {"a>b b>a:t", 0, "type-only"}, {"a>b:l b>a:t", 0, "type-only or lazy"},
		{"a>b:h b>a:h", 0, "allowed by the language"}, {"a>b b>a b>c c>a:t", 0, ""},
		{"a/1>b/1 b/2>a/2:t b/3>a/2:l", 1, "type-only or lazy"}, {"a/1>b/1 b/2>a/2:t b/3>a/2", 1, ""},
		{"a/1>b/1 b/T>a/1", 1, "only in tests"}, {"a/1>b/1 b/T>a/1 b/2>a/1", 1, ""}, {"T1>T2 T2>T1", 0, ""},
	} {
		if found := searchFiles(t, test.words, test.collapse); found.HarmlessGroup(found.Groups[0]) != test.want {
			t.Errorf("%s: %q, want %q", test.words, found.HarmlessGroup(found.Groups[0]), test.want)
		}
	}
}

func TestRuntimeOnlyLeavesTestsOutOfFolders(t *testing.T) {
	whole := searchFiles(t, "a/1>b/1 b/T>a/1", 1).whole
	found := newResult(&request{collapse: 1, runtimeOnly: true}, nil, whole)
	if found.search(t.Context()); len(found.Groups) > 0 {
		t.Errorf("groups: %v", found.Groups)
	}
}

func TestCutsSayWhatToEdit(t *testing.T) {
	for _, test := range []struct {
		words    string
		collapse int
		want     string
	}{
		{"G>b:t b>G", 0, "remove the import of G at b:2"},
		{"a/1>b/1 a/2>b/1 a/3>b/1 b/1>a/5 b/1>a/4", 1, "remove the 2 imports at b/1:4, b/1:5"},
		{"G1>G2 G2>G1", 0, "change what generates G"},
		{"a/1>b/1 a/2>b/1 a/3>b/1 b/1>a/4 b/2>a/4", 1, "remove the 2 imports at b/1:4, b/2:5"},
		{"a/1>b/1 a/2>b/1 a/3>b/1 b/G>a/4 b/2>a/4", 1, "remove the import of a/4 at b/2:5; change what generates b/G, so that it needs no a"},
	} {
		found := searchFiles(t, test.words, test.collapse)
		if len(found.Cuts) != 1 || !strings.HasPrefix(found.Cut(found.Cuts[0]).Fix, test.want) {
			t.Errorf("%s: %d cuts, the first %+v", test.words, len(found.Cuts), found.Cut(found.Cuts[0]))
		}
	}
}

func TestAGeneratedFileIsCutOnlyFromACycleOfThem(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		name := func() string {
			number := random.IntN(9)
			return []string{"G", "G", "h"}[number%3] + strconv.Itoa(number)
		}
		var words []string
		for range 16 {
			words = append(words, name()+">"+name())
		}
		found := searchFiles(t, strings.Join(words, " "), 0)
		generated := found.Graph.Groups(found.isGenerated)
		for _, cut := range found.Cuts {
			if found.isGenerated(cut) && !generated.Contain(cut) {
				t.Fatalf("%s: cut %+v", words, found.Cut(cut))
			}
		}
		if left := found.Graph.Groups(func(arc core.Arc) bool { return !slices.Contains(found.Cuts, arc) }); len(left.Members) > 0 {
			t.Fatalf("%s: a cycle is left", words)
		}
	}
}
