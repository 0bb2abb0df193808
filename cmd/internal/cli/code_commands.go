package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/ops"
)

func (a *app) codeMap() *cobra.Command {
	var request ops.MapRequest
	command := &cobra.Command{
		Use: "map", Aliases: []string{"generate"},
		Short:   "Write the code map, llm-code-graph.md",
		Example: "  spectool map\n  spectool map --check\n  spectool map --watch",
		Args:    cobra.NoArgs,
	}
	command.Flags().BoolVar(&request.Check, "check", false, "write nothing, and exit 3 if the map is stale")
	watch := command.Flags().Bool("watch", false, "write the map again whenever the code changes, until interrupted")
	once := a.asks(command, func(ctx context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		return session.Map(ctx, request)
	}).RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case !*watch:
			return once(command, args)
		case request.Check:
			return fault.New(fault.Usage, "--check and --watch cannot be used together")
		}
		return a.repeatOnChange(command.Context(), func(watch func(path string)) error {
			request.Watch = watch
			return once(command, args)
		})
	}
	return command
}

func (a *app) symbols() *cobra.Command {
	return a.asks(&cobra.Command{
		Use: "symbols FILE", Short: "List what a file declares",
		Example: "  spectool symbols src/cart/cart.ts",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: completeFiles,
	}, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		return session.Symbols(ctx, args[0])
	})
}

func (a *app) search() *cobra.Command {
	return a.asks(&cobra.Command{
		Use: "search QUERY", Short: "Find files by path, symbol or description, and specs by title",
		Example: "  spectool search invoice\n  spectool search cart total --json",
		Args:    cobra.MinimumNArgs(1),
	}, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		return session.Search(ctx, ops.SearchRequest{Query: strings.Join(args, " ")})
	})
}

func (a *app) reflect() *cobra.Command {
	return a.asks(&cobra.Command{
		Use: "reflect CATEGORY LESSON", Short: "Add a lesson to llm-agent-project-learnings.md",
		Example: `  spectool reflect ENV "The tests need a UTF-8 locale."`,
		Args:    cobra.MinimumNArgs(2),
	}, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		return session.Reflect(ctx, args[0], strings.Join(args[1:], " "))
	})
}

func (a *app) reflections() *cobra.Command {
	command := &cobra.Command{
		Use: "reflections", Short: "List the project's lessons",
		Example: "  spectool reflections --category env",
		Args:    cobra.NoArgs,
	}
	category := command.Flags().String("category", "", "keep the lessons of this `CATEGORY`")
	return a.asks(command, func(_ context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		return session.Reflections(*category)
	})
}
