package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/ops"
)

func (a *app) cycles() *cobra.Command {
	var request ops.CyclesRequest
	command := &cobra.Command{
		Use:   "cycles",
		Short: "Find the cycles among specs or files, and the edges to cut",
		Long:  "Find the cycles among specs or files, and the edges to cut.\n\nWith no filter, show statistics, groups and cuts. With any filter, sort or limit, list cycles too.",
		Example: `  spectool cycles
  spectool cycles --runtime-only --fail
  spectool cycles --area billing --max-cycles 10
  spectool cycles --format dot | dot -Tsvg > cycles.svg`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.StringSliceVar(&request.Areas, "area", nil, "keep cycles with a member whose area starts with one of these `PREFIXES`")
	rows := flags.Int("max-cycles", ops.DefaultCycleRows, "list at most `N` cycles; totals do not change")
	shortest := flags.Int("min-cycle-length", ops.DefaultMinCycleLength, "keep cycles of at least `N` members; 1 shows self-loops")
	longest := flags.Int("max-cycle-length", ops.DefaultMaxCycleLength, "count cycles of at most `N` members")
	flags.BoolVar(&request.CrossFileOnly, "cross-file-only", false, "keep cycles through more than one file")
	flags.BoolVar(&request.CrossAreaOnly, "cross-area-only", false, "keep cycles through more than one area")
	flags.StringVar(&request.SortBy, "sort-by", "", "the `ORDER` of the list: length, file_count or entity_count")
	includeFiles := flags.Bool("include-files", true, "name each cycle's files")
	flags.BoolVar(&request.KeepIgnored, "ignore-rpgignore", false, "keep cycles that .rpgignore would drop")
	flags.BoolVar(&request.RuntimeOnly, "runtime-only", false, "leave out type-only and lazy imports")
	flags.StringSliceVar(&request.EdgeKinds, "edge-kinds", nil, "follow these `KINDS` of edge, or all (default: every dependency but data_flow)")
	flags.BoolVar(&request.AllCuts, "all-cuts", false, "show every cut, group and member")
	flags.BoolVar(&request.Fail, "fail", false, "exit 3 if there is a cycle")
	completeChoices(command, "sort-by", ops.CycleOrders)
	return a.asks(command, func(ctx context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		ifGiven := func(flag string, value *int) *int {
			if flags.Changed(flag) {
				return value
			}
			return nil
		}
		request.MaxCycles, request.OmitFiles = ifGiven("max-cycles", rows), !*includeFiles
		request.MinLength, request.MaxLength = ifGiven("min-cycle-length", shortest), ifGiven("max-cycle-length", longest)
		return session.Cycles(ctx, request)
	})
}

func (a *app) why() *cobra.Command {
	return a.asks(&cobra.Command{
		Use:     "why A B",
		Short:   "Show the shortest chain by which A needs B",
		Example: "  spectool why refunds accounts\n  spectool why 20 src/cart/cart.ts",
		Args:    cobra.ExactArgs(2), ValidArgsFunction: a.completeSpecs(2),
	}, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		return session.Why(ctx, ops.WhyRequest{From: args[0], To: args[1]})
	})
}

func (a *app) affected() *cobra.Command {
	var request ops.AffectedRequest
	command := &cobra.Command{
		Use:               "affected [FILE...]",
		Short:             "Show the files and specs that a change touches",
		Example:           "  spectool affected src/cart/cart.ts\n  spectool affected --since origin/main --format markdown",
		ValidArgsFunction: completeFiles,
	}
	command.Flags().StringVar(&request.Since, "since", "", "take every file changed since `GITREF`, uncommitted ones too")
	return a.asks(command, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		request.Files = args
		return session.Affected(ctx, request)
	})
}

func (a *app) check() *cobra.Command {
	var request ops.CheckRequest
	command := &cobra.Command{
		Use:   "check",
		Short: "List every problem, and exit 3 on errors",
		Example: `  spectool check
  spectool check --baseline spectool-baseline.json --update-baseline
  spectool check --baseline spectool-baseline.json --format sarif -o spectool.sarif`,
		Args: cobra.NoArgs,
	}
	command.Flags().BoolVar(&request.Notes, "notes", false, "add notes: implied edges, specs with no relations, mentions of files that are gone")
	command.Flags().StringVar(&request.Baseline, "baseline", "", "accept the findings in this `FILE`")
	command.Flags().BoolVar(&request.UpdateBaseline, "update-baseline", false, "write today's findings to the baseline")
	return a.asks(command, func(ctx context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		return session.Check(ctx, request)
	})
}
