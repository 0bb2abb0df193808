package cli

import (
	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/mcpserver"
	"github.com/spectool/spectool/core/query"
)

func (a *app) mcp() *cobra.Command {
	var config mcpserver.Config
	command := &cobra.Command{
		Use: "mcp", GroupID: groupTools,
		Short: "Serve these questions to agents, over MCP on standard input and output",
		Long: `Serve these questions to agents, over MCP on standard input and output.

The server reads and writes only in the folders that --root names. Without --root it
stays in the client's roots, or else in the project where it starts, with that project's
worktrees and workspace.

A call may name a project in those folders with project_path. For one that does not, -C,
--source and -d apply as they do to any command.`,
		Example: examples("mcp --tools core", "mcp --root ~/src --read-only", "mcp --tools next,deps,affected"),
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := command.Flags()
	flags.StringArrayVar(&config.Roots, "root", nil, "read and write only below `DIR`; repeat for several")
	flags.BoolVar(&config.ReadOnly, "read-only", false, "hide the tools that write")
	flags.StringSliceVar(&config.Tools, "tools", nil, "offer only these tools, as `A,B`; core stands for those that most agents need")
	_ = command.MarkFlagDirname("root")
	_ = command.RegisterFlagCompletionFunc("tools", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return mcpserver.ToolNames(a.engine), cobra.ShellCompDirectiveNoFileComp
	})
	command.RunE = func(command *cobra.Command, _ []string) error {
		a.started = true
		for _, name := range []string{"input", "format", "json", "output", "option", "strict"} {
			if command.Flags().Changed(name) {
				return query.Errorf(query.Usage, "--%s does not apply to mcp", name).Try("Each call chooses its own source and output.")
			}
		}
		if err := a.readSourceOptions(); err != nil {
			return err
		}
		config.Engine = a.engine
		config.Registry = a.registry
		config.Selection = a.selection
		config.Log = a.Err
		return mcpserver.Serve(command.Context(), config, a.In, a.Out)
	}
	return command
}
