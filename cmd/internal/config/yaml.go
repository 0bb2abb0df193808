package config

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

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
		seen[found.key], entries = true, append(entries, found)
	}
	return entries, nil
}

func settings(parent entry) ([]Setting, error) {
	entries, err := mapping(parent.value, parent.key)
	var found []Setting
	for _, entry := range entries {
		value := entry.value
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		if value.Kind != yaml.ScalarNode || value.Tag == "!!null" {
			return nil, entry.fault("%s needs a single value", entry.key)
		}
		found = append(found, Setting{Key: entry.key, Value: strings.TrimSpace(value.Value), Line: entry.line})
	}
	return found, err
}
