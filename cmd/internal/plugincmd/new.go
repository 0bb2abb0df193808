package plugincmd

import (
	"cmp"
	"context"
	"reflect"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// New is the question that writes a new plugin.
var New = &query.Question{
	Name: "plugins new", Summary: "Write a Go module for a new plugin",
	Examples: []string{"plugins new source todo --dir todo --sdk ~/src/spectool"},
	Reads:    query.ReadsNothing, Offered: query.CommandOnly,
	Output: reflect.TypeFor[newOutput](),
	New:    func() query.Request { return &newRequest{} },
}

type newRequest struct{ kind, name, dir, checkout string }

func (r *newRequest) Params() []query.Param {
	return []query.Param{
		{Name: "kind", Arg: "source|renderer", Required: true, Value: query.String(&r.kind), Choices: []string{"source", "renderer"}},
		{Name: "name", Arg: "NAME", Required: true, Value: query.String(&r.name)},
		{Name: "dir", Value: query.String(&r.dir), Names: query.Folder, Doc: "the `DIR` to create (default: spectool-KIND-NAME)"},
		{
			Name: "sdk", Value: query.String(&r.checkout), Names: query.Folder,
			Doc: "the root of a spectool clone, as `CHECKOUT` (default: found from the working folder)",
		},
	}
}

type newOutput struct {
	Files []string `json:"files"`
}

func (r *newRequest) Run(_ context.Context, session *query.Session) (*query.Answer, error) {
	executable := "spectool-" + r.kind + "-" + r.name
	dir := cmp.Or(r.dir, executable)
	if r.checkout != "" {
		r.checkout = session.Absolute(r.checkout)
	}
	files, err := plugins.Scaffold(r.kind, r.name, session.Absolute(dir), r.checkout)
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		files[i] = safefile.Relative(session.Absolute(dir), file)
	}
	steps := []string{"go test ./...", "go build -o " + executable + " .", "spectool plugins verify ./" + executable}
	if r.kind == "source" {
		steps[len(steps)-1] += " --sample testdata/sample"
	}
	written := sdk.Section{Title: "Wrote in " + dir, Items: report.CodeItems(files...)}
	return &query.Answer{
		Document: func() sdk.Object { return query.Encode(newOutput{Files: files}) },
		Report: func() []sdk.Section {
			return []sdk.Section{written, {Title: "Next, in that folder", Items: report.CodeItems(steps...)}}
		},
		Picture: func() sdk.Picture { return report.FilesPicture(written.Title, files) },
	}, nil
}
