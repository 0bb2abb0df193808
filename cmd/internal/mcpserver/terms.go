package mcpserver

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// termsFor words advice as a call of one of the tools, or else as the command line does.
func termsFor(tools []tool, commandLine query.Terms) query.Terms {
	return func(asked *query.Question, step sdk.Advice) string {
		name := ""
		if step.Question != "" {
			at := slices.IndexFunc(tools, func(one tool) bool { return one.Name == step.Question })
			if at < 0 && commandLine != nil {
				return commandLine(asked, step)
			} else if at < 0 {
				return ""
			}
			asked = tools[at].Question
			name = tools[at].name()
		}
		arguments, ok := argumentWords(asked, step.Arguments)
		switch {
		case !ok:
			return ""
		case name != "" && arguments != "":
			return name + " with " + arguments
		default:
			return name + arguments
		}
	}
}

func argumentWords(asked *query.Question, arguments []sdk.Argument) (text string, ok bool) {
	var params []query.Param
	if asked != nil {
		params = tool{asked}.ownParams()
	}
	var words []string
	for _, argument := range arguments {
		at := slices.IndexFunc(params, func(param query.Param) bool { return param.Name == argument.Name })
		switch {
		case at >= 0 && isSwitch(params[at]):
			words = append(words, toolName(params[at])+"=true")
		case at >= 0:
			words = append(words, strings.TrimSuffix(toolName(params[at])+"="+argument.Value, "="))
		case argument.Name == pageLimit, argument.Name == sourceNames, argument.Name == projectNames:
			words = append(words, strings.TrimSuffix(argument.Name+"="+argument.Value, "="))
		case argument.Name == "project":
			words = append(words, projectPath)
		default:
			return "", false
		}
	}
	return strings.Join(words, " and "), true
}

func isSwitch(param query.Param) bool {
	_, isBool := param.Value.Default.(sdk.Bool)
	return isBool
}
