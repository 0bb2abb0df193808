package codemap

import (
	"context"
	"path"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/codegraph"
)

// Text gives the stored map, or else a fresh one that is not stored.
var Text = &query.Question{
	Name: "map-text", Summary: "Give the whole code map",
	ReadOnly: true, Reads: query.ReadsProject, Offered: query.ToolOnly,
	Tool: query.Tool{
		Name: "get_project_graph",
		Doc: "Give the whole code map as text. It can be long: search_graph finds a part. " +
			"Reads the stored map, or scans the code if there is none.",
		Narrow:    "search_graph, get_file_symbols or trace_dependencies",
		PlainText: true,
	},
	Output: reflect.TypeFor[TextResult](),
	New:    func() query.Request { return textRequest{} },
}

type textRequest struct{}

func (textRequest) Params() []query.Param { return nil }

// TextResult says where the text of the map came from.
type TextResult struct {
	Source string `json:"source"`
	// Stored says that the text is that of the project's file.
	Stored bool `json:"-"`
}

// Document names the source. The map itself is the answer's text.
func (r TextResult) Document() sdk.Object { return query.Encode(r) }

// Report is empty, since the map is shown as it is.
func (TextResult) Report() []sdk.Section { return nil }

// Picture is empty.
func (TextResult) Picture() sdk.Picture { return sdk.Picture{} }

func (textRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	var text []byte
	var scanned map[string]*sdk.LoadReply
	freshness := sdk.Stored
	for _, project := range session.Projects {
		own, err := session.Reader(project.Root).Text(codegraph.MapFile, sdk.LimitDataBytes)
		if err != nil && !textfile.Absent(err) {
			return nil, query.FileError(path.Join(project.Folder, codegraph.MapFile), err)
		}
		if err != nil && scanned == nil {
			if scanned, err = scan(ctx, session); err != nil {
				return nil, err
			}
		}
		if reply := scanned[project.Name]; own == nil && reply != nil && len(reply.Nodes) > 0 {
			own = codegraph.FormatMap(reply)
			freshness = sdk.Live
		}
		if own != nil && len(session.Projects) > 1 {
			text = append(text, "\n> Project: "+project.Name+"\n"...)
		}
		text = append(text, own...)
	}
	if text == nil {
		return nil, query.Errorf(query.NoSource, "No graph found. Run %s first.", session.Command("map")).
			Try("The project has no map and no source files.", query.Step("Check ", "", ".", "project"))
	}
	sources := session.Sources(ctx)
	source := sources[slices.IndexFunc(sources, func(source sdk.SourceInfo) bool { return source.Freshness == freshness })]
	answer := &query.Answer{}
	if freshness == sdk.Stored {
		// The source knows whether the map is out of date.
		parts, err := session.Read(ctx, query.Need{Content: sdk.ContentOutlines, Code: query.MapFirst})
		if err != nil {
			return nil, err
		}
		var warnings []core.Part
		for _, part := range parts {
			if part.Freshness == sdk.Stored {
				warnings = append(warnings, core.Part{Folder: part.Folder, Reply: &sdk.LoadReply{Diagnostics: part.Reply.Diagnostics}})
			}
		}
		answer = session.NewAnswer(core.Link(warnings), nil)
	}
	answer.Text = func() []byte { return text }
	return answer.With(TextResult{Source: source.Name, Stored: freshness == sdk.Stored}), nil
}
