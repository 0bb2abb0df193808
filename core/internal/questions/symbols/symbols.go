// Package symbols lists what a file declares.
package symbols

import (
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Question is symbols.
var Question = &query.Question{
	Name: "symbols", Summary: "List what a file declares",
	Examples: []string{"symbols src/cart/cart.ts"},
	ReadOnly: true,
	Tool: query.Tool{
		Name: "get_file_symbols", Doc: "List the symbols that one file declares." + outline.Doc,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct{ file string }

func (r *request) Params() []query.Param { return []query.Param{outline.Param(&r.file)} }

type output struct {
	File    string   `json:"file"`
	Symbols []string `json:"symbols"`
	Source  string   `json:"source"`
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	graph, files, err := outline.Load(ctx, session, 0)
	if err != nil {
		return nil, err
	}
	file, err := outline.Find(session, graph, files, r.file)
	if err != nil {
		return nil, err
	}
	found := output{File: file.ID, Symbols: outline.Names(file.Symbols), Source: graph.Origin(file.Vertex).Source}
	answer := session.NewAnswer(graph, view.NewSet(graph, []core.Vertex{file.Vertex}).Concerns)
	answer.Document = func() sdk.Object { return query.Encode(found) }
	answer.Report = func() []sdk.Section {
		count := report.Plain(": " + report.Count(len(file.Symbols), "symbol"))
		section := report.Sentence(report.Code(file.ID), count, report.Muted(" (from "+found.Source+")"))
		section.Items = report.CodeItems(found.Symbols...)
		for i, symbol := range file.Symbols {
			if symbol.Context != "" {
				section.Items[i].Text = append(section.Items[i].Text, report.Muted("  "+symbol.Context))
			}
		}
		return []sdk.Section{section}
	}
	answer.Picture = func() sdk.Picture {
		names := slices.Compact(slices.Sorted(slices.Values(found.Symbols)))
		return report.Picture("Symbols", names, func(name string) (sdk.PictureNode, string) {
			return sdk.PictureNode{ID: name, Kind: sdk.KindSymbol, File: file.ID, Source: found.Source}, file.ID
		})
	}
	return answer, nil
}
