package cli

import (
	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/mcpserver"
)

func (a *app) mcp() *cobra.Command {
	var config mcpserver.Config
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve these questions to agents, over MCP on standard input and output",
		Long: `Serve these questions to agents, over MCP on standard input and output.

A call names its project with project_path. For one that does not, -C, --source
and -d apply as they do to any command.`,
		Example: `  spectool mcp
  spectool mcp --root ~/src --read-only
  spectool mcp --tools next,deps,affected`,
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := command.Flags()
	flags.StringArrayVar(&config.Roots, "root", nil, "read and write only below `DIR`; repeat for several")
	flags.BoolVar(&config.ReadOnly, "read-only", false, "hide the tools that write")
	flags.StringSliceVar(&config.Tools, "tools", nil, "offer only these tools, as `A,B`")
	_ = command.MarkFlagDirname("root")
	_ = command.RegisterFlagCompletionFunc("tools", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return mcpserver.ToolNames(), cobra.ShellCompDirectiveNoFileComp
	})
	command.RunE = func(command *cobra.Command, _ []string) error {
		a.started = true
		for _, name := range []string{"input", "format", "json", "output", "option", "strict"} {
			if command.Flags().Changed(name) {
				return fault.New(fault.Usage, "--%s does not apply to mcp", name).Try("Each call chooses its own source and output.")
			}
		}
		config.Host, config.Selection, config.Log = *a.host, a.selection, a.Err
		return mcpserver.Serve(command.Context(), config, a.In, a.Out)
	}
	return command
}
