package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/ops"
)

// parent makes a command that only holds others, and refuses an unknown one.
func parent(command *cobra.Command, children ...*cobra.Command) *cobra.Command {
	command.Args = cobra.NoArgs
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	command.AddCommand(children...)
	return command
}

func (a *app) plugins() *cobra.Command {
	list := a.asks(&cobra.Command{
		Use: "list", Short: "List the installed sources and renderers, broken ones too", Args: cobra.NoArgs,
		Example: "  spectool plugins list",
	}, func(ctx context.Context, session *ops.Session, _ []string) (*ops.Answer, error) {
		return session.Plugins(ctx)
	})
	info := a.asks(&cobra.Command{
		Use: "info NAME", Short: "Describe a plugin and its options", Args: cobra.ExactArgs(1),
		Example: "  spectool plugins info tree",
	}, func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error) {
		return session.PluginInfo(ctx, args[0])
	})
	return parent(&cobra.Command{
		Use: "plugins", Short: "List, create and check sources and renderers",
		Example: "  spectool plugins list\n  spectool plugins new source todo --dir todo",
	}, list, info, a.pluginsNew(), a.pluginsVerify())
}

func (a *app) pluginsNew() *cobra.Command {
	var dir, checkout string
	command := &cobra.Command{
		Use: "new source|renderer NAME", Short: "Write a Go module for a new plugin",
		Example: "  spectool plugins new source todo --dir todo --sdk ~/src/spectool",
		Args:    cobra.ExactArgs(2), ValidArgs: []string{"source", "renderer"},
	}
	command.Flags().StringVar(&dir, "dir", "", "the `DIR` to create (default: spectool-KIND-NAME)")
	command.Flags().StringVar(&checkout, "sdk", "", "the root of a spectool clone, as `CHECKOUT` (default: found from the working folder)")
	return a.tells(command, func(_ context.Context, args []string) (*ops.Answer, error) {
		dir = cmp.Or(dir, "spectool-"+args[0]+"-"+args[1])
		if checkout != "" {
			checkout = a.host.Absolute(checkout)
		}
		return ops.NewPlugin(args[0], args[1], a.host.Absolute(dir), dir, checkout)
	})
}

func (a *app) pluginsVerify() *cobra.Command {
	var sample string
	command := &cobra.Command{
		Use: "verify PATH", Short: "Run the conformance checks on a plugin's executable",
		Example: "  spectool plugins verify ./spectool-source-todo --sample testdata/project",
		Args:    cobra.ExactArgs(1),
	}
	command.Flags().StringVar(&sample, "sample", "", "a project `DIR` that the source can read, for deeper checks")
	return a.tells(command, func(ctx context.Context, args []string) (*ops.Answer, error) {
		if sample != "" {
			sample = a.host.Absolute(sample)
		}
		return ops.VerifyPlugin(ctx, a.host.Absolute(args[0]), sample)
	})
}

func (a *app) version() *cobra.Command {
	return a.tells(&cobra.Command{
		Use: "version", Short: "Show which build this is", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		Example: "  spectool version",
	}, func(context.Context, []string) (*ops.Answer, error) { return ops.Version(), nil })
}
