package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/codemap"
	"github.com/spectool/spectool/cmd/internal/docs"
	"github.com/spectool/spectool/cmd/internal/plugincmd"
	"github.com/spectool/spectool/cmd/internal/version"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
)

// app is one run of the command line.
type app struct {
	Streams
	engine   engine.Engine
	registry *plugins.Registry

	// The flags that every command takes.
	selection              engine.Selection
	input, format, output  string
	options, sourceOptions []string
	json, strict, quiet    bool

	// started tells an error of a command from one in its arguments.
	started bool
	// captured, if not nil, takes what would go to standard error.
	captured *capture
}

func newApp(streams Streams, registry *plugins.Registry, more []*query.Question) *app {
	a := &app{Streams: streams, registry: registry}
	a.engine = engine.Engine{Plugins: registry, Terms: a.terms}
	a.engine.Questions = append([]*query.Question{
		codemap.Map, codemap.Text, codemap.Reflect, codemap.Reflections, docs.Build, docs.Inject(a.markerRunner),
		plugincmd.List(registry), plugincmd.Info(registry), plugincmd.New, plugincmd.Verify, version.Question,
	}, more...)
	return a
}

// Command returns the tree of commands, for making manuals.
func Command() *cobra.Command { return newApp(Streams{}, nil, nil).root() }

// Questions returns all that the commands and tools answer, for making manuals.
func Questions() []*query.Question { return newApp(Streams{}, nil, nil).engine.AllQuestions() }

func (a *app) execute(ctx context.Context, args []string) error {
	root := a.root()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	command, err := root.ExecuteContextC(ctx)
	if _, classified := errors.AsType[*query.Error](err); err != nil && !a.started && !classified && !isClosedPipe(err) {
		return query.Errorf(query.Usage, "%s", strings.TrimSpace(err.Error())).Try("Run `" + command.CommandPath() + " --help` for usage.")
	}
	return err
}

// The groups of commands in the help.
const (
	groupEveryday = "everyday"
	groupMore     = "more"
	groupTools    = "tools"
)

func init() { cobra.EnableCommandSorting = false } // The questions come with the most used first.

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "spectool",
		Short: "See what blocks what, across spec files and code",
		Long: `spectool reads a project's specs and code into one graph. It says where the work
stands, what can start now, and what a change affects. Start with "spectool status".

Exit codes: 0 answered; 1 could not answer; 2 wrong usage; 3 a gate found
something, or could not read everything.`,
		Example:       examples("status", "next", "show 20", "affected --since main", "render --format dot | dot -Tsvg > specs.svg"),
		Version:       version.Current().Version,
		SilenceErrors: true, SilenceUsage: true, DisableAutoGenTag: true,
	}
	root.AddGroup(
		&cobra.Group{ID: groupEveryday, Title: "Everyday questions:"},
		&cobra.Group{ID: groupMore, Title: "More questions:"},
		&cobra.Group{ID: groupTools, Title: "Tools:"},
	)
	root.SetHelpCommandGroupID(groupTools)
	root.SetCompletionCommandGroupID(groupTools)
	for _, question := range a.engine.AllQuestions() {
		if question.Offered != query.ToolOnly {
			attach(root, question, a.command(question))
		}
	}
	root.AddCommand(a.mcp())
	a.addSharedFlags(root)
	return root
}

// parentSummaries describes the commands that only hold others.
var parentSummaries = map[string]string{
	"docs":    "Keep dependency pages and diagrams current in your docs",
	"plugins": "List, create and check sources and renderers",
}

// attach puts a command in its group, or below its parent if its name has two words.
func attach(root *cobra.Command, question *query.Question, command *cobra.Command) {
	name, _, isChild := strings.Cut(question.Name, " ")
	if !isChild {
		command.GroupID = groupTools
		if question.Tool.Core {
			command.GroupID = groupEveryday
		} else if question.ReadOnly && question.Reads == query.ReadsGraph {
			command.GroupID = groupMore
		}
		root.AddCommand(command)
		return
	}
	if !slices.ContainsFunc(root.Commands(), func(known *cobra.Command) bool { return known.Name() == name }) {
		root.AddCommand(&cobra.Command{
			Use: name, Short: parentSummaries[name], Example: command.Example, GroupID: groupTools, Args: cobra.NoArgs,
			RunE: func(parent *cobra.Command, _ []string) error { return parent.Help() },
		})
	}
	parent, _, _ := root.Find([]string{name})
	parent.AddCommand(command)
}

func examples(lines ...string) string {
	if len(lines) == 0 {
		return ""
	}
	return "  spectool " + strings.Join(lines, "\n  spectool ")
}

func (a *app) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringArrayVarP(&a.selection.Folders, "project", "C", nil, "the project's root `DIR`; repeat for several (default: found from here)")
	flags.StringSliceVar(&a.selection.Sources, "source", nil, "read only these sources, as `A,B`")
	flags.StringSliceVar(&a.selection.In, "in", nil, "narrow the answer to these projects, or plans in subfolders, as `A,B`")
	flags.StringArrayVar(&a.sourceOptions, "source-option", nil, "set a source's option, as `NAME.KEY=VALUE`; overrides spectool.yaml")
	flags.StringVar(&a.input, "input", "", "with one --source, read this `FILE`, or - for standard input")
	flags.StringVarP(&a.selection.SpecsDir, "specs-dir", "d", "", "the folder `DIR` that holds the specs; overrides the spec tool's config")
	flags.StringVarP(&a.format, "format", "f", "", "output format `NAME`: text, markdown, json, toon, tree, dot, mermaid, sarif or a plugin")
	flags.BoolVar(&a.json, "json", false, "the same as --format json")
	flags.StringVarP(&a.output, "output", "o", "", "write to `FILE`, replacing it only on success")
	flags.StringArrayVar(&a.options, "option", nil, "set an option of the output format, as `KEY=VALUE`")
	flags.BoolVar(&a.strict, "strict", false, "exit 3 if what the command read has any warning")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "do not print warnings")

	_ = root.MarkPersistentFlagDirname("project")
	_ = root.MarkPersistentFlagDirname("specs-dir")
	complete(root, "format", a.completeFormats)
	complete(root, "source", a.completeSources)
	complete(root, "source-option", a.completeSourceOptions)
	complete(root, "option", a.completeOptions)
}
