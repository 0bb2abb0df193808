package affected

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/sdk"
)

func TestNoCountIsClaimedForAPathOutsideTheGraph(t *testing.T) {
	for _, test := range []struct {
		found impact
		want  string
	}{
		{impact{changed: []string{"a.proto"}, unknown: []string{"a.proto"}}, "The graph cannot tell which files and tests 1 changed path"},
		{impact{changed: []string{"a.go", "a.proto"}, unknown: []string{"a.proto"}}, "0 tests, and perhaps more: the graph cannot"},
		{impact{changed: []string{"a.go"}}, "A change to 1 path reaches 0 other files and 0 tests."},
	} {
		test.found.graph = core.Link(nil)
		if got := plainText(test.found.summary(nil)); !strings.Contains(got, test.want) {
			t.Errorf("%v: %q lacks %q", test.found.changed, got, test.want)
		}
	}
}

func TestTheSummaryIsAsSureAsTheScore(t *testing.T) {
	reply := &sdk.LoadReply{Nodes: []sdk.Node{{ID: "cart", Kind: sdk.KindSpec}}}
	found := impact{changed: []string{"a.go"}, graph: core.Link([]core.Part{{Reply: reply}})}
	for score, want := range map[float64]string{0.05: "no spec in particular", 0.2: "may be for cart", 0.6: "is probably for cart"} {
		if got := plainText(found.summary([]footprint.Match{{Score: score}})); !strings.Contains(got, want) {
			t.Errorf("%v: %q lacks %q", score, got, want)
		}
	}
}
