package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// complete registers a flag's completions. It can fail only for a misspelt
// flag, which the tests of completion would show.
func complete(command *cobra.Command, flag string, choices cobra.CompletionFunc) {
	_ = command.RegisterFlagCompletionFunc(flag, choices)
}

func (a *app) completeArguments(positional []query.Param) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= len(positional) && !takesRest(positional) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		param := positional[min(len(args), len(positional)-1)]
		if param.Names == query.Ref {
			if ids := a.specIDs(command.Context(), typed); len(ids) > 0 {
				return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
			}
		}
		if param.Names != 0 {
			return nil, cobra.ShellCompDirectiveDefault // The shell offers files.
		}
		return param.Choices, cobra.ShellCompDirectiveNoFileComp
	}
}

func (a *app) specIDs(ctx context.Context, prefix string) (choices []cobra.Completion) {
	a.input = ""
	opened, err := a.open(ctx, query.ReadsGraph)
	if err != nil {
		return nil
	}
	answer, err := opened.Ask(ctx, engine.Call{Question: "graph", Arguments: query.Arguments{"archived": sdk.Bool(true)}})
	if err != nil {
		return nil
	}
	for _, node := range answer.Picture().Nodes {
		if strings.HasPrefix(node.ID, prefix) {
			choices = append(choices, strings.ReplaceAll(withoutControls(cobra.CompletionWithDesc(node.ID, node.Title)), "\n", " "))
		}
	}
	return choices
}

// trustedRegistry returns the registry, without any plugin that lies in the project around the working folder.
func (a *app) trustedRegistry() *plugins.Registry {
	_, _ = a.engine.Empty()
	return a.registry
}

func (a *app) completeFormats(command *cobra.Command, _ []string, _ string) (choices []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, renderer := range a.trustedRegistry().Renderers(command.Context()) {
		choices = append(choices, cobra.CompletionWithDesc(renderer.Describe().Name, renderer.Describe().Description))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeSources(command *cobra.Command, _ []string, _ string) (choices []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, source := range a.trustedRegistry().Sources(command.Context()) {
		choices = append(choices, cobra.CompletionWithDesc(source.Describe().Name, source.Describe().Description))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeSourceOptions(command *cobra.Command, _ []string, _ string) (choices []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, source := range a.trustedRegistry().Sources(command.Context()) {
		choices = append(choices, optionChoices(source.Describe().Name+".", source.Describe().Options)...)
	}
	return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func (a *app) completeOptions(command *cobra.Command, _ []string, _ string) (choices []cobra.Completion, _ cobra.ShellCompDirective) {
	if question := a.question(command.Annotations[questionKey]); question != nil {
		arguments, _ := flagArguments(command.Flags(), commandParams(question))
		if renderer, err := a.trustedRegistry().Renderer(command.Context(), a.formatFor(question, arguments)); err == nil {
			choices = optionChoices("", renderer.Describe().Options)
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

func optionChoices(prefix string, declared []sdk.Option) (choices []cobra.Completion) {
	for _, option := range declared {
		values := option.Choices
		if len(values) == 0 {
			values = []string{option.Default}
		}
		for _, value := range values {
			choices = append(choices, cobra.CompletionWithDesc(prefix+option.Name+"="+value, option.Description))
		}
	}
	return choices
}
