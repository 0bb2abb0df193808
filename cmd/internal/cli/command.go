package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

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
		if err := a.readTextArguments(command.Context(), params, arguments); err != nil {
			return err
		}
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

// question returns the question of a name, or nil.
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

func addFlag(command *cobra.Command, param query.Param) {
	flags := command.Flags()
	doc := param.Doc
	for i, switchDoc := range param.Switches {
		flags.Bool(param.Choices[i], false, switchDoc)
	}
	if param.Switches != nil {
		return
	}
	if param.Choices != nil {
		doc += "; one of " + strings.Join(param.Choices, ", ")
	}
	switch value := param.Value.Default.(type) {
	case sdk.Bool:
		flags.BoolP(param.Name, param.Short, bool(value), doc)
	case sdk.Int:
		flags.IntP(param.Name, param.Short, int(value), doc)
	case sdk.String:
		flags.StringP(param.Name, param.Short, string(value), doc)
	case sdk.Strings:
		if param.Verbatim {
			flags.StringArrayP(param.Name, param.Short, value, doc)
		} else {
			flags.StringSliceP(param.Name, param.Short, value, doc)
		}
	}
	if param.Choices != nil {
		complete(command, param.Name, cobra.FixedCompletions(param.Choices, cobra.ShellCompDirectiveNoFileComp))
	} else if param.Names == query.Folder {
		_ = command.MarkFlagDirname(param.Name)
	}
}

// flagArguments returns the values of the flags that were given.
func flagArguments(flags *pflag.FlagSet, params []query.Param) (query.Arguments, error) {
	arguments := query.Arguments{}
	for _, param := range params {
		for _, choice := range param.Choices[:len(param.Switches)] {
			if isSet, _ := flags.GetBool(choice); isSet && arguments[param.Name] != nil {
				return nil, query.Errorf(query.Usage, "--%s and --%s cannot be used together", arguments[param.Name], choice)
			} else if isSet {
				arguments[param.Name] = sdk.String(choice)
			}
		}
		if param.Arg != "" || !flags.Changed(param.Name) {
			continue
		}
		switch given := flags.Lookup(param.Name).Value; param.Value.Default.(type) {
		case sdk.Bool:
			isSet, _ := flags.GetBool(param.Name)
			arguments[param.Name] = sdk.Bool(isSet)
		case sdk.Int:
			count, _ := flags.GetInt(param.Name)
			arguments[param.Name] = sdk.Int(count)
		case sdk.Strings:
			arguments[param.Name] = sdk.Strings(given.(pflag.SliceValue).GetSlice())
		default:
			arguments[param.Name] = sdk.String(given.String())
		}
	}
	return arguments, nil
}
