package sarif

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func TestResults(t *testing.T) {
	result := sdk.Result{Diagnostics: []sdk.Diagnostic{
		{Severity: sdk.SeverityNote, Code: "self-edge", Message: "[a](b)"},
		{Severity: sdk.SeverityError, Code: "cycle", Message: "loop", Fix: "cut", File: "a b/c:d#.md", Line: 7, Node: "a"},
		{Severity: sdk.SeverityNote, Code: "self-edge", Message: "again"},
	}}
	got := strings.Join(strings.Fields(rendertest.Output(t, New(), sdk.RenderRequest{Result: &result})), "")
	for _, want := range []string{
		`"defaultConfiguration":{"level":"note"}},{"id":"cycle","shortDescription":{"text":"Cycle"},"defaultConfiguration":{"level":"error"}}]`,
		`"message":{"text":"\\[a\\](b)"}}`,
		`"ruleId":"cycle","ruleIndex":1,"level":"error","message":{"text":"loop\nFix:cut"}`,
		`"artifactLocation":{"uri":"a%20b/c%3Ad%23.md"},"region":{"startLine":7}},"logicalLocations":[{"name":"a"}]`,
		`"ruleIndex":0,"level":"note","message":{"text":"again"}}`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}
