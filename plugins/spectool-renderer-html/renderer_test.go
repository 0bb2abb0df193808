package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
)

func TestConformance(t *testing.T) { sdktest.Renderer(t, renderer{}) }

type scriptData struct {
	MaxSize int
	Nodes   []struct{ ID string }
	Notes   []string
}

// render returns the page, and the data in it as its script reads them.
func render(t *testing.T, result *sdk.Result, options map[string]string) (page string, data scriptData) {
	t.Helper()
	var out strings.Builder
	if _, err := (renderer{}).Render(t.Context(), &sdk.RenderRequest{Result: result, Options: options}, &out); err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(out.String(), `<script id="data" type="application/json">`)
	text, _, _ = strings.Cut(text, "</script>")
	if err := json.Unmarshal([]byte(text), &data); err != nil {
		t.Fatal(err)
	}
	return out.String(), data
}

func FuzzTextStaysText(f *testing.F) {
	f.Add("</script><!-- <script>")
	f.Add("</title><img src=x>\x1b[2J\u2028\xff")
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" {
			t.Skip("an empty title has no element")
		}
		pageWith := func(text string) string {
			page, _ := render(t, &sdk.Result{
				Question: text, Report: []sdk.Section{{Title: text, Lines: []sdk.Line{{{Text: text}}}}},
				Diagnostics: []sdk.Diagnostic{{Message: text}},
				Picture: sdk.Picture{
					Project: text, Title: text, Notes: []string{text},
					Nodes: []sdk.PictureNode{{ID: text, Title: text, Hold: text, Details: &sdk.Details{Summary: text, Text: []sdk.Passage{{Text: text}}}}},
				},
			}, nil)
			return page
		}
		if page := pageWith(text); strings.Count(page, "<") != strings.Count(pageWith("plain"), "<") || strings.Contains(page, "\x1b") {
			t.Errorf("%q adds markup or an escape sequence to the page", text)
		}
	})
}

func TestMaxSizeBoundsOnlyTheMap(t *testing.T) {
	result := &sdk.Result{Picture: sdk.Picture{Nodes: []sdk.PictureNode{{ID: "a"}, {ID: "b"}, {ID: "c"}}}}
	if _, data := render(t, result, map[string]string{optionMaxSize: "2"}); data.MaxSize != 2 || len(data.Nodes) != 3 {
		t.Errorf("the page has the bound %d and %d nodes", data.MaxSize, len(data.Nodes))
	}
	request := &sdk.RenderRequest{Result: result, Options: map[string]string{optionMaxSize: "big"}}
	if _, err := (renderer{}).Render(t.Context(), request, &strings.Builder{}); err == nil {
		t.Error("a bound that is no number was accepted")
	}
}

func TestLooks(t *testing.T) {
	for want, node := range map[string]sdk.PictureNode{
		"ready":      {Kind: sdk.KindSpec, State: sdk.StateOpen, Readiness: sdk.Ready},
		"active":     {Kind: sdk.KindSpec, State: sdk.StateActive, Readiness: sdk.Blocked},
		"held":       {Kind: sdk.KindSpec, State: sdk.StateOpen, Readiness: sdk.Blocked, Hold: "deferred"},
		"deadlocked": {Kind: sdk.KindTask, State: sdk.StateActive, Readiness: sdk.Deadlocked},
		"done":       {Kind: sdk.KindSpec, State: sdk.StateDone, Hold: "deferred"},
		"stage":      {Kind: sdk.KindStage, State: sdk.StateOpen, Readiness: sdk.Ready},
		"code":       {Kind: sdk.KindFile},
		"verify":     {Kind: sdk.KindSpec, State: sdk.StateActive, Details: &sdk.Details{Action: "verify"}},
	} {
		if got := lookOf(&node); got != want {
			t.Errorf("%+v looks %s, want %s", node, got, want)
		}
	}
}

func TestModulesCanBeJoined(t *testing.T) {
	script, err := bundleScript()
	if err != nil {
		t.Fatal(err)
	}
	declared := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^(?:const|let|class|function) (\w+)`).FindAllStringSubmatch(script, -1) {
		if declared[match[1]] {
			t.Errorf("two modules declare %s", match[1])
		}
		declared[match[1]] = true
	}
	if !declared["start"] || strings.Contains(script, `.js";`) {
		t.Error("the modules were not joined")
	}
}

func TestNotesNameNoFlag(t *testing.T) {
	notes := []string{"3 archived not shown; --archived shows them.", "Nothing matches --exclude=x.", "2 implied edges not drawn."}
	_, data := render(t, &sdk.Result{Picture: sdk.Picture{Notes: notes}}, nil)
	if want := []string{"3 archived not shown.", "2 implied edges not drawn."}; !slices.Equal(data.Notes, want) {
		t.Errorf("the notes are %q", data.Notes)
	}
}
