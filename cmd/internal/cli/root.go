package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/sdk"
)

// app is one run of the command line.
type app struct {
	Streams
	host *workspace.Host

	// The flags that every command takes.
	selection     workspace.Selection
	input         string
	format        string
	json          bool
	output        string
	options       []string
	strict, quiet bool

	// started tells an error of a command from one in its arguments.
	started bool
	// roots are those of the opened workspace, if any.
	roots []string
	// warnings, if not nil, takes the diagnostics in place of standard error.
	warnings *[]sdk.Diagnostic
}

// The groups of commands in the help.
const (
	groupSpecs = "specs"
	groupCode  = "code"
	groupTools = "tools"
)

// Command returns the tree of commands, for making manuals.
func Command() *cobra.Command { return (&app{}).root() }

func (a *app) execute(ctx context.Context, args []string) error {
	root := a.root()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	command, err := root.ExecuteContextC(ctx)
	if _, classified := errors.AsType[*fault.Error](err); err != nil && !a.started && !classified && !isClosedPipe(err) {
		return fault.New(fault.Usage, "%s", strings.TrimSpace(err.Error())).Try("Run `" + command.CommandPath() + " --help` for usage.")
	}
	return err
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "spectool",
		Short: "See what blocks what, across spec files and code",
		Long: `spectool reads lean-spec and flow-next specs, source code, and whatever a plugin
reads, into one graph. It says what a spec needs and affects, what can start now,
in what order, and where the cycles are.

Exit codes: 0 answered; 1 could not answer; 2 wrong usage; 3 a gate found something.`,
		Example: `  spectool deps 20 --impact
  spectool plan
  spectool render --format dot | dot -Tsvg > specs.svg`,
		Version:       ops.ThisBuild().Version,
		SilenceErrors: true, SilenceUsage: true, DisableAutoGenTag: true,
	}
	root.AddGroup(
		&cobra.Group{ID: groupSpecs, Title: "Questions:"},
		&cobra.Group{ID: groupCode, Title: "Code maps and lessons:"},
		&cobra.Group{ID: groupTools, Title: "Tools:"},
	)
	root.SetHelpCommandGroupID(groupTools)
	root.SetCompletionCommandGroupID(groupTools)
	for _, group := range []struct {
		id       string
		commands []*cobra.Command
	}{
		{groupSpecs, []*cobra.Command{a.deps(), a.render(), a.graph(), a.plan(), a.next(), a.cycles(), a.why(), a.affected(), a.check()}},
		{groupCode, []*cobra.Command{a.codeMap(), a.symbols(), a.search(), a.reflect(), a.reflections()}},
		{groupTools, []*cobra.Command{a.docs(), a.mcp(), a.plugins(), a.version()}},
	} {
		for _, command := range group.commands {
			command.GroupID = group.id
			root.AddCommand(command)
		}
	}
	a.addSharedFlags(root)
	return root
}

func (a *app) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringArrayVarP(&a.selection.Folders, "project", "C", nil, "project root `DIR`; repeat for several (default: found from the working folder)")
	flags.StringSliceVar(&a.selection.Sources, "source", nil, "read only these sources, as `A,B`")
	flags.StringVar(&a.input, "input", "", "with one --source, read this `FILE`, or - for standard input")
	flags.StringVarP(&a.selection.SpecsDir, "specs-dir", "d", "", "lean-spec's folder `DIR`, over its config")
	flags.StringVarP(&a.format, "format", "f", "", "renderer `NAME`: text, markdown, json, toon, tree, dot, mermaid, sarif, or a plugin")
	flags.BoolVar(&a.json, "json", false, "the same as --format json")
	flags.StringVarP(&a.output, "output", "o", "", "write to `FILE`, atomically")
	flags.StringArrayVar(&a.options, "option", nil, "a renderer's option, as `KEY=VALUE`")
	flags.BoolVar(&a.strict, "strict", false, "exit 3 if what the command read has any warning")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "do not print warnings")

	_ = root.MarkPersistentFlagDirname("project")
	_ = root.MarkPersistentFlagDirname("specs-dir")
	complete(root, "format", a.completeFormats)
	complete(root, "source", a.completeSources)
	complete(root, "option", a.completeOptions)
}

// question is an operation with its arguments bound.
type question func(ctx context.Context, session *ops.Session, args []string) (*ops.Answer, error)

// asks makes a command that opens the workspace, asks, and shows the answer.
func (a *app) asks(command *cobra.Command, ask question) *cobra.Command {
	if command.ValidArgsFunction == nil {
		command.ValidArgsFunction = cobra.NoFileCompletions
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		a.started = true
		ctx := command.Context()
		session, err := a.open(ctx)
		if err != nil {
			return err
		}
		output, err := a.chooseOutput(ctx, command)
		if err != nil {
			return err
		}
		progress := a.watchProgress()
		answer, err := ask(ctx, session, args)
		progress.clear()
		if err != nil {
			return err
		}
		return a.show(ctx, output, answer)
	}
	return command
}

// tells makes a command that needs no project.
func (a *app) tells(command *cobra.Command, tell func(ctx context.Context, args []string) (*ops.Answer, error)) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		a.started = true
		ctx := command.Context()
		a.host.DistrustSurroundings()
		output, err := a.chooseOutput(ctx, command)
		if err != nil {
			return err
		}
		answer, err := tell(ctx, args)
		if err != nil {
			return err
		}
		return a.show(ctx, output, answer)
	}
	return command
}

func (a *app) open(ctx context.Context) (*ops.Session, error) {
	if a.input != "" && a.selection.Input == nil {
		input, err := a.readInput(ctx)
		if err != nil {
			return nil, err
		}
		a.selection.Input = input
	}
	opened, err := a.host.Open(ctx, a.selection)
	if err != nil {
		return nil, err
	}
	a.roots = opened.Roots()
	return &ops.Session{Workspace: opened, Strict: a.strict}, nil
}
