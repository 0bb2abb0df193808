package dot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/rendertest"
)

func TestStrokesDifferWithoutColor(t *testing.T) {
	looks := map[string]bool{}
	for stroke := range drawing.Strokes {
		looks[lineOf(stroke).style+" "+lineOf(stroke).arrowhead] = true
	}
	if len(looks) != int(drawing.Strokes) {
		t.Errorf("only these looks: %v", looks)
	}
}

func TestLegendHasOnlyWhatIsUsed(t *testing.T) {
	request := rendertest.Drawing(rendertest.Picture("a^b"))
	if got := rendertest.Output(t, New(), request); !strings.Contains(got, "child of") || strings.Contains(got, "depends on") {
		t.Errorf("with a legend:\n%s", got)
	}
	request.Options = map[string]string{"legend": "false"}
	if got := rendertest.Output(t, New(), request); strings.Contains(got, "child of") {
		t.Errorf("without:\n%s", got)
	}
}

func TestNamesHoldAcrossBatches(t *testing.T) {
	const count = 2*batchSize + 5
	var words strings.Builder
	for i := range count {
		fmt.Fprintf(&words, "s%d>s%d ", i+1, i+2)
	}
	got := rendertest.Output(t, New(), rendertest.Drawing(rendertest.Picture(words.String())))
	if strings.Count(got, "node_id=") != count+1 || strings.Count(got, "->") != count {
		t.Fatal("nodes or edges are lost or repeated")
	}
	for i := 1; i <= count; i++ {
		if !strings.Contains(got, fmt.Sprintf("\tn%d->n%d;", i, i+1)) {
			t.Fatalf("no edge from node %d", i)
		}
	}
}
