package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/sdk"
)

func TestPatternsMatchAsInGitignore(t *testing.T) {
	for _, test := range []struct {
		pattern, name string
		want          bool
	}{
		{"*.test.ts", "src/a/x.test.ts", true}, {"fixtures", "src/fixtures/x.ts", true}, {"fixtures/", "src/fixtures/x.ts", true},
		{"src/a", "src/a/b/x.ts", true}, {"./src/a/", "src/a/x.ts", true}, {"src/*", "src/a/x.ts", true}, {"**/gen/**", "gen/x.ts", true},
		{"app/[id]", "app/[id]/page.ts", true}, {"00*", "001-cart", true},
		{"src/a", "src/ab/x.ts", false}, {"src/a", "lib/src/a/x.ts", false}, {"/a", "src/a/x.ts", false}, {"*.ts", "", false},
	} {
		if parsed, valid := parsePattern(test.pattern); !valid || (parsed.Find(test.name) != "") != test.want {
			t.Errorf("%q finds %q in %q", test.pattern, parsed.Find(test.name), test.name)
		}
	}
	if got := splitPatterns("*.{js,ts}, docs,"); !slices.Equal(got, []string{"*.{js,ts}", "docs"}) {
		t.Errorf("split into %q", got)
	}
}

func TestCollapseCountsFromTheFocus(t *testing.T) {
	for file, want := range map[string]int{"pkg/api/v1/deep/x.go": 3, "pkg/db/sql/x.go": 2, "pkg/apis/x.go": 2, "cmd/tool/x.go": 1} {
		if got := depthNear(lookup.Match{Folder: "pkg/api"}, file, 1); got != want {
			t.Errorf("%s is cut at %d, want %d", file, got, want)
		}
	}
}

// sketch reads "a>b" as a follows b, and "a^b" as a is a child of b. F is a spec, and P1 a stage.
func sketch(words string) (picture sdk.Picture) {
	place := func(id string) int {
		at := slices.IndexFunc(picture.Nodes, func(node sdk.PictureNode) bool { return node.ID == id })
		if at < 0 {
			kind := map[byte]sdk.NodeKind{'F': sdk.KindSpec, 'P': sdk.KindStage, 't': sdk.KindTask}[id[0]]
			at = len(picture.Nodes)
			picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: id, Kind: kind})
		}
		return at
	}
	for word := range strings.FieldsSeq(words) {
		from, to, follows := strings.Cut(word, ">")
		edge := sdk.PictureEdge{Kind: sdk.Follows}
		if !follows {
			from, to, _ = strings.Cut(word, "^")
			edge.Kind = sdk.ChildOf
			edge.Role = sdk.RoleHierarchy
		}
		edge.From = place(from)
		edge.To = place(to)
		picture.Edges = append(picture.Edges, edge)
	}
	return picture
}

func TestFramedTasks(t *testing.T) {
	const stages = "P1>t1 P1>t2 P2>t3 P2>t4 "
	for words, want := range map[string]string{
		stages + "t3>P1 t4>P1 P1^F P2^F t1^F t4^F": "P2>P1 P2>F",
		stages + "t3>P1": "t3>P1",
		stages + "t3>P1 t4>P1 t9>t1 t9>t2 t9>t3 t9>t4 t9^F": "P2>P1 t9>P2",
		"t1^F t2^t1 t3^F t3>t1":                             "t2>t1 t3>t1",
	} {
		picture := frameTasks(t.Context(), sketch(words))
		var between []string
		for _, edge := range picture.Edges { // without those that a renderer takes the frame to show
			from := picture.Nodes[edge.From]
			to := picture.Nodes[edge.To]
			if from.Group == 0 || from.Group != to.Group || from.Kind == to.Kind {
				between = append(between, from.ID+">"+to.ID)
			}
		}
		if got := strings.Join(between, " "); got != want {
			t.Errorf("%s: drew %s, want %s", words, got, want)
		}
	}
}
