package mcpserver

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/cmd/internal/fault"
)

// tooLarge is the kind of failure for output that cannot be cut at rows.
const tooLarge fault.Kind = "ANSWER_TOO_LARGE"

// longestMessage bounds a message that quotes a huge argument.
const longestMessage = 4000

type failureDocument struct {
	Error           string     `json:"error"`
	Type            fault.Kind `json:"error_type"`
	Message         string     `json:"message"`
	Retryable       bool       `json:"retryable"`
	SuggestedAction string     `json:"suggested_action"`
}

// failure has no structured content, which clients would hold to the output schema.
func failure(err error) *mcp.CallToolResult {
	classified := fault.Of(err)
	message := shortened(inToolTerms(classified.Message))
	return mcp.NewToolResultError(indentedJSON(failureDocument{
		Error: message, Type: classified.Kind, Message: message,
		Retryable:       classified.Kind == fault.SourceFailed,
		SuggestedAction: shortened(cmp.Or(inToolTerms(classified.Advice), usualAdvice(classified.Kind))),
	}))
}

func indentedJSON[Document failureDocument | mapNote](document Document) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(document) // these types always encode
	return text.String()
}

func shortened(text string) string {
	if len(text) <= longestMessage {
		return text
	}
	return strings.ToValidUTF8(text[:longestMessage], "") + "…"
}

func usualAdvice(kind fault.Kind) string {
	switch kind {
	case fault.Usage:
		return "Correct the arguments and call again."
	case fault.BadPath:
		return "Give project_path as the absolute path of the project's root, and other paths from there."
	case fault.BadConfig:
		return "Repair the file at the place named, and call again."
	case fault.NoSource:
		return "Check project_path. list_plugins shows what can be read."
	case fault.NotFound:
		return "Find the id with search_graph or dependency-graph."
	case fault.FileNotFound:
		return "Give the path from the project's root. search_graph finds files."
	case fault.SourceFailed:
		return "Call again: a plugin that crashed is restarted. If it fails again, see list_plugins, or name another source or output."
	default:
		return "Tell the user. Other calls are not affected."
	}
}

// inToolTerms rewords the advice that operations and renderers give for the
// command line. Documents are left alone, as they must equal the CLI's.
func inToolTerms(text string) string {
	for _, phrase := range [...][2]string{
		{"Try -C DIR for another project, -d DIR for a lean-spec folder, or `spectool plugins list` to see", "Try another project_path, or list_plugins to see"},
		{"Try: spectool affected --since main", `Pass files, or since, such as "main".`},
		{"name a REF with --depth, or use --open, --connected, --reduce or --collapse; --format dot", "call render with focus and depth, open, connected, reduce or collapse; dot"},
		{"with -C or in spectool.yaml", "in spectool.yaml"},
		{"leave it out with --source", "name another with source"},
		{"narrow with --area", "narrow with area"},
		{"before --reduce", "before reduce"},
		{"edge-kinds is one of", "edge_kinds is one of"},
		{"write the map again", "call generate_graph"},
		{"`spectool map`", "generate_graph"},
		{"`spectool cycles`", "detect_cycles"},
	} {
		text = strings.ReplaceAll(text, phrase[0], phrase[1])
	}
	return text
}
