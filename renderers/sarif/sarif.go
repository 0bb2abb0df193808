// Package sarif renders a result's diagnostics as SARIF 2.1.0, in the form that
// GitHub's code scanning documents.
package sarif

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/renderers/internal/jsonout"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "sarif".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

const (
	schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// GitHub rejects a run with more results, or more rules.
	maxResults = 25_000
	// codeTooManyResults is a warning: SARIF has more results than code scanning keeps.
	codeTooManyResults sdk.Code = "too-many-results"
	// projectFile stands for the whole project, as GitHub rejects a result that has no file.
	projectFile  = "spectool.yaml"
	prefixOption = "prefix"
)

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "sarif",
		Description: "The diagnostics as SARIF 2.1.0, for code scanning",
		Options:     []sdk.Option{{Name: prefixOption, Description: "The project's folder within its repository, if git cannot tell"}},
		Uses:        sdk.ViewDocument,
		Fence:       "json",
		Codes:       []sdk.Code{codeTooManyResults},
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	prefix := request.Options[prefixOption]
	if path.IsAbs(prefix) {
		return nil, fmt.Errorf("option %s is %q: it must be a path from the repository's root", prefixOption, prefix)
	}
	all := request.Result.Diagnostics
	kept, warnings := withinLimit(all)
	r := run{prefix: prefix, ruleIndexes: map[string]int{}, occurrences: map[string]int{}}
	for _, diagnostic := range kept {
		r.add(diagnostic)
	}
	fields := sdk.Object{
		object("tool", object("driver", text("name", "spectool"), list("rules", r.rules...))),
		list("invocations", invocation(all, warnings)),
		list("results", r.results...),
	}
	out := output.New(ctx, to)
	jsonout.Document(out, sdk.Object{text("$schema", schema), text("version", "2.1.0"), list("runs", fields)})
	return out.Finish(warnings...)
}

// withinLimit keeps the gravest diagnostics, if there are too many.
func withinLimit(all []sdk.Diagnostic) (kept, warnings []sdk.Diagnostic) {
	if len(all) <= maxResults {
		return all, nil
	}
	gravestFirst := []sdk.Severity{sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote}
	kept = slices.SortedStableFunc(slices.Values(all), func(a, b sdk.Diagnostic) int {
		return slices.Index(gravestFirst, level(a)) - slices.Index(gravestFirst, level(b))
	})
	return kept[:maxResults], []sdk.Diagnostic{{
		Severity: sdk.SeverityWarning, Code: codeTooManyResults,
		Message: fmt.Sprintf("only the gravest %d of %d findings are written, since code scanning accepts no more", maxResults, len(all)),
		Fix:     "accept the known ones in a baseline",
		Advice:  &sdk.Advice{Before: "accept the known ones with ", Question: "check", Arguments: []sdk.Argument{{Name: "baseline"}}},
	}}
}

// invocation says whether the results are the whole truth.
func invocation(diagnostics, warnings []sdk.Diagnostic) sdk.Object {
	complete := !slices.ContainsFunc(diagnostics, func(found sdk.Diagnostic) bool {
		return found.Unread || found.Code == sdk.CodeUnreadableFile || found.Code == sdk.CodeLimitExceeded
	})
	var notifications sdk.List
	if !complete {
		notifications = append(notifications, notification("error", "This answer is incomplete: something could not be read."))
	}
	for _, warning := range warnings {
		notifications = append(notifications, notification("warning", warning.Message))
	}
	return sdk.Object{{Name: "executionSuccessful", Value: sdk.Bool(complete)}, list("toolExecutionNotifications", notifications...)}
}

func notification(level, message string) sdk.Object {
	return sdk.Object{text("level", level), object("message", text("text", message))}
}

type run struct {
	prefix         string
	rules, results sdk.List
	ruleIndexes    map[string]int
	// occurrences counts the results of each hash.
	occurrences map[string]int
}

func (r *run) add(diagnostic sdk.Diagnostic) {
	id := cmp.Or(strings.ToValidUTF8(string(diagnostic.Code), "?"), "unspecified")
	if _, known := r.ruleIndexes[id]; !known {
		r.ruleIndexes[id] = len(r.rules)
		r.rules = append(r.rules, rule(id, level(diagnostic)))
	}
	message := cmp.Or(diagnostic.Message, id)
	if diagnostic.Fix != "" {
		message += "\nFix: " + diagnostic.Fix
	}
	r.results = append(r.results, sdk.Object{
		text("ruleId", id),
		number("ruleIndex", r.ruleIndexes[id]),
		text("level", string(level(diagnostic))),
		object("message", text("text", withoutLinks(message))),
		list("locations", r.location(diagnostic)),
		object("partialFingerprints", text("primaryLocationLineHash", r.fingerprint(diagnostic))),
	})
}

// fingerprint holds no line or message, so that an alert survives edits around it.
func (r *run) fingerprint(diagnostic sdk.Diagnostic) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%q", diagnostic.Code, diagnostic.File, diagnostic.Node, diagnostic.Subject))
	hash := fmt.Sprintf("%x", sum[:8])
	r.occurrences[hash]++
	return fmt.Sprintf("%s:%d", hash, r.occurrences[hash])
}

// withoutLinks escapes brackets in a message that a viewer would otherwise
// show as a link, which SARIF writes [text](target).
func withoutLinks(message string) string {
	if !strings.Contains(message, "](") {
		return message
	}
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(message)
}

func level(diagnostic sdk.Diagnostic) sdk.Severity {
	if diagnostic.Severity == sdk.SeverityError || diagnostic.Severity == sdk.SeverityNote {
		return diagnostic.Severity
	}
	return sdk.SeverityWarning
}

func (r *run) location(diagnostic sdk.Diagnostic) sdk.Object {
	line := max(diagnostic.Line, 1)
	// With no endColumn, a region runs to the end of its line.
	place := sdk.Object{object("physicalLocation",
		object("artifactLocation", text("uri", r.uri(cmp.Or(diagnostic.File, projectFile)))),
		object("region", number("startLine", line), number("startColumn", 1), number("endLine", line)),
	)}
	if diagnostic.Node != "" {
		place = append(place, list("logicalLocations", sdk.Object{text("name", diagnostic.Node)}))
	}
	return place
}

func (r *run) uri(file string) string {
	if path.IsAbs(file) {
		return (&url.URL{Scheme: "file", Path: file}).String()
	}
	segments := strings.Split(path.Join(r.prefix, file), "/")
	for i, segment := range segments {
		// A colon would make what precedes it a scheme.
		segments[i] = strings.ReplaceAll(url.PathEscape(segment), ":", "%3A")
	}
	return strings.Join(segments, "/")
}

func text(name, value string) sdk.Field { return sdk.Field{Name: name, Value: sdk.String(value)} }

func number(name string, value int) sdk.Field { return sdk.Field{Name: name, Value: sdk.Int(value)} }

func list(name string, items ...sdk.Value) sdk.Field {
	return sdk.Field{Name: name, Value: sdk.List(items)}
}

func object(name string, fields ...sdk.Field) sdk.Field {
	return sdk.Field{Name: name, Value: sdk.Object(fields)}
}
