package symbols_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/symbols"
	"github.com/spectool/spectool/sdk"
)

func TestTheEndOfAPathFindsItsFile(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/cart.ts src/minicart.ts")}
	project.Reply.Nodes[0].Symbols = []sdk.Symbol{{Name: "total", Context: "(items)"}}
	result := asktest.Result[*symbols.Result](t, project, "symbols file=cart.ts")
	asktest.Equal(t, "file", result.ID, "src/cart.ts")
	asktest.Equal(t, "symbols", result.Symbols, project.Reply.Nodes[0].Symbols)
	project.Golden(t, "cart", "symbols file=cart.ts")
}
