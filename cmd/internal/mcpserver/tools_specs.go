package mcpserver

import (
	"context"

	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/sdk"
)

const anyReference = "an id, a number, a slug, a short id such as fn-1, or a file's path"

func specTools() []tool {
	return []tool{depsTool(), dependencyGraphTool(), planTool(), nextTool(), renderTool(), pluginsTool()}
}

func depthParameter(about string) parameter {
	return parameter{name: "depth", kind: count, about: about + " 0 for no limit.", byDefault: sdk.Int(ops.DefaultDepth)}
}

func depsTool() tool {
	const items = "[path status title depth:integer] "
	return tool{
		name: "deps", title: "Dependencies of a spec or file",
		about: "Show what one spec or source file needs, what needs it, and what is related. Use mode impact before changing a spec.",
		when:  "before working on one spec or file, for what it needs and what a change would affect.",
		parameters: []parameter{
			{name: "specPath", required: true, about: "The spec or file: " + anyReference + "."},
			{
				name: "mode", choices: ops.Names(ops.DepsModes), byDefault: sdk.String(ops.Complete),
				about: "complete: direct neighbours. upstream: all that it needs. downstream: all that needs it. impact: both, and related.",
			},
			depthParameter("Most steps to follow, in modes other than complete."),
			{name: "code", kind: flag, about: "Add the files that a spec mentions, or the specs that mention a file."},
		},
		returns: "spec mode current{path status title kind state readiness file} total:integer " +
			"dependsOn" + items + "requiredBy" + items + "related" + items + "upstream" + items + "downstream" + items + "parents" + items + "children" + items +
			"missing[] external[] cycle[] mentions[path status file line:integer] mentioned_by[path status file line:integer] beyond_depth{upstream:integer downstream:integer}",
		narrow: "a smaller depth, or one direction as mode",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Deps(ctx, ops.DepsRequest{
				Ref: given.text("specPath"), Mode: ops.DepsMode(given.text("mode")), Depth: given.count("depth", ops.DefaultDepth), Code: given.isSet("code"),
			})
		},
	}
}

func dependencyGraphTool() tool {
	return tool{
		name: "dependency-graph", title: "Every spec with its relations",
		about: "List every spec with its status and relations. For one spec use deps; for an order of work use plan.",
		parameters: []parameter{
			{name: "includeArchived", kind: flag, about: "List archived specs too."},
			{name: "format", choices: ops.GraphShapes, byDefault: sdk.String(ops.GraphShapes[0]), about: "The shape of the listing."},
		},
		returns: "specs[path status dependsOn[] requiredBy[] related[]] edges[from to kind] archived_hidden:integer",
		narrow:  "deps for one spec, or render with filters",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Graph(ctx, ops.GraphRequest{Shape: given.text("format"), Archived: given.isSet("includeArchived")})
		},
	}
}

func planTool() tool {
	return tool{
		name: "plan", title: "Order of the unfinished work",
		about: "Order the unfinished specs into phases, with the critical path, and the cause and fix of each deadlock.",
		when:  "for the order of all unfinished work, or why something is stuck.",
		parameters: []parameter{
			{name: "target", about: "Keep only what this spec still needs: " + anyReference + "."},
			{name: "tasks", kind: flag, about: "Plan the tasks inside specs too."},
		},
		returns: "summary{unfinished:integer ready:integer blocked:integer deadlocked:integer phases:integer} " +
			"specs[id title status deps[] readiness blocked_by[] unblocks[]] phases[phase:integer specs[id title status deps[]]] " +
			"deadlocked[id status unresolved_deps[] cause fix] critical_path[]",
		narrow: "target, or next for only what can start",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Plan(ctx, ops.PlanRequest{Target: given.text("target"), Tasks: given.isSet("tasks")})
		},
	}
}

func nextTool() tool {
	return tool{
		name: "next", title: "What can start now",
		about:      "List the work that nothing blocks, the most pressing first, each with its reason.",
		when:       "to choose what to work on.",
		parameters: []parameter{{name: "tasks", kind: flag, about: "Offer the tasks inside specs too."}},
		returns:    "ready[id title reason]",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Next(ctx, ops.NextRequest{Tasks: given.isSet("tasks")})
		},
	}
}

func renderTool() tool {
	return tool{
		name: "render", title: "Draw the graph",
		about: "Give the graph, or the part around focus, as nodes and edges (TOON by default) or as a drawing: format tree, mermaid or dot. " +
			"An arrow points from the dependent to what it needs.",
		when: "for a diagram, or a filtered part of the graph.",
		parameters: []parameter{
			{name: "focus", kind: paths, about: "Keep what lies within depth of these specs or files."},
			depthParameter("Most steps from focus."),
			{name: "kind", kind: words, choices: append(ops.Names(ops.NodeKinds), "all"), about: "Keep these kinds of node. Default: all but task and external."},
			{name: "status", kind: words, about: "Keep these statuses: as written, or a state or readiness such as done or blocked."},
			{name: "tag", kind: words, about: "Keep nodes with one of these tags."},
			{name: "area", kind: words, about: "Keep nodes whose area starts with one of these."},
			{name: "open", kind: flag, about: "Keep only unfinished work."},
			{name: "archived", kind: flag, about: "Show archived specs too."},
			{name: "connected", kind: flag, about: "Leave out nodes that have no edge."},
			{name: "code", kind: flag, about: "Add the files that specs mention."},
			{name: "reduce", kind: flag, about: "Leave out edges that a longer chain implies."},
			{name: "group_by", choices: ops.Groupings, about: "Cluster the nodes."},
			{name: "collapse", kind: count, about: "Merge files into their folders, this many deep."},
			{name: "direction", choices: ops.Names(ops.Directions), about: "The way that arrows run."},
		},
		narrow:   "focus and depth, kind, status, tag, area, open, connected, reduce or collapse",
		renderer: toonRenderer, rendererChosenBy: "format",
		ask: func(ctx context.Context, session *ops.Session, given arguments) (*ops.Answer, error) {
			return session.Render(ctx, ops.RenderRequest{
				Focus: given.list("focus"), Depth: given.count("depth", ops.DefaultDepth),
				Kinds: given.list("kind"), Statuses: given.list("status"), Tags: given.list("tag"), Areas: given.list("area"),
				Open: given.isSet("open"), Archived: given.isSet("archived"), Connected: given.isSet("connected"), Code: given.isSet("code"),
				Reduce: given.isSet("reduce"), GroupBy: given.text("group_by"), Collapse: given.count("collapse", 0), Direction: given.text("direction"),
			})
		},
	}
}

func pluginsTool() tool {
	return tool{
		name: "list_plugins", title: "Installed sources and renderers",
		about:        "List the installed sources and renderers, which sources apply to the project, and why any plugin is unusable.",
		when:         "if you do not know what a project holds, for the sources that apply to it.",
		returns:      "plugins[name kind version builtin:boolean description applies:boolean problem]",
		readsNoGraph: true,
		ask: func(ctx context.Context, session *ops.Session, _ arguments) (*ops.Answer, error) {
			return session.Plugins(ctx)
		},
	}
}
