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

// Question lists the declarations of one file.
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
	File string `json:"file"`
	// Symbols are the names that the file declares.
	Symbols []string `json:"symbols"`
	// Source names where they came from.
	Source string `json:"source"`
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
	result := &Result{File: file, Source: graph.Origin(file.Vertex).Source}
	return session.NewAnswer(graph, view.NewSet(graph, []core.Vertex{file.Vertex}).Concerns).With(result), nil
}

// Result is a file with its declarations, and the source that gave them.
type Result struct {
	outline.File
	Source string
}

// Document lists the names.
func (r *Result) Document() sdk.Object {
	return query.Encode(output{File: r.ID, Symbols: outline.Names(r.Symbols), Source: r.Source})
}

// Report lists each name with its signature or comment.
func (r *Result) Report() []sdk.Section {
	count := report.Plain(": " + report.Count(len(r.Symbols), "symbol"))
	section := report.Sentence(report.Code(r.ID), count, report.Muted(" (from "+r.Source+")"))
	section.Items = report.CodeItems(outline.Names(r.Symbols)...)
	for i, symbol := range r.Symbols {
		if symbol.Context != "" {
			section.Items[i].Text = append(section.Items[i].Text, report.Muted("  "+symbol.Context))
		}
	}
	return []sdk.Section{section}
}

// Picture draws each different name once.
func (r *Result) Picture() sdk.Picture {
	names := slices.Compact(slices.Sorted(slices.Values(outline.Names(r.Symbols))))
	return report.Picture("Symbols", names, func(name string) (sdk.PictureNode, string) {
		return sdk.PictureNode{ID: name, Kind: sdk.KindSymbol, File: r.ID, Source: r.Source}, r.ID
	})
}
