package tree

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func TestForest(t *testing.T) {
	picture := rendertest.Picture("end x>y y>x y>end a>b a>c b>c c>d a~x d^p alone")
	picture.Edges[1].Cut = true
	picture.Edges[3].Kind = sdk.Imports
	picture.Edges[3].Marks = sdk.MarkLazy
	picture.Edges[3].Count = 2
	picture.Nodes[0] = sdk.PictureNode{ID: "end", Title: "Fin — 终", Status: "planned", Readiness: sdk.Ready}
	request := rendertest.Drawing(picture)
	rendertest.Expect(t, New(), request, `
x
└── y
    ├── x ↻ cycle ✂ cut
    └── end [planned, ready] Fin — 终
a
├── b (lazy, ×2)
│   └── c
│       └── d
│           └╌╌ parent: p
├── c (see above)
└╌╌ related: x

Not connected:
alone
`)
	request.Options = map[string]string{"charset": "ascii"}
	got := rendertest.Output(t, New(), request)
	if strings.ContainsFunc(got, func(char rune) bool { return char > '~' }) ||
		!strings.Contains(got, "    `-- end [planned, ready] Fin - \\u7ec8\n") {
		t.Errorf("as ASCII:\n%s", got)
	}
}

func TestFocus(t *testing.T) {
	picture := rendertest.Picture("f>a a>b u>f u>b r~f f^p k^f")
	picture.Nodes[0].Focus = true
	rendertest.Expect(t, New(), rendertest.Drawing(picture), `
f
└── a
    └── b

Required by:
f
└── u

Related:
f
└╌╌ related: r

Parent:
f
└╌╌ parent: p

Children:
f
└╌╌ child: k

Other links:
u
└── b
`)
}

func TestStages(t *testing.T) {
	picture := rendertest.Picture("x>x b>a")
	picture.Staged = true
	picture.Highlight = "critical path"
	picture.Groups = []sdk.Group{{Title: "Stuck", Alert: true}, {Title: "First"}, {Title: "Second"}}
	picture.Nodes[0].Group = 1
	picture.Nodes[1].Group = 3
	picture.Nodes[2].Group = 2
	picture.Edges[0].InCycle = true
	picture.Nodes[1].Highlighted = true
	rendertest.Expect(t, New(), rendertest.Drawing(picture), `
First:
a

Second:
b ★
└── a (in First)

✕ Stuck:
x
└── x ↻ cycle

★ critical path
`)
}

func TestDeepChainRestartsItsIndentation(t *testing.T) {
	var words strings.Builder
	for i := range 14 {
		fmt.Fprintf(&words, "n%d>n%d ", i, i+1)
	}
	got := rendertest.Output(t, New(), rendertest.Drawing(rendertest.Picture(words.String()+"n14>n1 n0>z")))
	want := `└── n12
… continued from n12 (depth 12)
└── n13
    └── n14
        └── n1 ↻ cycle
… back under n0 (depth 0)
└── z
`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestEveryNodeAndEdgeAppears(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		picture := sdk.Picture{Staged: random.IntN(4) == 0, Groups: make([]sdk.Group, random.IntN(3))}
		var wanted []string
		for i := range 1 + random.IntN(8) {
			node := sdk.PictureNode{ID: fmt.Sprintf("<n%d>", i), Group: random.IntN(len(picture.Groups) + 1), Focus: random.IntN(8) == 0}
			picture.Nodes = append(picture.Nodes, node)
			wanted = append(wanted, node.ID)
		}
		for i := range random.IntN(12) {
			kind := fmt.Sprintf("<e%d>", i)
			edge := sdk.PictureEdge{From: random.IntN(len(picture.Nodes)), To: random.IntN(len(picture.Nodes)), Kind: sdk.EdgeKind(kind),
				Role: sdk.Role(random.IntN(5) % 3)}
			picture.Edges = append(picture.Edges, edge)
			wanted = append(wanted, kind)
		}
		got := rendertest.Output(t, New(), rendertest.Drawing(picture))
		for _, name := range wanted {
			if !strings.Contains(got, name) {
				t.Fatalf("no %s of %+v in:\n%s", name, picture, got)
			}
		}
	}
}

func TestStagesHoldsAndChanges(t *testing.T) {
	rendertest.Expect(t, New(), rendertest.Drawing(rendertest.Marked()), `
new {added}
└── late (added edge)
    └── phase [stage] (follows)
        └── held [on hold: status is deferred] (waived)
old {removed}
└── late (removed edge, see above)
a.go
└── b.go (uses)
`)
}
