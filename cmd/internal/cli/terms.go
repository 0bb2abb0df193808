package cli

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// sharedTerms spells the flags that every command takes.
var sharedTerms = map[string]string{"project": "-C", "another-project": "another -C", "specs-dir": "-d", "source": "--source", "in": "--in"}

// terms words advice as flags, or as a whole command.
func (a *app) terms(asked *query.Question, step sdk.Advice) string {
	var words, positional []string
	if step.Question != "" {
		if asked = a.question(step.Question); asked == nil || asked.Offered == query.ToolOnly {
			return ""
		}
		words = []string{"spectool", asked.Name}
	}
	var params []query.Param
	if asked != nil {
		params = commandParams(asked)
	}
	for _, argument := range step.Arguments {
		at := slices.IndexFunc(params, func(param query.Param) bool { return param.Name == argument.Name })
		value := quoted(argument.Value)
		switch {
		case at < 0 && sharedTerms[argument.Name] == "":
			return ""
		case at < 0:
			words = append(words, sharedTerms[argument.Name], value)
		case params[at].Arg != "":
			if strings.HasPrefix(argument.Value, "-") || positional != nil { // which would be taken for a flag
				positional = append(positional, cmp.Or(value, params[at].Arg))
			} else {
				words = append(words, cmp.Or(value, params[at].Arg))
			}
		case params[at].Switches != nil:
			words = append(words, "--"+value)
		default:
			words = append(words, "--"+argument.Name, value)
		}
	}
	if positional != nil {
		words = slices.Concat(words, []string{"--"}, positional)
	}
	text := strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
	if step.Question != "" {
		return "`" + text + "`"
	}
	return text
}

// quoted makes a value, which may come from the project, safe to paste into a shell.
func quoted(value string) string {
	isPlain := func(char rune) bool {
		return unicode.IsLetter(char) || unicode.IsDigit(char) || strings.ContainsRune("-_./:@+,=", char)
	}
	if strings.TrimLeftFunc(value, isPlain) == "" {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}
