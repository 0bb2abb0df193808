package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

func addFlag(command *cobra.Command, param query.Param) {
	flags, doc := command.Flags(), param.Doc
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
