// Package outline gives each file with its declarations.
package outline

import (
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Doc ends the description of a tool that calls [Load].
const Doc = " Scans the code, or reads the stored map if there are no source files."

// File is one file with its declarations.
type File struct {
	// Vertex is the file's, or its first symbol's where a source gives no files.
	Vertex      core.Vertex
	ID          string
	Description string
	Symbols     []sdk.Symbol
}

// Load returns the graph of the code, and its files. It scans, since no cheaper check can tell that a stored map is current.
func Load(ctx context.Context, session *query.Session, more sdk.Content) (*core.Graph, []File, error) {
	graph, err := session.Load(ctx, query.Need{Content: sdk.ContentCode | sdk.ContentOutlines | more})
	if err != nil && query.ErrorOf(err).Kind == query.NoSource {
		err = query.Errorf(query.NoSource, "No graph found. Run %s first.", session.Command("map")).
			Try("There is no map and there are no source files in "+session.Base+".", query.Step("", "", " names another project.", "project=DIR"))
	}
	if err != nil {
		return nil, nil, err
	}
	files := make([]File, 0, graph.Len())
	gathered := map[string]int{}
	for v := range graph.Len() {
		switch node := graph.Node(v); node.Kind {
		case sdk.KindFile:
			files = append(files, File{Vertex: v, ID: graph.ID(v), Description: node.Title, Symbols: node.Symbols})
		case sdk.KindSymbol:
			file := FileID(graph, v)
			if _, listed := graph.ByID(file); listed || node.File == "" {
				continue
			}
			at, known := gathered[file]
			if !known {
				at = len(files)
				gathered[file] = len(files)
				files = append(files, File{Vertex: v, ID: file})
			}
			files[at].Symbols = append(files[at].Symbols, sdk.Symbol{Name: node.Title, Line: node.Line})
		}
	}
	return graph, files, nil
}

// FileID returns the id of a file. For a symbol it returns the id of its file, even if the graph has no node for that.
func FileID(graph *core.Graph, v core.Vertex) string {
	return strings.TrimSuffix(graph.ID(v), graph.Node(v).ID) + graph.Node(v).File
}

// Param is the parameter that names a file.
func Param(field *string) query.Param {
	return query.Param{
		Name: "file", ToolName: "file_path", Arg: "FILE", Required: true, Names: query.File, Value: query.String(field),
		Doc: "the file's path from the project's root, or an end of it that only one file has",
	}
}

// Find returns the file with the typed path, or the only file whose path ends with it.
func Find(session *query.Session, graph *core.Graph, files []File, typed string) (File, error) {
	located := lookup.Locate(session, strings.ReplaceAll(typed, `\`, "/"))
	for _, matches := range []func(File) bool{
		func(one File) bool {
			return one.ID == located || one.ID == typed || graph.File(one.Vertex) == located
		},
		func(one File) bool {
			return strings.HasSuffix(one.ID, "/"+located) || strings.HasSuffix(one.ID, ":"+located)
		},
	} {
		found := slices.DeleteFunc(slices.Clone(files), func(one File) bool { return !matches(one) })
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			others := list.Map(found, func(one File) core.Vertex { return one.Vertex })
			return File{}, query.Errorf(query.Ambiguous, "%s is ambiguous. It matches:%s", typed, lookup.IDLines(graph, others)).
				Try("Use the full path.")
		}
	}
	var advice []string
	if near := graph.NearMisses(typed); len(near) > 0 {
		advice = append(advice, "Did you mean:"+lookup.IDLines(graph, near))
	}
	if len(files) > 0 && graph.Origin(files[0].Vertex).Freshness == sdk.Stored {
		advice = append(advice, "If the file is new, write the map again with "+session.Command("map")+".")
	}
	return File{}, query.Errorf(query.FileNotFound, "File not found in graph: %s", typed).Try(strings.Join(advice, "\n"))
}

// Sources names where the outlines came from.
func Sources(graph *core.Graph, files []File) string {
	var names []string
	for _, one := range files {
		if name := graph.Origin(one.Vertex).Source; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}

// Names returns the names of some symbols.
func Names(symbols []sdk.Symbol) []string {
	return list.Map(symbols, func(symbol sdk.Symbol) string { return symbol.Name })
}
