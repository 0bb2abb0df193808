package dot

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
)

func TestACardHasItsProgressAndWhatItWaitsFor(t *testing.T) {
	details := &sdk.Details{Progress: sdk.Progress{Done: 1, Total: 4}, Blockers: []string{"<b>"}}
	picture := sdk.Picture{
		Board: true, Staged: true, Groups: []sdk.Group{{Title: "Waiting"}},
		Nodes: []sdk.PictureNode{{ID: "a", Title: "Cart & tax", Kind: sdk.KindSpec, State: sdk.StateOpen, Group: 1, Details: details}},
	}
	var out strings.Builder
	if _, err := New().Render(t.Context(), &sdk.RenderRequest{Result: &sdk.Result{Picture: picture}}, &out); err != nil {
		t.Fatal(err)
	}
	quarter := `<td width="58" height="4"`
	for _, want := range []string{"Cart &amp; tax", "1/4", "waits for &lt;b&gt;", quarter} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, out.String())
		}
	}
}
