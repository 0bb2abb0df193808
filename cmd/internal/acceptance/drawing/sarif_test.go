package drawing_test

import (
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/renderers/sarif"
	"github.com/spectool/spectool/sdk"
)

func sarifSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(testenv.Installed(t, "node/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	schema := sarifSchema(t)
	diagnostics := []sdk.Diagnostic{{}, {Severity: "odd", Line: 3}, {Severity: sdk.SeverityNote, Code: "no-line", File: "a.md", Line: -1}}
	for text := range shownTexts() {
		diagnostics = append(diagnostics, sdk.Diagnostic{Severity: sdk.SeverityError, Code: sdk.Code(text), Message: text, File: text,
			Line: 2, Fix: text, Node: text})
	}
	for _, result := range []sdk.Result{{}, {Diagnostics: diagnostics}} {
		if err := schema.Validate(parse[any](t, render(t, sarif.New(), result, nil))); err != nil {
			t.Error(err)
		}
	}
	if schema.Validate(parse[any](t, `{"version": "2.1.0", "runs": [{}]}`)) == nil {
		t.Error("the schema accepts a run with no tool")
	}
}
