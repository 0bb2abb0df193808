package engine_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/sdk"
)

// renamed is a source under another name.
type renamed struct {
	sdk.Source
	name string
}

func (r renamed) Describe() sdk.SourceInfo {
	info := r.Source.Describe()
	info.Name = r.name
	return info
}

// answers asks every kind of question from a folder within the example, with the sources' names replaced.
func answers(t *testing.T, names *strings.Replacer, selection engine.Selection) string {
	t.Helper()
	folder, err := filepath.Abs("../../docs/example/specs")
	if err != nil {
		t.Fatal(err)
	}
	asker := engine.Engine{WorkingDir: folder, Renderers: []sdk.Renderer{json.New()}}
	for _, source := range plugins.BuiltinSources() {
		asker.Sources = append(asker.Sources, renamed{Source: source, name: names.Replace(source.Describe().Name)})
	}
	project, err := asker.Open(t.Context(), selection)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for _, call := range []engine.Call{
		{Question: "plan"}, {Question: "next"}, {Question: "check"}, {Question: "cycles"}, {Question: "render"},
		{Question: "render", Arguments: query.Arguments{"collapse": sdk.Int(2)}},
		{Question: "deps", Arguments: query.Arguments{"ref": sdk.String("src/cart/cart.ts"), "code": sdk.Bool(true)}},
		{Question: "affected", Arguments: query.Arguments{"files": sdk.Strings{"src/cart/cart.ts"}}},
		{Question: "symbols", Arguments: query.Arguments{"file": sdk.String("cart.ts")}},
		{Question: "search", Arguments: query.Arguments{"query": sdk.String("cart")}},
	} {
		answer, err := project.Ask(t.Context(), call)
		if err == nil {
			_, err = project.Render(t.Context(), answer, engine.Output{Format: "json"}, &out)
		}
		if err != nil {
			t.Fatalf("%s: %v", call.Question, err)
		}
	}
	return out.String()
}

func TestSourcesBehaveTheSameUnderOtherNames(t *testing.T) {
	for _, selection := range []engine.Selection{{}, {SpecsDir: "specs"}} {
		want := answers(t, strings.NewReplacer(), selection)
		got := answers(t, strings.NewReplacer("leanspec", "zebra", "codegraph", "codegraph", "code", "aardvark"), selection)
		if !strings.Contains(got, `"zebra"`) || !strings.Contains(got, `"aardvark"`) {
			t.Fatal("the other names are not in use")
		}
		if diff := cmp.Diff(want, strings.NewReplacer("zebra", "leanspec", "aardvark", "code").Replace(got)); diff != "" {
			t.Error(diff)
		}
	}
}

type failing struct{}

func (failing) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{Name: "failing", Markers: []string{"engine.go"}}
}

func (failing) Load(context.Context, *sdk.LoadRequest) (*sdk.LoadReply, error) { panic("no cheese") }

func TestAGateThatCouldNotLookFailsAndEveryViewSaysSo(t *testing.T) {
	project, err := (&engine.Engine{Sources: []sdk.Source{failing{}}}).Open(t.Context(), engine.Selection{Folders: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	answer, err := project.Ask(t.Context(), engine.Call{Question: "cycles", Arguments: query.Arguments{"fail": sdk.Bool(true)}})
	if err != nil || !answer.Failed {
		t.Fatalf("%v, %+v", err, answer)
	}
	result, err := project.Result(t.Context(), answer, 0)
	unread, _ := query.Field[sdk.Strings](result.Document, "unread")
	if err != nil || !slices.Equal(unread, sdk.Strings{"the source failing"}) || !strings.Contains(result.Picture.Notes[0], "Incomplete") ||
		!strings.Contains(fmt.Sprint(result.Report), "Incomplete") || strings.Contains(fmt.Sprint(result.Report), "No cycles.") {
		t.Errorf("%v, %+v", err, result)
	}
}

func TestEveryQuestionIsWellFormed(t *testing.T) {
	for _, question := range (&engine.Engine{}).AllQuestions() {
		if question.Summary == "" || question.Output == nil || !question.ReadOnly {
			t.Errorf("%s lacks a summary or an output, or writes", question.Name)
		}
		for _, param := range question.New().Params() {
			if param.Doc == "" || param.Value.Default == nil {
				t.Errorf("%s: %s lacks a doc or a value", question.Name, param.Name)
			}
		}
	}
}
