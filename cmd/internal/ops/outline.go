package ops

import (
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// outline is one file with its declarations.
type outline struct {
	// vertex is the file's, or its first symbol's where a source gives no files.
	vertex      core.Vertex
	file        string
	description string
	symbols     []sdk.Symbol
}

// loadOutlines prefers the stored map, so that no code is parsed.
func (s *Session) loadOutlines(ctx context.Context, more sdk.Content) (*core.Graph, []outline, error) {
	graph, err := s.Load(ctx, workspace.Need{Content: sdk.ContentCode | sdk.ContentOutlines | more, Code: workspace.MapFirst})
	if err != nil && fault.Of(err).Kind == fault.NoSource {
		err = s.noGraph()
	}
	if err != nil {
		return nil, nil, err
	}
	var outlines []outline
	gathered := map[string]int{}
	for v := range graph.Len() {
		switch node := graph.Node(v); node.Kind {
		case sdk.KindFile:
			outlines = append(outlines, outline{vertex: v, file: graph.ID(v), description: node.Title, symbols: node.Symbols})
		case sdk.KindSymbol:
			file := strings.TrimSuffix(graph.ID(v), node.ID) + node.File
			if _, listed := graph.ByID(file); listed || node.File == "" {
				continue
			}
			at, known := gathered[file]
			if !known {
				at, gathered[file], outlines = len(outlines), len(outlines), append(outlines, outline{vertex: v, file: file})
			}
			outlines[at].symbols = append(outlines[at].symbols, sdk.Symbol{Name: node.Title, Line: node.Line})
		}
	}
	return graph, outlines, nil
}

// findOutline takes a path, or the end of one that only one file has.
func (s *Session) findOutline(ctx context.Context, typed string) (*core.Graph, outline, error) {
	graph, outlines, err := s.loadOutlines(ctx, 0)
	if err != nil {
		return nil, outline{}, err
	}
	located := s.Locate(strings.ReplaceAll(typed, `\`, "/"))
	for _, matches := range []func(outline) bool{
		func(one outline) bool {
			return one.file == located || one.file == typed || graph.File(one.vertex) == located
		},
		func(one outline) bool {
			return strings.HasSuffix(one.file, "/"+located) || strings.HasSuffix(one.file, ":"+located)
		},
	} {
		found := slices.DeleteFunc(slices.Clone(outlines), func(one outline) bool { return !matches(one) })
		if len(found) == 1 {
			return graph, found[0], nil
		}
		if len(found) > 1 {
			others := mapped(found, func(one outline) core.Vertex { return one.vertex })
			return nil, outline{}, fault.New(fault.Ambiguous, "%s is ambiguous. It matches:%s", typed, idLines(graph, others)).Try("Use the full path.")
		}
	}
	var advice []string
	if near := graph.NearMisses(typed); len(near) > 0 {
		advice = append(advice, "Did you mean:"+idLines(graph, near))
	}
	if sourcesOf(graph, outlines) == workspace.StoredMap {
		advice = append(advice, "If the file is new, write the map again.")
	}
	return nil, outline{}, fault.New(fault.FileNotFound, "File not found in graph: %s", typed).Try(strings.Join(advice, "\n"))
}

// sourcesOf names where the outlines came from.
func sourcesOf(graph *core.Graph, outlines []outline) string {
	var names []string
	for _, one := range outlines {
		if name := graph.Origin(one.vertex).Source; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}

func symbolNames(symbols []sdk.Symbol) sdk.Strings {
	return mapped(symbols, func(symbol sdk.Symbol) string { return symbol.Name })
}

// Symbols lists what a file declares.
func (s *Session) Symbols(ctx context.Context, file string) (*Answer, error) {
	graph, found, err := s.findOutline(ctx, file)
	if err != nil {
		return nil, err
	}
	source := graph.Origin(found.vertex).Source
	answer := s.answer("symbols", graph, about(setOf(graph, []core.Vertex{found.vertex})))
	answer.Document = func() sdk.Object {
		return sdk.Object{field("file", sdk.String(found.file)), field("symbols", symbolNames(found.symbols)), field("source", sdk.String(source))}
	}
	answer.Report = func() []sdk.Section {
		section := sentence(code(found.file), plain(": "+Count(len(found.symbols), "symbol")), muted(" (from "+source+")"))
		section.Items = mapped(found.symbols, func(symbol sdk.Symbol) sdk.Item {
			if symbol.Context == "" {
				return codeItem(symbol.Name)
			}
			return sdk.Item{Text: sdk.Line{code(symbol.Name), muted("  " + symbol.Context)}}
		})
		return []sdk.Section{section}
	}
	answer.Picture = func() sdk.Picture {
		names := slices.Compact(slices.Sorted(slices.Values(symbolNames(found.symbols))))
		return listPicture("Symbols", names, func(name string) (sdk.PictureNode, string) {
			return sdk.PictureNode{ID: name, Kind: sdk.KindSymbol, File: found.file, Source: source}, found.file
		})
	}
	return answer, nil
}
