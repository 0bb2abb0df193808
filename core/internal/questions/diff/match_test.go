package diff

import (
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// named makes a spec of each "id" or "id=alias".
func named(words string) *core.Graph {
	return core.Link([]core.Part{{Reply: &sdk.LoadReply{Nodes: list.Map(strings.Fields(words), func(word string) sdk.Node {
		names := strings.Split(word, "=")
		return sdk.Node{ID: names[0], Aliases: names[1:], Kind: sdk.KindSpec}
	})}}})
}

func TestAnIDThatPassedToOtherWorkPairsNothing(t *testing.T) {
	for _, test := range []struct{ before, after, want string }{
		{"1=master/1", "1=loop/1 master/1", "master/1"},
		{"1=master/1 loop/1", "1=loop/1 master/1", "master/1 1"},
		{"loop/1 1=master/1", "1=loop/1", "gone 1"},
		{"old/1-cart=1-cart", "1-cart old/1-cart=1-cart", "old/1-cart"},
	} {
		found := &Result{before: named(test.before), after: named(test.after)}
		found.match(func() map[string]string { return nil })
		got := list.Map(view.All(found.before), func(old core.Vertex) string {
			if found.toAfter[old] == core.Nowhere {
				return "gone"
			}
			return found.currentID(old)
		})
		if !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("from %q to %q: got %v, want %s", test.before, test.after, got, test.want)
		}
	}
}
