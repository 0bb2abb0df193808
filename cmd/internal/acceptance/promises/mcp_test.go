package promises_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/cmd/internal/testenv"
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

func TestTheManualListsEveryToolAndParameter(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Checkout(t), "docs", "mcp.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r", ""), "| Tool | Answers | Parameters |\n|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	documented := map[string][]string{}
	offered := map[string][]string{}
	for line := range strings.Lines(table) {
		cells := strings.Split(line, "|")
		documented[strings.Trim(cells[1], " `")] = slices.Sorted(slices.Values(regexp.MustCompile("[*]*`\\w+`[*]*").FindAllString(cells[3], -1)))
	}
	for _, one := range listTools(t) {
		offered[one.Name] = nil
		for name := range one.InputSchema.Properties {
			if slices.Contains(one.InputSchema.Required, name) {
				offered[one.Name] = append(offered[one.Name], "**`"+name+"`**")
			} else if !slices.Contains([]string{"project_path", "offset", "limit"}, name) {
				offered[one.Name] = append(offered[one.Name], "`"+name+"`")
			}
		}
		slices.Sort(offered[one.Name])
	}
	if diff := cmp.Diff(offered, documented); diff != "" {
		t.Errorf("docs/mcp.md (+) differs from the server (-):\n%s", diff)
	}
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
