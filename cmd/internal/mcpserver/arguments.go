package mcpserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// parse checks a call's arguments. Null stands for a parameter left out, as some
// clients send every one.
func (t tool) parse(raw []byte) (query.Arguments, shared, error) {
	var common shared
	var fields map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &fields) != nil {
		return nil, common, t.usageError(errors.New("the arguments must be an object"))
	}
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	arguments := query.Arguments{}
	own := t.ownParams()
	for i, param := range slices.Concat(own, t.sharedParams(&common)) {
		name := param.Name
		param.Name = toolName(param) // so that an error says what the agent wrote
		value, err := take(fields, param)
		if err = cmp.Or(err, param.Set(value)); err != nil {
			return nil, common, t.usageError(err)
		}
		if value != nil && i < len(own) {
			arguments[name] = value
		}
		common.hasLimit = common.hasLimit || value != nil && name == pageLimit
	}
	if len(fields) > 0 {
		return nil, common, t.usageError(fmt.Errorf("%s has no parameter %q", t.name(), slices.Min(slices.Collect(maps.Keys(fields)))))
	}
	return arguments, common, nil
}

func (t tool) usageError(cause error) error {
	var names []string
	for _, param := range slices.Concat(t.ownParams(), t.sharedParams(&shared{})) {
		names = append(names, toolName(param))
		if param.Required {
			names[len(names)-1] += " (required)"
		}
	}
	return query.Errorf(query.Usage, "%v", cause).Try("Correct the arguments. " + t.name() + " takes: " + strings.Join(names, ", ") + ".")
}

// take removes a parameter from the fields, and returns its value or nil. A choice
// may also come as a switch, as in lean-spec's own server.
func take(fields map[string]json.RawMessage, param query.Param) (sdk.Value, error) {
	var switched []string
	for _, choice := range param.Choices[:len(param.Switches)] {
		if string(fields[choice]) == "true" {
			switched = append(switched, choice)
		}
		delete(fields, choice)
	}
	raw, given := fields[param.Name]
	delete(fields, param.Name)
	switch {
	case given:
		return decode(param, raw)
	case len(switched) > 1:
		return nil, fmt.Errorf("%s cannot be used together; give one %s", strings.Join(switched, " and "), param.Name)
	case len(switched) == 1:
		return sdk.String(switched[0]), nil
	default:
		return nil, nil
	}
}

func decode(param query.Param, raw json.RawMessage) (sdk.Value, error) {
	var isSet bool
	var number float64
	var text string
	var texts []string
	expected := "a string"
	switch param.Value.Default.(type) {
	case sdk.Bool:
		expected = "true or false"
		if json.Unmarshal(raw, &isSet) == nil {
			return sdk.Bool(isSet), nil
		}
	case sdk.Int:
		expected = "a whole number"
		if json.Unmarshal(raw, &number) == nil && number == math.Trunc(number) {
			return sdk.Int(max(min(number, math.MaxInt32), -1)), nil
		}
	case sdk.String:
		if json.Unmarshal(raw, &text) == nil {
			return sdk.String(text), nil
		}
	case sdk.Strings:
		expected = "a string or a list of strings"
		if json.Unmarshal(raw, &texts) == nil {
			return sdk.Strings(texts), nil
		}
		if json.Unmarshal(raw, &text) == nil {
			if param.Verbatim {
				return sdk.Strings{text}, nil
			}
			return sdk.Strings(strings.Split(text, ",")), nil
		}
	}
	return nil, fmt.Errorf("%s must be %s, not %s", param.Name, expected, raw)
}
