package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/ops"
)

func (a *app) plan() *cobra.Command {
	var request ops.PlanRequest
	command := &cobra.Command{
		Use:   "plan [REF]",
		Short: "Order the unfinished work into phases, and explain what is stuck",
		Long:  "Order the unfinished work into phases, and explain what is stuck.\n\nWith REF, keep only what that still needs.",
		Example: `  spectool plan
  spectool plan checkout --format markdown
  spectool plan --tasks --format dot | dot -Tsvg > plan.svg`,
		Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeSpecs(1),
	}
	command.Flags().BoolVar(&request.Tasks, "tasks", false, "plan tasks too")
	command.Flags().BoolVar(&request.Fail, "fail", false, "exit 3 if anything is deadlocked")
	return a.asks(command, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		if len(args) > 0 {
			request.Target = args[0]
		}
		return session.Plan(ctx, request)
	})
}

func (a *app) next() *cobra.Command {
	var request ops.NextRequest
	command := &cobra.Command{
		Use:     "next",
		Short:   "List what can start now, the most pressing first",
		Example: "  spectool next\n  spectool next --tasks --json",
		Args:    cobra.NoArgs,
	}
	command.Flags().BoolVar(&request.Tasks, "tasks", false, "offer tasks too")
	return a.asks(command, func(ctx context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		return session.Next(ctx, request)
	})
}
