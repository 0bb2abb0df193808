package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/ops"
)

func (a *app) docs() *cobra.Command {
	return parent(&cobra.Command{
		Use: "docs", Short: "Keep dependency pages and diagrams current in your docs",
		Example: "  spectool docs build --out docs/dependencies\n  spectool docs inject README.md --check",
	}, a.docsInject())
}

func (a *app) docsInject() *cobra.Command {
	command := &cobra.Command{
		Use:   "inject FILE...",
		Short: "Refresh the marked blocks of Markdown or MDX files",
		Long: `Refresh the marked blocks of Markdown or MDX files, and keep every other byte.

A block holds the output of the read-only command in its opening marker:

  <!-- spectool render 20 --format mermaid -->
  <!-- /spectool -->

In MDX, write the markers as {/* spectool plan */} and {/* /spectool */}.`,
		Example: "  spectool docs inject README.md docs/*.md\n  spectool docs inject README.md --check",
		Args:    cobra.MinimumNArgs(1), ValidArgsFunction: completeFiles,
	}
	check := command.Flags().Bool("check", false, "write nothing, and exit 3 if a block is stale")
	return a.asks(command, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		return session.Inject(ctx, ops.InjectRequest{Files: args, Check: *check, Run: a.markerRunner(session.Workspace).run})
	})
}
