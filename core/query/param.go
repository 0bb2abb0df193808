package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// Param is one parameter of a question.
type Param struct {
	// Name is the flag's, such as "group-by". Short is its one-letter form.
	Name, Short string
	// ToolName is the name over MCP. By default it is Name with underscores.
	ToolName string
	// Doc is a phrase in lower case. A word in backquotes stands for the value.
	Doc   string
	Value Value

	// Arg makes it a positional argument, and is its name in help, such as "REF".
	Arg      string
	Required bool
	// Rest lets a positional text take all the remaining words.
	Rest bool
	// Stdin says that, on the command line, the value "-" stands for the text of standard input.
	Stdin bool

	// Choices are the only values allowed, if there are any.
	Choices []string
	// Switches offers each choice as a switch too, and holds the doc of each.
	Switches []string
	// Min is the least count allowed.
	Min int
	// Names says what a value refers to.
	Names Referent
	// Verbatim says that the items of a list may hold commas.
	Verbatim bool
	// ToolString advertises a list over MCP as one string with commas.
	ToolString bool
	// Normalize, if not nil, gives a text's usual spelling before it is checked.
	Normalize func(string) string

	Offered Audience
	// When the parameter is given, Gate makes the question a gate, Writes makes it
	// one that writes, and Format takes the place of the renderer "text".
	Gate, Writes bool
	Format       string
}

// Referent is what a parameter's value refers to.
type Referent uint8

// The referents.
const (
	// Ref is a spec, a task, a file or a folder of the graph.
	Ref Referent = iota + 1
	// File and Folder are paths from the working folder.
	File
	Folder
)

// Value is the field that a parameter fills.
type Value struct {
	// Default is what the field held when it was bound: an [sdk.String],
	// [sdk.Int], [sdk.Bool] or [sdk.Strings]. An argument must have the same type.
	Default sdk.Value
	// Optional says that leaving the parameter out differs from giving its default.
	Optional bool
	set      func(sdk.Value)
}

// String binds a text.
func String[Text ~string](field *Text) Value {
	return Value{Default: sdk.String(*field), set: func(given sdk.Value) { *field = Text(given.(sdk.String)) }}
}

// Strings binds a list of texts.
func Strings(field *[]string) Value {
	return Value{Default: sdk.Strings(*field), set: func(given sdk.Value) { *field = given.(sdk.Strings) }}
}

// Bool binds a switch.
func Bool(field *bool) Value {
	return Value{Default: sdk.Bool(*field), set: func(given sdk.Value) { *field = bool(given.(sdk.Bool)) }}
}

// Int binds a count.
func Int(field *int) Value {
	return Value{Default: sdk.Int(*field), set: func(given sdk.Value) { *field = int(given.(sdk.Int)) }}
}

// OptionalInt binds a count that stays nil unless it is given. Help shows usual
// as its default.
func OptionalInt(field **int, usual int) Value {
	return Value{Default: sdk.Int(usual), Optional: true, set: func(given sdk.Value) { *field = new(int(given.(sdk.Int))) }}
}

// Arguments are the values given for a question's parameters, by [Param.Name].
type Arguments map[string]sdk.Value

// Bind checks the arguments, and returns a request that holds them.
func (q *Question) Bind(arguments Arguments) (Request, error) {
	request := q.New()
	params := request.Params()
	for name := range arguments {
		if !slices.ContainsFunc(params, func(param Param) bool { return param.Name == name }) {
			return nil, Errorf(Usage, "%s has no parameter %q", q.Name, name)
		}
	}
	for _, param := range params {
		if err := param.Set(arguments[param.Name]); err != nil {
			return nil, err
		}
	}
	return request, nil
}

// Set checks one argument, which is nil if none was given, and fills the field.
func (p Param) Set(given sdk.Value) error {
	if given != nil && fmt.Sprintf("%T", given) != fmt.Sprintf("%T", p.Value.Default) {
		return Errorf(Usage, "%s takes an %T, not an %T", p.Name, p.Value.Default, given)
	}
	var texts []string
	switch value := given.(type) {
	case sdk.Int:
		if value < 0 {
			return Errorf(Usage, "%s cannot be negative", p.Name)
		} else if int(value) < p.Min {
			return Errorf(Usage, "%s must be at least %d", p.Name, p.Min)
		}
	case sdk.String:
		if p.Normalize != nil {
			value = sdk.String(p.Normalize(string(value)))
		}
		given = value
		if strings.TrimSpace(string(value)) == "" {
			given = nil
		} else {
			texts = []string{string(value)}
		}
	case sdk.Strings:
		texts = p.items(value)
		given = sdk.Strings(texts)
	}
	if p.Required && len(texts) == 0 {
		return Errorf(Usage, "%s is required, and cannot be empty", p.Name)
	}
	for _, text := range texts {
		if p.Choices != nil && !slices.Contains(p.Choices, text) {
			return Errorf(Usage, "%s is one of %s, not %q", p.Name, strings.Join(p.Choices, ", "), text)
		}
	}
	if given != nil {
		p.Value.set(given)
	}
	return nil
}

// items drops empty items, and the spaces that people put after commas.
func (p Param) items(given []string) (kept []string) {
	for _, item := range given {
		if !p.Verbatim {
			item = strings.TrimSpace(item)
		}
		if item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}
