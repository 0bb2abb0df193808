package mcpserver

import (
	"context"

	"github.com/spectool/spectool/cmd/internal/ops"
)

// codeTools are code-graph's, under its names and parameters.
func codeTools() []tool {
	const fromMap = " Reads the stored map, or scans the code if there is none."
	const matches = "query source total:integer results[file description symbols[] score:integer] "
	file := parameter{name: "file_path", required: true, about: "The file's path from the project's root, or an end of it that only one file has."}
	query := parameter{name: "query", required: true, about: "Words that must all match, in any case."}
	return []tool{
		{
			name: "generate_graph", title: "Write the code map", writes: true,
			about:   "Scan the code and write llm-code-graph.md in the project's root. If the project keeps that map, call this after changing code.",
			returns: "success:boolean files_scanned:integer map_file map_files[]",
			ask: func(ctx context.Context, session *ops.Session, _ arguments) (*ops.Answer, error) {
				return session.Map(ctx, ops.MapRequest{})
			},
		},
		{
			name: "get_project_graph", title: "The whole code map", readsNoGraph: true,
			about: "Give the whole code map as text. It can be long: search_graph finds a part." + fromMap,
			read:  readMap,
		},
		{
			name: "get_file_symbols", title: "What a file declares",
			about:      "List the symbols that one file declares." + fromMap,
			parameters: []parameter{file},
			returns:    "file symbols[] source",
			ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
				return session.Symbols(ctx, given.text(file.name))
			},
		},
		{
			name: "trace_dependencies", title: "A file's direct neighbours",
			about:      "List what one file imports and what imports it, one step each way. For any depth use affected or deps." + fromMap,
			parameters: []parameter{file},
			returns:    "file blast_radius:integer outgoing[file relation] incoming[file relation] source",
			ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
				return session.Trace(ctx, given.text(file.name))
			},
		},
		{
			name: "search_graph", title: "Find files and specs",
			about:      "Find files by path, symbol or description, and specs by id, title or tag, best first." + fromMap,
			when:       "to find a file or a spec by name.",
			parameters: []parameter{query},
			returns:    matches + "specs[id title status score:integer]",
			narrow:     "more words in query",
			ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
				return session.Search(ctx, ops.SearchRequest{Query: given.text(query.name)})
			},
		},
		{
			name: "search_symbols", title: "Find symbols",
			about:      "Find the files that declare a symbol whose name matches, best first." + fromMap,
			parameters: []parameter{query, {name: "type", about: "Keep this kind of symbol, such as function or class, where kinds are known."}},
			returns:    matches + "type",
			narrow:     "a longer query, or type",
			ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
				request := ops.SearchRequest{Query: given.text(query.name), SymbolsOnly: true}
				if kind := given.text("type"); kind != "all" { // which answers give for no filter
					request.Kind = kind
				}
				return session.Search(ctx, request)
			},
		},
		{
			name: "add_reflection", title: "Record a lesson", writes: true,
			about: "Add a lesson for later work to llm-agent-project-learnings.md in the project's root. An exact repeat is skipped, and the answer says so.",
			parameters: []parameter{
				{name: "category", required: true, about: "One word, such as LOGIC, ENV, DEP, STYLE, VERSION, SKILL or BUG."},
				{name: "lesson", required: true, about: "What was learnt, in up to 500 characters."},
			},
			returns: "success:boolean entry added:boolean duplicate:boolean",
			ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
				return session.Reflect(ctx, given.text("category"), given.text("lesson"))
			},
		},
		{
			name: "get_reflections", title: "The project's lessons", readsNoGraph: true,
			about:      "List the lessons that earlier work on the project recorded.",
			when:       "at the start of a task, for lessons from earlier work.",
			parameters: []parameter{{name: "category", about: "Keep this category, in any case."}},
			returns:    "total:integer lessons[category text]",
			narrow:     "category",
			ask: func(_ context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
				return session.Reflections(given.text("category"))
			},
		},
	}
}
