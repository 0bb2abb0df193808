package symbols_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/sdk"
)

func TestTheEndOfAPathFindsItsFile(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/cart.ts src/minicart.ts")}
	project.Reply.Nodes[0].Symbols = []sdk.Symbol{{Name: "total", Context: "(items)"}}
	project.Expect(t, "symbols file=cart.ts", "src/cart.ts: 1 symbol (from sketch)", "total  (items)")
}
