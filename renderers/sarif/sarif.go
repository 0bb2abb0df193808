// Package sarif renders a result's diagnostics as SARIF 2.1.0, which code
// scanning services and editors read.
package sarif

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/spectool/spectool/renderers/internal/jsonout"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "sarif".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "sarif",
		Description: "The diagnostics as SARIF 2.1.0, for code scanning",
		Uses:        sdk.ViewDocument,
		Fence:       "json",
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	var rules, results sdk.List
	ruleIndexes := map[string]int{}
	for _, diagnostic := range request.Result.Diagnostics {
		id := ruleID(diagnostic)
		if _, known := ruleIndexes[id]; !known {
			ruleIndexes[id] = len(rules)
			rules = append(rules, rule(diagnostic))
		}
		results = append(results, result(diagnostic, ruleIndexes[id]))
	}
	driver := sdk.Object{text("name", "spectool"), {Name: "rules", Value: rules}}
	run := sdk.Object{object("tool", object("driver", driver...)), {Name: "results", Value: results}}
	out := output.New(ctx, to)
	jsonout.Document(out, sdk.Object{text("$schema", schema), text("version", "2.1.0"), {Name: "runs", Value: sdk.List{run}}})
	return out.Finish()
}

func ruleID(diagnostic sdk.Diagnostic) string {
	return cmp.Or(strings.ToValidUTF8(string(diagnostic.Code), "?"), "unspecified")
}

func rule(diagnostic sdk.Diagnostic) sdk.Object {
	id := ruleID(diagnostic)
	words := []rune(strings.ReplaceAll(id, "-", " "))
	return sdk.Object{
		text("id", id),
		object("shortDescription", text("text", strings.ToUpper(string(words[:1]))+string(words[1:]))),
		object("defaultConfiguration", level(diagnostic.Severity)),
	}
}

func result(diagnostic sdk.Diagnostic, ruleIndex int) sdk.Object {
	message := cmp.Or(diagnostic.Message, ruleID(diagnostic))
	if diagnostic.Fix != "" {
		message += "\nFix: " + diagnostic.Fix
	}
	fields := sdk.Object{
		text("ruleId", ruleID(diagnostic)),
		{Name: "ruleIndex", Value: sdk.Int(ruleIndex)},
		level(diagnostic.Severity),
		object("message", text("text", withoutLinks(message))),
	}
	if place := location(diagnostic); len(place) > 0 {
		fields = append(fields, sdk.Field{Name: "locations", Value: sdk.List{place}})
	}
	return fields
}

// withoutLinks escapes brackets in a message that a viewer would otherwise
// show as a link, which SARIF writes [text](target).
func withoutLinks(message string) string {
	if !strings.Contains(message, "](") {
		return message
	}
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(message)
}

func level(severity sdk.Severity) sdk.Field {
	if !slices.Contains([]sdk.Severity{sdk.SeverityError, sdk.SeverityNote}, severity) {
		severity = sdk.SeverityWarning
	}
	return text("level", string(severity))
}

func location(diagnostic sdk.Diagnostic) sdk.Object {
	var place sdk.Object
	if diagnostic.File != "" {
		physical := sdk.Object{object("artifactLocation", text("uri", relativeURI(diagnostic.File)))}
		if diagnostic.Line > 0 {
			physical = append(physical, object("region", sdk.Field{Name: "startLine", Value: sdk.Int(diagnostic.Line)}))
		}
		place = append(place, object("physicalLocation", physical...))
	}
	if diagnostic.Node != "" {
		place = append(place, sdk.Field{Name: "logicalLocations", Value: sdk.List{sdk.Object{text("name", diagnostic.Node)}}})
	}
	return place
}

func relativeURI(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		// A colon would make what precedes it a scheme.
		segments[i] = strings.ReplaceAll(url.PathEscape(segment), ":", "%3A")
	}
	return strings.Join(segments, "/")
}

func text(name, value string) sdk.Field { return sdk.Field{Name: name, Value: sdk.String(value)} }

func object(name string, fields ...sdk.Field) sdk.Field {
	return sdk.Field{Name: name, Value: sdk.Object(fields)}
}
