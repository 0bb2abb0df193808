package plugincmd

import (
	"cmp"
	"context"
	"reflect"
	"runtime"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// New writes the files of a new plugin.
var New = &query.Question{
	Name: "plugins new", Summary: "Write a new plugin, as a Python script or a Go module",
	Examples: []string{"plugins new source todo --script", "plugins new source todo --dir todo --sdk ~/src/spectool"},
	Reads:    query.ReadsNothing, Offered: query.CommandOnly,
	Output: reflect.TypeFor[newResult](),
	New:    func() query.Request { return &newRequest{} },
}

type newRequest struct {
	kind, name, dir, checkout string
	script                    bool
}

func (r *newRequest) Params() []query.Param {
	return []query.Param{
		{Name: "kind", Arg: "source|renderer", Required: true, Value: query.String(&r.kind), Choices: []string{"source", "renderer"}},
		{Name: "name", Arg: "NAME", Required: true, Value: query.String(&r.name)},
		{Name: "script", Value: query.Bool(&r.script), Doc: "write a source as a Python script, which needs no Go"},
		{Name: "dir", Value: query.String(&r.dir), Names: query.Folder, Doc: "the `DIR` to create (default: spectool-KIND-NAME)"},
		{
			Name: "sdk", Value: query.String(&r.checkout), Names: query.Folder,
			Doc: "the `DIR` of a spectool clone, which a Go plugin builds against (default: found from here)",
		},
	}
}

type newResult struct {
	// Files are those that were written.
	Files []string `json:"files"`

	dir string
	// steps are the commands to run next.
	steps []string
}

func (r *newRequest) Run(_ context.Context, session *query.Session) (*query.Answer, error) {
	switch {
	case r.script && r.kind != "source":
		return nil, query.Errorf(query.Usage, "only a source can be a script")
	case r.script && r.checkout != "":
		return nil, query.Errorf(query.Usage, "a script needs no clone of spectool, so leave out --sdk")
	case r.script:
		r.kind = "script"
	}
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
	return new(query.Answer).With(newResult{Files: files, dir: dir, steps: r.steps(executable)}), nil
}

func (r newResult) Document() sdk.Object { return query.Encode(r) }
func (r newResult) Picture() sdk.Picture { return report.FilesPicture("Wrote in "+r.dir, r.Files) }

func (r newResult) Report() []sdk.Section {
	return []sdk.Section{
		{Title: "Wrote in " + r.dir, Items: report.CodeItems(r.Files...)},
		{Title: "Next, in that folder", Items: report.CodeItems(r.steps...)},
		report.Sentence(report.Plain("To use it, put it in PATH or in a folder that SPECTOOL_PLUGIN_PATH names, outside any project.")),
	}
}

func (r *newRequest) steps(executable string) []string {
	if runtime.GOOS == "windows" && r.kind != "script" {
		executable += ".exe"
	}
	verify := "spectool plugins verify ./" + executable
	switch r.kind {
	case "script":
		if runtime.GOOS == "windows" {
			verify += ".cmd"
		}
		return []string{verify + " --sample sample"}
	case "source":
		verify += " --sample testdata/sample"
	}
	return []string{"go test ./...", "go build -o " + executable + " .", verify}
}
