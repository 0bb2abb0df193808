package sarif

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

type message struct{ Text string }

type writtenRun struct {
	Tool struct {
		Driver struct {
			Rules []struct{ ShortDescription, FullDescription, Help message }
		}
	}
	Invocations []struct{ ExecutionSuccessful bool }
	Results     []struct {
		Level     string
		Locations []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           struct{ StartLine int }
			}
		}
		PartialFingerprints struct{ PrimaryLocationLineHash string }
	}
}

func written(t *testing.T, prefix string, diagnostics ...sdk.Diagnostic) (writtenRun, []sdk.Diagnostic) {
	t.Helper()
	var out strings.Builder
	request := &sdk.RenderRequest{Result: &sdk.Result{Diagnostics: diagnostics}, Options: map[string]string{"prefix": prefix}}
	reply, err := New().Render(t.Context(), request, &out)
	if err != nil {
		t.Fatal(err)
	}
	var log struct{ Runs []writtenRun }
	if err := json.Unmarshal([]byte(out.String()), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0], reply.Diagnostics
}

func TestResults(t *testing.T) {
	result := sdk.Result{Diagnostics: []sdk.Diagnostic{
		{Severity: sdk.SeverityNote, Code: "self-edge", Message: "[a](b)"},
		{Severity: sdk.SeverityError, Code: "cycle", Message: "loop", Fix: "cut", File: "a b/c:d#.md", Line: 7, Node: "a"},
		{Severity: sdk.SeverityNote, Code: "self-edge", Message: "again"},
	}}
	got := strings.Join(strings.Fields(rendertest.Output(t, New(), sdk.RenderRequest{Result: &result})), "")
	for _, want := range []string{
		`"defaultConfiguration":{"level":"note"}},{"id":"cycle","shortDescription":{"text":"Cycle"}`,
		`"executionSuccessful":true`,
		`"message":{"text":"\\[a\\](b)"}`,
		`"ruleId":"cycle","ruleIndex":1,"level":"error","message":{"text":"loop\nFix:cut"}`,
		`{"uri":"a%20b/c%3Ad%23.md"},"region":{"startLine":7,"startColumn":1,"endLine":7}},"logicalLocations":[{"name":"a"}]`,
		`"ruleIndex":0,"level":"note","message":{"text":"again"}`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestEveryResultHasAPlaceFromTheRepositoryRoot(t *testing.T) {
	for file, want := range map[string]string{
		"specs/a.md": "app/specs/a.md", "../lib/a.md": "lib/a.md", "": "app/spectool.yaml", "/etc/a b": "file:///etc/a%20b",
	} {
		run, _ := written(t, "app/", sdk.Diagnostic{Code: "source-failed", File: file})
		if place := run.Results[0].Locations[0].PhysicalLocation; place.ArtifactLocation.URI != want || place.Region.StartLine != 1 {
			t.Errorf("%q is at %+v", file, place)
		}
	}
}

func TestEveryRuleIsDescribed(t *testing.T) {
	run, _ := written(t, "", sdk.Diagnostic{Code: "source-failed"}, sdk.Diagnostic{Code: sdk.Code(strings.Repeat("own-", 900))})
	for _, rule := range run.Tool.Driver.Rules {
		for _, description := range []message{rule.ShortDescription, rule.FullDescription, rule.Help} {
			if description.Text == "" || len(description.Text) > 1024 {
				t.Errorf("described as %+v", rule)
			}
		}
	}
}

func TestFingerprintsSurviveEditsAndDiffer(t *testing.T) {
	first := sdk.Diagnostic{Code: "missing-reference", File: "a.md", Line: 3, Subject: "x"}
	moved := first
	other := first
	moved.Line = 9
	moved.Message = "reworded"
	other.Subject = "y"
	before, _ := written(t, "", first)
	after, _ := written(t, "", other, moved, moved)
	prints := after.Results
	if prints[1].PartialFingerprints != before.Results[0].PartialFingerprints ||
		prints[0].PartialFingerprints == prints[1].PartialFingerprints || prints[1].PartialFingerprints == prints[2].PartialFingerprints {
		t.Errorf("%+v, then %+v", before.Results, after.Results)
	}
}

func TestAnIncompleteAnswerIsNoSuccess(t *testing.T) {
	if run, _ := written(t, "", sdk.Diagnostic{Unread: true}); run.Invocations[0].ExecutionSuccessful {
		t.Error("the run claims success")
	}
}

func TestTheGravestResultsAreKeptWithinTheLimit(t *testing.T) {
	notes := slices.Repeat([]sdk.Diagnostic{{Severity: sdk.SeverityNote}}, maxResults)
	run, warnings := written(t, "", append(notes, sdk.Diagnostic{Severity: sdk.SeverityError})...)
	if len(run.Results) != maxResults || run.Results[0].Level != "error" || len(warnings) != 1 {
		t.Errorf("%d results, the first a %s; %+v", len(run.Results), run.Results[0].Level, warnings)
	}
}
