package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/spectool/spectool/cmd/internal/cli"
)

type tool struct {
	Name, Description string
	InputSchema       jsonschema.Schema
	Annotations       struct{ ReadOnlyHint bool }
}

func toolsPage(ctx context.Context) (string, error) {
	tools, allErr := listTools(ctx)
	core, coreErr := listTools(ctx, "--tools", "core")
	p := newPage("MCP tools", "This is what `spectool mcp` lists. [MCP](../mcp.md) says how to set it up, and [JSON keys](json.md) "+
		"what the tools return.")
	for _, one := range tools {
		p.paragraph("## " + one.Name)
		p.paragraph(one.Description)
		if slices.ContainsFunc(core, func(other tool) bool { return other.Name == one.Name }) {
			p.paragraph("It is one of `--tools core`.")
		}
		if !one.Annotations.ReadOnlyHint {
			p.paragraph("It writes files.")
		}
		p.parameters(&one.InputSchema)
	}
	return p.String(), errors.Join(allErr, coreErr)
}

func (p *page) parameters(input *jsonschema.Schema) {
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(input.Properties)) {
		kind := input.Properties[name].Type
		if slices.Contains(input.Required, name) {
			kind += ", required"
		}
		rows = append(rows, []string{code(name), kind, capitalize(input.Properties[name].Description)})
	}
	p.table([]string{"Parameter", "Type", "Meaning"}, rows)
}

// listTools asks the server itself, so that the page says what an agent is told.
func listTools(ctx context.Context, flags ...string) ([]tool, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var out, complaints bytes.Buffer
	request := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	cli.Run(ctx, append([]string{"mcp"}, flags...), here, cli.Streams{In: request, Out: &out, Err: &complaints})
	var response struct{ Result struct{ Tools []tool } }
	if err := json.Unmarshal(out.Bytes(), &response); err != nil {
		return nil, fmt.Errorf("listing the tools: %w: %s", err, &complaints)
	}
	return response.Result.Tools, nil
}
