package promises_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/spectool/spectool/cmd/internal/mcpserver"
)

type schema struct {
	Type       json.RawMessage
	Properties map[string]schema
	Items      *schema
	Enum       []string
	Required   []string
}

// lines gives each property's type, and each of its choices.
func (s schema) lines(path string) []string {
	kind, _ := json.Marshal(s.Type)
	found := []string{path + " " + string(kind)}
	for _, choice := range s.Enum {
		found = append(found, path+" may be "+choice)
	}
	for name, property := range s.Properties {
		found = append(found, property.lines(path+"."+name)...)
	}
	if s.Items != nil {
		found = append(found, s.Items.lines(path+"[]")...)
	}
	return found
}

func TestMCPTools(t *testing.T) {
	text, err := mcpserver.Definitions(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var tools []struct {
		Name         string
		InputSchema  schema
		OutputSchema *schema
	}
	if err := json.Unmarshal(text, &tools); err != nil {
		t.Fatal(err)
	}
	var promises []string
	for _, tool := range tools {
		// In one line, as a newly required parameter would break its callers.
		promises = append(promises, fmt.Sprint(tool.Name, " requires ", slices.Sorted(slices.Values(tool.InputSchema.Required))))
		promises = append(promises, tool.InputSchema.lines(tool.Name+" input")...)
		if tool.OutputSchema != nil {
			promises = append(promises, tool.OutputSchema.lines(tool.Name+" output")...)
		}
	}
	keeps(t, "mcp.txt", promises)
}
