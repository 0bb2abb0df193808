package engine_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/renderers/toon"
	"github.com/spectool/spectool/sdk"
)

func TestPagesGoOnlyToARendererThatReadsThem(t *testing.T) {
	project, err := (&engine.Engine{Renderers: []sdk.Renderer{json.New(), toon.New()}}).Empty()
	if err != nil {
		t.Fatal(err)
	}
	document := func(list sdk.Value) func() sdk.Object {
		return func() sdk.Object { return sdk.Object{{Name: "rows", Value: list}} }
	}
	pages := sdk.Pages(func(yield func(sdk.Value) bool) { yield(sdk.List{sdk.String("paged")}) })
	for _, test := range []struct {
		format string
		limit  int
		want   string
	}{{"json", 0, "paged"}, {"json", 1, "whole"}, {"toon", 0, "whole"}} {
		answer := &query.Answer{Document: document(sdk.Strings{"whole"}), PagedDocument: document(pages), Limit: test.limit}
		var out strings.Builder
		if _, err := project.Render(t.Context(), answer, engine.Output{Format: test.format}, &out); !strings.Contains(out.String(), test.want) {
			t.Errorf("%+v: %v, %s", test, err, &out)
		}
	}
}
