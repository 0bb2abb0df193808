package affected

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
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
