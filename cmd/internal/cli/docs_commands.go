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
	}, a.docsBuild(), a.docsInject())
}

func (a *app) docsBuild() *cobra.Command {
	var request ops.BuildRequest
	command := &cobra.Command{
		Use:   "build --out DIR",
		Short: "Write linked Markdown pages for GitHub, MkDocs or Docusaurus",
		Long: `Write linked Markdown pages for GitHub, MkDocs or Docusaurus: an index with the
graph and the plan, a page for each spec and code area, and a page of cycles.

Only pages that changed are written, and only pages that spectool wrote are
replaced or removed.`,
		Example: `  spectool docs build --out docs/dependencies
  spectool docs build --out docs/dependencies --check
  spectool docs build --out docs/dependencies --source-url https://example.com/shop/blob/main`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.StringVar(&request.Out, "out", "", "the `DIR` for the pages")
	flags.BoolVar(&request.Check, "check", false, "write nothing, and exit 3 if a page is stale")
	flags.StringArrayVar(&request.SourceURLs, "source-url", nil, "link to files below this `URL` of the project root; or PROJECT=URL; or none (default: relative links)")
	_ = command.MarkFlagDirname("out")
	return a.asks(command, func(ctx context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		if a.input != "" && request.SourceURLs == nil { // which is no file of the project
			request.SourceURLs = []string{ops.NoSourceLinks}
		}
		return session.BuildDocs(ctx, request)
	})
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
