package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/sdk"
)

// complete registers a flag's completions. It can fail only for a misspelt
// flag, which the tests of completion would show.
func complete(command *cobra.Command, flag string, choices cobra.CompletionFunc) {
	_ = command.RegisterFlagCompletionFunc(flag, choices)
}

func completeChoices[Choice ~string](command *cobra.Command, flag string, choices []Choice) {
	complete(command, flag, cobra.FixedCompletions(ops.Names(choices), cobra.ShellCompDirectiveNoFileComp))
}

// completeSpecs offers spec ids, and leaves the shell to offer files if none fits.
func (a *app) completeSpecs(most int) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if most > 0 && len(args) >= most {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		a.input = ""
		session, err := a.open(command.Context())
		if err != nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		choices, _ := session.SpecIDs(command.Context())
		choices = slices.DeleteFunc(choices, func(choice string) bool { return !strings.HasPrefix(choice, typed) })
		for i, choice := range choices {
			choices[i] = strings.ReplaceAll(harmless(choice), "\n", " ")
		}
		if len(choices) == 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}

func (a *app) completeFormats(command *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	a.host.DistrustSurroundings()
	var choices []cobra.Completion
	for _, renderer := range a.host.Registry.Renderers(command.Context()) {
		choices = append(choices, cobra.CompletionWithDesc(renderer.Describe().Name, renderer.Describe().Description))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeSources(command *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	a.host.DistrustSurroundings()
	var choices []cobra.Completion
	for _, source := range a.host.Registry.Sources(command.Context()) {
		choices = append(choices, cobra.CompletionWithDesc(source.Describe().Name, source.Describe().Description))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeOptions(command *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	a.host.DistrustSurroundings()
	var declared []sdk.Option
	if renderer, err := a.host.Registry.Renderer(command.Context(), a.formatFor(command)); err == nil {
		declared = renderer.Describe().Options
	}
	var choices []cobra.Completion
	for _, option := range declared {
		values := option.Choices
		if len(values) == 0 {
			values = []string{option.Default}
		}
		for _, value := range values {
			choices = append(choices, cobra.CompletionWithDesc(option.Name+"="+value, option.Description))
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

func completeFiles(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveDefault
}
