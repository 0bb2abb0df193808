package codemap

import (
	"context"
	"path"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/codegraph"
)

// Text gives a map of the code as it is now, or the stored map where there is no code.
var Text = &query.Question{
	Name: "map-text", Summary: "Give the whole code map",
	ReadOnly: true, Reads: query.ReadsProject, Offered: query.ToolOnly,
	Tool: query.Tool{
		Name: "get_project_graph",
		Doc: "Give the whole code map as text. It can be long: search_graph finds a part. " +
			"Scans the code, or reads the stored map if there are no source files.",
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
	scanned, err := scan(ctx, session)
	if err != nil {
		return nil, err
	}
	var text []byte
	freshness := sdk.Stored
	for _, project := range session.Projects {
		own, err := session.Reader(project.Root).Text(codegraph.MapFile, sdk.LimitDataBytes)
		if reply := scanned[project.Name]; reply != nil && len(reply.Nodes) > 0 {
			if fresh := codegraph.FormatMap(reply); !sameMap(own, fresh) {
				own = fresh
				freshness = sdk.Live
			}
		} else if err != nil && !textfile.Absent(err) {
			return nil, query.FileError(path.Join(project.Folder, codegraph.MapFile), err)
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
	answer := &query.Answer{Text: func() []byte { return text }}
	return answer.With(TextResult{Source: source.Name, Stored: freshness == sdk.Stored}), nil
}
