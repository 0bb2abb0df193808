package plugincmd

import (
	"cmp"
	"context"
	"reflect"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// Verify runs the conformance checks on a plugin. It is not read-only,
// since it runs the program that it is given.
var Verify = &query.Question{
	Name: "plugins verify", Summary: "Run the conformance checks on a plugin's executable",
	Examples: []string{"plugins verify ./spectool-source-todo --sample testdata/project"},
	Gate:     true, Reads: query.ReadsNothing, Offered: query.CommandOnly,
	Output: reflect.TypeFor[verifyResult](),
	New:    func() query.Request { return &verifyRequest{} },
}

type verifyRequest struct{ path, sample string }

func (r *verifyRequest) Params() []query.Param {
	return []query.Param{
		{Name: "path", Arg: "PATH", Required: true, Names: query.File, Value: query.String(&r.path)},
		{Name: "sample", Value: query.String(&r.sample), Names: query.Folder, Doc: "a project `DIR` that the source can read, for deeper checks"},
	}
}

type verifyResult struct {
	Name string `json:"name"`
	// Kind is source or renderer.
	Kind string `json:"kind"`
	// Passed says that no check failed.
	Passed bool `json:"passed"`
	// Checks has each that was tried.
	Checks []checkRow `json:"checks"`

	title string
	// lacksSample says that most checks were left out.
	lacksSample bool
}

type checkRow struct {
	Name string `json:"name"`
	// Passed says that the plugin met it.
	Passed bool `json:"passed"`
	// Problem says why it failed, or is empty.
	Problem string `json:"problem"`
	// Note is any other remark on it.
	Note string `json:"note"`
}

func (r *verifyRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.sample != "" {
		r.sample = session.Absolute(r.sample)
	}
	plugin, checks, err := plugins.Verify(ctx, session.Absolute(r.path), r.sample)
	if err != nil {
		return nil, err
	}
	result := verifyResult{
		Name: plugin.Name, Kind: plugin.Kind, Passed: true,
		title: plugin.Kind + " " + plugin.Name + " " + plugin.Version, lacksSample: plugin.Kind == "source" && r.sample == "",
	}
	for _, check := range checks {
		result.Passed = result.Passed && check.Problem == ""
		result.Checks = append(result.Checks, checkRow{Name: check.Name, Passed: check.Problem == "", Problem: check.Problem, Note: check.Note})
	}
	answer := &query.Answer{Failed: !result.Passed}
	return answer.With(result), nil
}

func (r verifyResult) Document() sdk.Object { return query.Encode(r) }

func (r verifyResult) Report() []sdk.Section {
	section := sdk.Section{Title: r.title}
	for _, check := range r.Checks {
		text := sdk.Line{report.Good("ok"), report.Plain("   " + check.Name)}
		if !check.Passed {
			text = sdk.Line{report.Bad("FAIL"), report.Plain(" " + check.Name + ": " + check.Problem)}
		} else if check.Note != "" {
			text = sdk.Line{{Text: "note", Style: sdk.StyleWarning}, report.Plain(" " + check.Name + ": " + check.Note)}
		}
		section.Items = append(section.Items, sdk.Item{Text: text})
	}
	if r.Passed && r.lacksSample {
		return []sdk.Section{section, report.Sentence(report.Plain("Most checks of a source need a small project: name one with --sample."))}
	}
	return []sdk.Section{section}
}

func (r verifyResult) Picture() sdk.Picture {
	return report.Picture(r.title, r.Checks, func(check checkRow) (sdk.PictureNode, string) {
		return sdk.PictureNode{ID: check.Name, Kind: sdk.KindFile, Title: cmp.Or(check.Problem, check.Note, "ok")}, ""
	})
}
