package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// installed names the working plugins.
type installed struct{ sources, renderers []string }

func namesOf(sources []sdk.Source, renderers []sdk.Renderer) (names installed) {
	for _, source := range sources {
		names.sources = append(names.sources, source.Describe().Name)
	}
	for _, renderer := range renderers {
		if !renderer.Describe().Binary {
			names.renderers = append(names.renderers, renderer.Describe().Name)
		}
	}
	return names
}

// definition describes a tool. If brief, the shared parameters are only named,
// and the server's instructions say once what they mean.
func (t tool) definition(choices installed, brief bool) (mcp.Tool, error) {
	input := &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, param := range t.ownParams() {
		input.Properties[toolName(param)] = paramSchema(param)
		if param.Required {
			input.Required = append(input.Required, toolName(param))
		}
	}
	for _, param := range t.sharedParams(&shared{}) {
		property := paramSchema(param)
		switch {
		case brief:
			property = &jsonschema.Schema{Type: property.Type}
		case param.Name == sourceNames:
			property.Enum = enum(choices.sources)
		case param.Name == t.formatParam():
			property.Enum = enum(choices.renderers)
			property.Default = json.RawMessage(strconv.Quote(t.defaultFormat()))
		}
		input.Properties[param.Name] = property
	}
	if brief { // The server checks the arguments itself.
		input.AdditionalProperties = nil
		for _, property := range input.Properties {
			property.Minimum = nil
		}
	}
	definition := mcp.Tool{
		Name: t.name(), Title: t.Summary, Description: cmp.Or(t.Tool.Doc, t.Summary+"."),
		// Writing the same map or lesson twice changes nothing, and loses nothing.
		Annotations: mcp.ToolAnnotation{
			ReadOnlyHint: new(t.ReadOnly), DestructiveHint: new(false), IdempotentHint: new(true), OpenWorldHint: new(false),
		},
	}
	var err error
	if definition.RawInputSchema, err = json.Marshal(input); err == nil && t.isStructured() {
		definition.RawOutputSchema, err = outputSchema(t.Output)
	}
	return definition, err
}

func paramSchema(param query.Param) *jsonschema.Schema {
	property := &jsonschema.Schema{Type: "string", Enum: enum(param.Choices)}
	// An optional count has no default here, since a client may fill that in.
	hasDefault := false
	switch value := param.Value.Default.(type) {
	case sdk.Bool:
		property.Type = "boolean"
		hasDefault = bool(value)
	case sdk.Int:
		property.Type = "integer"
		property.Minimum = new(float64(param.Min))
		hasDefault = value != 0 && !param.Value.Optional
	case sdk.String:
		hasDefault = value != ""
	case sdk.Strings:
		if !param.ToolString {
			property = &jsonschema.Schema{Type: "array", Items: property}
		}
	}
	if hasDefault {
		property.Default, _ = json.Marshal(param.Value.Default) // a scalar always encodes
	}
	property.Description = strings.ReplaceAll(param.Doc, "`", "")
	if param.Value.Optional && param.Value.Default != sdk.Int(0) {
		property.Description += fmt.Sprintf(" (%d unless given)", param.Value.Default)
	}
	return property
}

func enum(choices []string) (values []any) {
	for _, choice := range choices {
		values = append(values, choice)
	}
	return values
}

// added is what the engine and the server add to a question's own document.
type added struct {
	query.Shared
	Truncated truncation `json:"truncated"`
	Totals    struct{}   `json:"totals"`
	Counts    struct{}   `json:"counts"`
	NextStep  string     `json:"next_step"`
	Text      string     `json:"text"`
}

func outputSchema(output reflect.Type) (json.RawMessage, error) {
	schema, ownErr := jsonschema.ForType(output, nil)
	more, addedErr := jsonschema.For[added](nil)
	if err := cmp.Or(ownErr, addedErr); err != nil {
		return nil, err
	}
	schema.PropertyOrder = nil
	maps.Copy(more.Properties, schema.Properties)
	schema.Properties = more.Properties
	relax(schema)
	return json.Marshal(schema)
}

// relax allows what later releases and sources' attributes add, and what a page
// leaves out. No list is ever null.
func relax(schema *jsonschema.Schema) {
	if len(schema.Types) > 0 {
		schema.Type = schema.Types[len(schema.Types)-1]
		schema.Types = nil
	}
	schema.Required = nil
	schema.AdditionalProperties = nil
	if schema.Type == "" { // which would be written as true, and some clients refuse that
		schema.Description = "Its shape depends on the project."
	}
	for _, property := range schema.Properties {
		relax(property)
	}
	if schema.Items != nil {
		relax(schema.Items)
	}
}
