package mcpserver

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/sdk"
)

// kind is the type of a parameter.
type kind uint8

const (
	text kind = iota
	count
	flag
	// paths is a list, whose items may hold commas. One string is one item.
	paths
	// words is a list, which may also come as one string with commas.
	words
	// commaText is words, advertised as a string.
	commaText
)

// parameter is one input of a tool. The schema and the checks both come from it.
type parameter struct {
	name     string
	kind     kind
	about    string
	required bool
	// least is the smallest count allowed.
	least int
	// choices are the only values allowed, if there are any.
	choices []string
	// plugins gives choices that change. The registry checks those, since it can
	// say why a plugin is missing.
	plugins   func(installed) []string
	byDefault sdk.Value
}

// arguments are the checked values of a call, by name, without defaults.
type arguments map[string]sdk.Value

func (a arguments) text(name string) string {
	value, _ := a[name].(sdk.String)
	return string(value)
}

func (a arguments) list(name string) []string {
	value, _ := a[name].(sdk.Strings)
	return value
}

func (a arguments) isSet(name string) bool {
	value, _ := a[name].(sdk.Bool)
	return bool(value)
}

func (a arguments) isCleared(name string) bool { return a[name] != nil && !a.isSet(name) }

// givenCount returns nil for a count that the call left out.
func (a arguments) givenCount(name string) *int {
	if value, given := a[name].(sdk.Int); given {
		return new(int(value))
	}
	return nil
}

func (a arguments) count(name string, byDefault int) int {
	if value := a.givenCount(name); value != nil {
		return *value
	}
	return byDefault
}

// parse checks a call's arguments. Null stands for a parameter left out, as some
// clients send every one.
func (t tool) parse(raw []byte) (arguments, error) {
	var fields map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &fields) != nil {
		return nil, t.misuse("the arguments must be an object")
	}
	given := arguments{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		at := slices.IndexFunc(t.parameters, func(known parameter) bool { return known.name == name })
		if at < 0 {
			return nil, t.misuse("%s has no parameter %q", t.name, name)
		}
		if string(fields[name]) == "null" {
			continue
		}
		value, expected := t.parameters[at].decode(fields[name])
		if value == nil {
			return nil, t.misuse("%s must be %s, not %s", name, expected, fields[name])
		}
		given[name] = value
	}
	for _, known := range t.parameters {
		if known.required && strings.TrimSpace(given.text(known.name)) == "" {
			return nil, t.misuse("%s is required, and cannot be empty", known.name)
		}
	}
	return given, nil
}

func (t tool) misuse(format string, args ...any) error {
	names := make([]string, len(t.parameters))
	for i, known := range t.parameters {
		if names[i] = known.name; known.required {
			names[i] += " (required)"
		}
	}
	return fault.New(fault.Usage, format, args...).Try("Correct the arguments. " + t.name + " takes: " + strings.Join(names, ", ") + ".")
}

// decode returns the value, or else nil and what was expected.
func (p parameter) decode(raw json.RawMessage) (value sdk.Value, expected string) {
	switch p.kind {
	case flag:
		var set bool
		if json.Unmarshal(raw, &set) != nil {
			return nil, "true or false"
		}
		return sdk.Bool(set), ""
	case count:
		var number float64
		if json.Unmarshal(raw, &number) != nil || number != math.Trunc(number) || number < float64(p.least) {
			return nil, "a whole number from " + strconv.Itoa(p.least)
		}
		return sdk.Int(min(number, math.MaxInt32)), ""
	case text:
		var one string
		if json.Unmarshal(raw, &one) != nil {
			return nil, "a string"
		}
		if !p.allows(one) {
			return nil, "one of " + strings.Join(p.choices, ", ")
		}
		return sdk.String(one), ""
	default:
		return p.decodeList(raw)
	}
}

func (p parameter) decodeList(raw json.RawMessage) (value sdk.Value, expected string) {
	var items []string
	var one string
	switch {
	case json.Unmarshal(raw, &items) == nil:
	case json.Unmarshal(raw, &one) != nil:
		return nil, "a string or a list of strings"
	case p.kind == paths:
		items = []string{one}
	default:
		items = strings.Split(one, ",")
	}
	var kept sdk.Strings
	for _, item := range items {
		if p.kind != paths {
			item = strings.TrimSpace(item)
		}
		if !p.allows(item) {
			return nil, "from among " + strings.Join(p.choices, ", ")
		}
		if item != "" {
			kept = append(kept, item)
		}
	}
	return kept, ""
}

func (p parameter) allows(value string) bool {
	return value == "" || p.choices == nil || slices.Contains(p.choices, value)
}
