package toon

import (
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func TestTablesStayTabular(t *testing.T) {
	table := sdk.Table{Columns: []string{"id", "needs"}, Rows: [][]sdk.Value{
		{sdk.String("a"), sdk.Strings{"b", "c"}},
		{sdk.String("010"), sdk.Strings{`x|y`, `z\`}},
		{sdk.String("c"), sdk.Strings(nil)},
		{sdk.String("d"), nil},
	}}
	request := sdk.RenderRequest{Result: &sdk.Result{Document: sdk.Object{{Name: "specs", Value: table},
		{Name: "diagnostics", Value: sdk.Table{}}}}}
	rendertest.Expect(t, New(), request, `
specs[4]{id,needs}:
  a,b|c
  "010","x\\|y|z\\\\"
  c,""
  d,null
diagnostics: []
`)
	request.Options = map[string]string{"delimiter": "pipe", "indent": "1"}
	rendertest.Expect(t, New(), request, `
specs[4|]{id|needs}:
 a|"b|c"
 "010"|"x\\|y|z\\\\"
 c|""
 d|null
diagnostics: []
`)
}
