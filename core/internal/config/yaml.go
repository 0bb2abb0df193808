package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// entry is one key of a YAML mapping.
type entry struct {
	key   string
	line  int
	value *yaml.Node
}

func (e entry) fault(format string, args ...any) error {
	return &textfile.SyntaxError{Line: e.line, Cause: fmt.Sprintf(format, args...)}
}

// mapping lists a mapping's entries. It takes no alias in place of one, so
// aliases cannot multiply the work.
func mapping(node *yaml.Node, name string) ([]entry, error) {
	if node.Tag == "!!null" {
		return nil, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, entry{line: node.Line}.fault(`%s must be "key: value" lines`, name)
	}
	var entries []entry
	seen := map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		found := entry{key: strings.TrimSpace(node.Content[i].Value), line: node.Content[i].Line, value: node.Content[i+1]}
		if seen[found.key] {
			return nil, found.fault("the key %q is repeated", found.key)
		}
		seen[found.key] = true
		entries = append(entries, found)
	}
	return entries, nil
}

// eachKey passes each entry of a mapping to read, and stops at the first fault.
func (e entry) eachKey(read func(entry) error) error {
	entries, err := mapping(e.value, e.key)
	for _, key := range entries {
		if err := read(key); err != nil {
			return err
		}
	}
	return err
}

// scalar returns the entry's one value.
func (e entry) scalar() (string, error) {
	value := e.value
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	if value.Kind != yaml.ScalarNode || value.Tag == "!!null" {
		return "", e.fault("%s needs a single value", e.key)
	}
	return strings.TrimSpace(value.Value), nil
}

// list returns the items of a list, or one value as a list of one.
func (e entry) list() ([]string, error) {
	nodes := []*yaml.Node{e.value}
	if e.value.Kind == yaml.SequenceNode {
		nodes = e.value.Content
	}
	return readEach(nodes, func(node *yaml.Node) (string, error) {
		return entry{key: "each item of " + e.key, line: node.Line, value: node}.scalar()
	})
}

// settings reads each entry of a mapping.
func (e entry) settings(read func(entry) (Setting, error)) ([]Setting, error) {
	entries, err := mapping(e.value, e.key)
	if err != nil {
		return nil, err
	}
	return readEach(entries, read)
}

// readEach stops at the first fault.
func readEach[From, To any](items []From, read func(From) (To, error)) (all []To, err error) {
	for _, item := range items {
		one, err := read(item)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}

// setting reads a key whose value is single.
func (e entry) setting() (Setting, error) {
	value, err := e.scalar()
	return Setting{Key: e.key, Value: value, Line: e.line}, err
}

// option reads a source's setting, whose value may be a list or a mapping too.
func (e entry) option() (_ Setting, err error) {
	var items []string
	switch e.value.Kind {
	case yaml.SequenceNode:
		items, err = e.list()
	case yaml.MappingNode:
		var pairs []Setting
		pairs, err = e.settings(entry.setting)
		items = list.Map(pairs, func(pair Setting) string { return pair.Key + "=" + pair.Value })
	default:
		return e.setting()
	}
	return Setting{Key: e.key, Value: strings.Join(items, "\n") + "\n", Line: e.line, IsList: true}, err
}

func (e entry) boolean() (isSet bool, err error) {
	if e.value.Decode(&isSet) != nil || e.value.Tag == "!!null" {
		return false, e.fault("%s is true or false", e.key)
	}
	return isSet, nil
}

func (e entry) severity() (sdk.Severity, error) {
	text, err := e.scalar()
	severity := sdk.Severity(strings.ToLower(text))
	if err == nil && !slices.Contains([]sdk.Severity{sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote, query.Off}, severity) {
		err = e.fault("unknown severity %q: use error, warning, note or off", severity)
	}
	return severity, err
}

func (e entry) pattern(typed string) (pattern.Pattern, error) {
	parsed, ok := pattern.Parse(strings.TrimSpace(typed))
	if !ok {
		return "", e.fault("%s: %q is not a path or a well-formed pattern", e.key, typed)
	}
	return parsed, nil
}

func (e entry) patterns() ([]pattern.Pattern, error) {
	items, err := e.list()
	if err != nil {
		return nil, err
	}
	return readEach(items, e.pattern)
}

// topLevel lists the keys of all the YAML documents in a text, as if they were one.
func topLevel(text []byte) ([]entry, error) {
	joined := &yaml.Node{Kind: yaml.MappingNode}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return mapping(joined, "the config")
		} else if err != nil {
			line := 1
			_, _ = fmt.Sscanf(err.Error(), "yaml: line %d:", &line) // The library gives the line only in its message.
			return nil, &textfile.SyntaxError{Line: max(line, 1), Cause: err.Error()}
		}
		for _, content := range document.Content {
			if _, err := mapping(content, "the config"); err != nil {
				return nil, err
			}
			joined.Content = append(joined.Content, content.Content...)
		}
	}
}
