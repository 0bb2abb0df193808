package json

import (
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func TestDocument(t *testing.T) {
	document := sdk.Object{
		{Name: "text", Value: sdk.String("<a & b> \"é\" \x1b\u202e\xff")},
		{Name: "none", Value: sdk.Strings(nil)},
		{Name: "empty", Value: sdk.Object(nil)},
		{Name: "numbers", Value: sdk.List{sdk.Int(-3), sdk.Float(0.5), sdk.Float(1e-7), nil}},
		{Name: "rows", Value: sdk.Table{Columns: []string{"a", "b"}, Rows: [][]sdk.Value{{nil, sdk.Strings{"x"}}, {sdk.Null{}, nil}}}},
	}
	rendertest.Expect(t, New(), sdk.RenderRequest{Result: &sdk.Result{Document: document}}, `
{
  "text": "<a & b> \"é\" \u001b\u202e�",
  "none": [],
  "empty": {},
  "numbers": [
    -3,
    0.5,
    1e-7,
    null
  ],
  "rows": [
    {
      "b": [
        "x"
      ]
    },
    {
      "a": null
    }
  ]
}
`)
}

func TestCompact(t *testing.T) {
	document := sdk.Object{
		{Name: "text", Value: sdk.String("a: b,\n")},
		{Name: "rows", Value: sdk.Table{Columns: []string{"a", "b"}, Rows: [][]sdk.Value{{sdk.Int(1), sdk.Strings{"x", "y"}}, {}}}},
	}
	request := sdk.RenderRequest{Result: &sdk.Result{Document: document}, Options: map[string]string{"compact": "true"}}
	rendertest.Expect(t, New(), request, `{"text":"a: b,\n","rows":[{"a":1,"b":["x","y"]},{}]}`+"\n")
}
