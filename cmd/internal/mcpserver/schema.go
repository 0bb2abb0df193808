package mcpserver

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// schema is the part of JSON Schema that the tools use.
type schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Default     sdk.Value         `json:"default,omitempty"`
	Minimum     *int              `json:"minimum,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
	Open        *bool             `json:"additionalProperties,omitempty"`
}

// installed names the working plugins.
type installed struct{ sources, renderers []string }

func namesOf(sources []sdk.Source, renderers []sdk.Renderer) (names installed) {
	for _, source := range sources {
		names.sources = append(names.sources, source.Describe().Name)
	}
	for _, renderer := range renderers {
		names.renderers = append(names.renderers, renderer.Describe().Name)
	}
	return names
}

// Definitions returns what tools/list gives where only the built-in plugins are
// installed: an indented JSON array of every tool, in order of name.
func Definitions(ctx context.Context) ([]byte, error) {
	registry := plugins.Open(plugins.Config{})
	defer registry.Close()
	var builtin installed
	for _, plugin := range registry.List(ctx) {
		if plugin.Builtin && plugin.Kind == "source" {
			builtin.sources = append(builtin.sources, plugin.Name)
		} else if plugin.Builtin {
			builtin.renderers = append(builtin.renderers, plugin.Name)
		}
	}
	var definitions []mcp.Tool
	for _, one := range allTools() {
		definitions = append(definitions, one.definition(builtin))
	}
	encoded, err := json.MarshalIndent(definitions, "", "  ")
	return append(encoded, '\n'), err
}

func (t tool) definition(choices installed) mcp.Tool {
	input := schema{Type: "object", Properties: map[string]schema{}, Open: new(false)}
	for _, known := range t.parameters {
		if input.Properties[known.name] = known.schema(choices); known.required {
			input.Required = append(input.Required, known.name)
		}
	}
	definition := mcp.Tool{
		Name: t.name, Title: t.title, Description: t.about, RawInputSchema: input.encoded(),
		// Writing the same map or lesson twice changes nothing, and loses nothing.
		Annotations: mcp.ToolAnnotation{ReadOnlyHint: new(!t.writes), DestructiveHint: new(false), IdempotentHint: new(true), OpenWorldHint: new(false)},
	}
	if t.returns != "" {
		definition.RawOutputSchema = t.outputSchema().encoded()
	}
	return definition
}

func (s schema) encoded() json.RawMessage {
	encoded, _ := json.Marshal(s) // a schema always encodes
	return encoded
}

func (p parameter) schema(choices installed) schema {
	one := schema{Type: "string", Enum: p.choices}
	if p.plugins != nil {
		one.Enum = p.plugins(choices)
	}
	switch p.kind {
	case count:
		one = schema{Type: "integer", Minimum: new(p.least)}
	case flag:
		one = schema{Type: "boolean"}
	case paths, words:
		one = schema{Type: "array", Items: new(one)}
	}
	one.Description, one.Default = p.about, p.byDefault
	return one
}

// outputSchema requires no list, since a summary stands in for a large answer.
func (t tool) outputSchema() schema {
	outline := t.returns + " diagnostics[severity code message file line:integer fix] incomplete:boolean counts{} next_step"
	if !t.writes {
		outline += " truncated{omitted:integer next_offset:integer}"
	}
	output, _ := parseOutline(outline)
	output.Description = "The whole answer if it is small JSON. Otherwise counts stands in for the lists, which are in the text content."
	return output
}

// parseOutline reads the fields of an object, up to the bracket that closes it.
// A field is "name" for a string, "name:type", "name{fields}" for an object,
// "name[fields]" for a list of objects, or "name[]" for a list of strings.
func parseOutline(outline string) (object schema, rest string) {
	object = schema{Type: "object", Properties: map[string]schema{}}
	for {
		if outline = strings.TrimLeft(outline, " "); outline == "" {
			return object, ""
		} else if outline[0] == '}' || outline[0] == ']' {
			return object, outline[1:]
		}
		end := strings.IndexAny(outline+" ", " {}[]")
		name, typeName, typed := strings.Cut(outline[:end], ":")
		field := schema{Type: "string"}
		switch outline = outline[end:]; {
		case typed:
			field.Type = typeName
		case strings.HasPrefix(outline, "[]"):
			field, outline = schema{Type: "array", Items: new(field)}, outline[2:]
		case strings.HasPrefix(outline, "["):
			field, outline = parseOutline(outline[1:])
			field = schema{Type: "array", Items: new(field)}
		case strings.HasPrefix(outline, "{"):
			field, outline = parseOutline(outline[1:])
		}
		object.Properties[name] = field
	}
}
