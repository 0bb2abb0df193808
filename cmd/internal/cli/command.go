package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// command derives a question's usage, flags, help and completions.
func (a *app) command(question *query.Question) *cobra.Command {
	params := commandParams(question)
	positional := slices.DeleteFunc(slices.Clone(params), func(param query.Param) bool { return param.Arg == "" })
	command := &cobra.Command{
		Use: question.Name[strings.LastIndex(question.Name, " ")+1:], Aliases: question.Aliases,
		Short: question.Summary, Long: strings.TrimSpace(question.Summary + ".\n\n" + question.Doc), Example: examples(question.Examples...),
		Args: argumentCount(positional), ValidArgsFunction: a.completeArguments(positional),
		Annotations: map[string]string{questionKey: question.Name},
	}
	for _, param := range params {
		if param.Arg == "" {
			addFlag(command, param)
		} else {
			command.Use += " " + usage(param)
		}
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		a.started = true
		arguments, err := flagArguments(command.Flags(), params)
		if err != nil {
			return err
		}
		addPositional(arguments, positional, args)
		run := func() (*query.Answer, error) { return a.answer(command.Context(), question, arguments) }
		answer, err := run()
		if answer != nil && answer.Watch != nil && (err == nil || errors.Is(err, errGate)) {
			return a.repeatOnChange(command.Context(), answer.Watch, run)
		}
		return err
	}
	return command
}

// questionKey is the annotation that names a command's question.
const questionKey = "question"

// question returns nil if there is none of that name.
func (a *app) question(name string) *query.Question {
	for _, question := range a.engine.AllQuestions() {
		if question.Name == name {
			return question
		}
	}
	return nil
}

func commandParams(question *query.Question) []query.Param {
	return slices.DeleteFunc(question.New().Params(), func(param query.Param) bool { return param.Offered == query.ToolOnly })
}

func isList(param query.Param) bool {
	_, ok := param.Value.Default.(sdk.Strings)
	return ok
}

func usage(param query.Param) string {
	text := param.Arg
	if isList(param) {
		text += "..."
	}
	if !param.Required {
		text = "[" + text + "]"
	}
	return text
}

// argumentCount names the argument that is missing or too many, where cobra only counts them.
func argumentCount(positional []query.Param) cobra.PositionalArgs {
	if len(positional) == 0 {
		return cobra.NoArgs
	}
	return func(command *cobra.Command, args []string) error {
		switch given := len(args); {
		case given < len(positional) && positional[given].Required:
			return fmt.Errorf("%s needs %s", command.CommandPath(), positional[given].Arg)
		case given > len(positional) && !takesRest(positional):
			return fmt.Errorf("%q is one argument too many; the usage is %s", args[len(positional)], command.UseLine())
		}
		return nil
	}
}

func takesRest(positional []query.Param) bool {
	return slices.ContainsFunc(positional, func(param query.Param) bool { return param.Rest || isList(param) })
}

func addPositional(arguments query.Arguments, positional []query.Param, args []string) {
	for i, param := range positional[:min(len(positional), len(args))] {
		switch {
		case isList(param):
			arguments[param.Name] = sdk.Strings(args[i:])
		case param.Rest:
			arguments[param.Name] = sdk.String(strings.Join(args[i:], " "))
		default:
			arguments[param.Name] = sdk.String(args[i])
		}
	}
}
