package mcpserver

import (
	"context"
	"strconv"

	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/sdk"
)

func analysisTools() []tool { return []tool{cyclesTool(), whyTool(), affectedTool(), checkTool()} }

func cyclesTool() tool {
	return tool{
		name: "detect_cycles", title: "Cycles, and the edges to cut",
		about: "Find dependency cycles among specs or files, and the edges to cut. Call with no parameters first, for statistics, areas and cuts; " +
			"any filter, sort or limit adds the cycles themselves. Answers in TOON by default.",
		when: "with no parameters, for circular dependencies; then follow its next_step.",
		// No schema default for the counts: a client that fills them in would always get rows.
		parameters: []parameter{
			{name: "area", kind: commaText, about: "Keep cycles with a member whose area starts with one of these, separated by commas."},
			{name: "max_cycles", kind: count, about: "Most cycles to list; " + strconv.Itoa(ops.DefaultCycleRows) + " unless given. Totals do not change."},
			{name: "min_cycle_length", kind: count, about: "Fewest members of a cycle; " + strconv.Itoa(ops.DefaultMinCycleLength) + " unless given. 1 shows self-loops."},
			{name: "max_cycle_length", kind: count, least: 1, about: "Most members of a cycle; " + strconv.Itoa(ops.DefaultMaxCycleLength) + " unless given."},
			{name: "cross_file_only", kind: flag, about: "Keep cycles through more than one file."},
			{name: "cross_area_only", kind: flag, about: "Keep cycles through more than one area."},
			{name: "sort_by", choices: ops.CycleOrders, about: "The order of the list; length unless given."},
			{name: "include_files", kind: flag, byDefault: sdk.Bool(true), about: "Name each cycle's files."},
			{name: "ignore_rpgignore", kind: flag, about: "Keep cycles that .rpgignore would drop."},
			{name: "runtime_only", kind: flag, about: "Leave out type-only and lazy imports."},
			{name: "edge_kinds", kind: words, about: "Follow these kinds of edge, or all. Default: every dependency but data_flow."},
			{name: "all_cuts", kind: flag, about: "Show every cut and group member, not only the first."},
		},
		narrow:   "area, max_cycles, max_cycle_length or runtime_only",
		renderer: toonRenderer,
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Cycles(ctx, ops.CyclesRequest{
				Areas: given.list("area"), MaxCycles: given.givenCount("max_cycles"),
				MinLength: given.givenCount("min_cycle_length"), MaxLength: given.givenCount("max_cycle_length"),
				CrossFileOnly: given.isSet("cross_file_only"), CrossAreaOnly: given.isSet("cross_area_only"), SortBy: given.text("sort_by"),
				OmitFiles: given.isCleared("include_files"), KeepIgnored: given.isSet("ignore_rpgignore"), RuntimeOnly: given.isSet("runtime_only"),
				EdgeKinds: given.list("edge_kinds"), AllCuts: given.isSet("all_cuts"),
			})
		},
	}
}

func whyTool() tool {
	return tool{
		name: "why", title: "Why one thing needs another",
		about: "Show the shortest chain by which one spec or file needs another, each step with its file and line. path is empty if there is none.",
		parameters: []parameter{
			{name: "from", required: true, about: "The dependent: " + anyReference + "."},
			{name: "to", required: true, about: "What it may need, named likewise."},
		},
		returns: "from to path[] steps[from to kind file line:integer]",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Why(ctx, ops.WhyRequest{From: given.text("from"), To: given.text("to")})
		},
	}
}

func affectedTool() tool {
	return tool{
		name: "affected", title: "What a change touches",
		about: "From changed files to the files that import them, at any depth, and the specs that mention any. Give files, since, or both.",
		when:  "before or after editing code, for the files and specs that the change touches.",
		parameters: []parameter{
			{name: "files", kind: paths, about: "Changed files or folders, from the project's root."},
			{name: "since", about: "A git ref: take every file changed since, uncommitted ones too."},
		},
		returns: "changed[] specs[id status reason file line:integer] files[id depth:integer reason]",
		narrow:  "fewer files, or a nearer since",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Affected(ctx, ops.AffectedRequest{Files: given.list("files"), Since: given.text("since")})
		},
	}
}

func checkTool() tool {
	return tool{
		name: "check", title: "Every problem, with its fix",
		about: "List every problem in the project, errors first, each with its file, line and fix: unreadable files, missing references, cycles and more. " +
			"Findings are an answer, not a failure: see summary.errors.",
		when:       "after editing specs, for broken references and cycles.",
		parameters: []parameter{{name: "notes", kind: flag, about: "Add notes: implied edges, specs with no relations, mentions of files that are gone."}},
		returns:    "summary{errors:integer warnings:integer notes:integer}",
		narrow:     "source",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Check(ctx, ops.CheckRequest{Notes: given.isSet("notes")})
		},
	}
}
