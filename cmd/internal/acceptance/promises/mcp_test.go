package promises_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/cli"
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

type tool struct {
	Name         string
	InputSchema  schema
	OutputSchema *schema
}

// listTools asks a server that has only the built-in plugins.
func listTools(t *testing.T) []tool {
	t.Helper()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData", "PATH", "SPECTOOL_PLUGIN_PATH"} {
		t.Setenv(name, t.TempDir())
	}
	var out bytes.Buffer
	request := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	cli.Run(t.Context(), []string{"mcp"}, t.TempDir(), cli.Streams{In: request, Out: &out, Err: &out})
	var response struct{ Result struct{ Tools []tool } }
	if err := json.Unmarshal(out.Bytes(), &response); err != nil {
		t.Fatalf("%v: %s", err, &out)
	}
	return response.Result.Tools
}

func TestMCPTools(t *testing.T) {
	var promises []string
	for _, tool := range listTools(t) {
		// In one line, as a newly required parameter would break its callers.
		promises = append(promises, fmt.Sprint(tool.Name, " requires ", slices.Sorted(slices.Values(tool.InputSchema.Required))))
		promises = append(promises, tool.InputSchema.lines(tool.Name+" input")...)
		if tool.OutputSchema != nil {
			promises = append(promises, tool.OutputSchema.lines(tool.Name+" output")...)
		}
	}
	keeps(t, "mcp.txt", promises)
}
