package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/ops"
)

func (a *app) deps() *cobra.Command {
	var request ops.DepsRequest
	command := &cobra.Command{
		Use:   "deps REF",
		Short: "Show what a spec or file needs, and what needs it",
		Long:  "Show what a spec or file needs, and what needs it.\n\nREF is an id, a number, a slug, a short id such as fn-1, or a path.",
		Example: `  spectool deps 20
  spectool deps 20 --impact
  spectool deps checkout --upstream --depth 0 --json
  spectool deps src/cart/cart.ts --code`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeSpecs(1),
	}
	flags := command.Flags()
	modes := map[ops.DepsMode]*bool{
		ops.Complete:   flags.Bool("complete", false, "direct neighbours (the default)"),
		ops.Upstream:   flags.Bool("upstream", false, "all that it needs, nearest first"),
		ops.Downstream: flags.Bool("downstream", false, "all that needs it, nearest first"),
		ops.Impact:     flags.Bool("impact", false, "upstream, downstream and related"),
	}
	flags.IntVarP(&request.Depth, "depth", "D", ops.DefaultDepth, "follow at most `N` steps; 0 for no limit")
	flags.BoolVar(&request.Chain, "graph", false, "show the tree of dependencies")
	flags.BoolVar(&request.Code, "code", false, "add the files that a spec mentions, or the specs that mention a file")
	return a.asks(command, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		for _, mode := range ops.DepsModes {
			if *modes[mode] && request.Mode != "" {
				return nil, fault.New(fault.Usage, "--%s and --%s cannot be used together", request.Mode, mode).Try("--impact shows both directions.")
			} else if *modes[mode] {
				request.Mode = mode
			}
		}
		request.Ref = args[0]
		return session.Deps(ctx, request)
	})
}

func (a *app) render() *cobra.Command {
	var request ops.RenderRequest
	command := &cobra.Command{
		Use:   "render [REF...]",
		Short: "Draw the graph, or the part around some specs or files",
		Long:  "Draw the graph, or the part around some specs or files.\n\nAn arrow points from the dependent to what it needs. The default format is tree.",
		Example: `  spectool render --format dot | dot -Tsvg > specs.svg
  spectool render 20 --depth 2 --format mermaid
  spectool render --open --reduce --group-by area --format dot
  spectool render --collapse 2 --format dot`,
		ValidArgsFunction: a.completeSpecs(0),
	}
	flags := command.Flags()
	flags.IntVarP(&request.Depth, "depth", "D", ops.DefaultDepth, "keep what lies within `N` steps of the REFs; 0 for no limit")
	flags.StringSliceVar(&request.Kinds, "kind", nil, "keep these `KINDS` of node, or all (default: all but task and external)")
	flags.StringSliceVar(&request.Statuses, "status", nil, "keep these `STATUSES`, as written or as a state or readiness")
	flags.StringSliceVar(&request.Tags, "tag", nil, "keep nodes with one of these `TAGS`")
	flags.StringSliceVar(&request.Areas, "area", nil, "keep nodes whose area starts with one of these `PREFIXES`")
	flags.BoolVar(&request.Open, "open", false, "keep only unfinished work")
	flags.BoolVar(&request.Archived, "archived", false, "show archived specs too")
	flags.BoolVar(&request.Connected, "connected", false, "leave out nodes that have no edge")
	flags.BoolVar(&request.Code, "code", false, "add the files that specs mention")
	flags.BoolVar(&request.Reduce, "reduce", false, "leave out edges that a longer chain implies")
	flags.StringVar(&request.GroupBy, "group-by", "", "cluster by `KEY`: area, status, source, project or parent")
	flags.IntVar(&request.Collapse, "collapse", 0, "merge files into their folders, `N` deep")
	flags.StringVar(&request.Direction, "direction", "", "the `WAY` that arrows run: LR, RL, TB or BT")
	completeChoices(command, "kind", ops.NodeKinds)
	completeChoices(command, "group-by", ops.Groupings)
	completeChoices(command, "direction", ops.Directions)
	return a.asks(command, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		request.Focus = args
		return session.Render(ctx, request)
	})
}

func (a *app) graph() *cobra.Command {
	var request ops.GraphRequest
	command := &cobra.Command{
		Use:     "graph",
		Short:   "List every spec with its relations",
		Example: "  spectool graph\n  spectool graph --shape edge-list --archived --json",
		Args:    cobra.NoArgs,
	}
	command.Flags().StringVar(&request.Shape, "shape", ops.GraphShapes[0], "the listing's `SHAPE`: adjacency-list or edge-list")
	command.Flags().BoolVar(&request.Archived, "archived", false, "list archived specs too")
	completeChoices(command, "shape", ops.GraphShapes)
	return a.asks(command, func(ctx context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		return session.Graph(ctx, request)
	})
}
