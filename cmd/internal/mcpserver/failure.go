package mcpserver

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk/safetext"
)

// tooLarge is the kind of failure for output that cannot be cut at rows.
const tooLarge query.Failure = "ANSWER_TOO_LARGE"

// maxMessageBytes bounds a message that quotes a huge argument.
const maxMessageBytes = 4000

type failureDocument struct {
	Error           string        `json:"error"`
	Type            query.Failure `json:"error_type"`
	Message         string        `json:"message"`
	Retryable       bool          `json:"retryable"`
	SuggestedAction string        `json:"suggested_action"`
}

// failure turns an error into a result. It has no structured content, since clients check that against the output schema.
func failure(err error) *mcp.CallToolResult {
	classified := query.ErrorOf(err)
	message := shorten(classified.Message)
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(failureDocument{ // which always encodes
		Error: message, Type: classified.Kind, Message: message, Retryable: classified.Kind == query.SourceFailed,
		SuggestedAction: shorten(cmp.Or(classified.Fix, defaultAdvice(classified.Kind))),
	})
	return mcp.NewToolResultError(text.String())
}

func defaultAdvice(kind query.Failure) string {
	switch kind {
	case query.Usage:
		return "Correct the arguments and call again."
	case query.BadPath:
		return "Give project_path as the absolute path of the project's root, and other paths from there."
	case query.BadConfig:
		return "Repair the file at the place named, and call again."
	case query.NoSource:
		return "Check project_path. list_plugins shows what can be read."
	case query.NotFound:
		return "Find the id with search_graph."
	case query.FileNotFound:
		return "Give the path from the project's root. search_graph finds files."
	case query.BadRevision, query.GitFailed:
		return "Give a branch, tag or commit that the project's git repository has."
	case query.SourceFailed:
		return "Call again: a plugin that crashed is restarted. If it fails again, see list_plugins, or name another source or output."
	default:
		return "Tell the user. Other calls are not affected."
	}
}

// shorten keeps a message's line breaks, unless it is too long.
func shorten(text string) string {
	if len(text) <= maxMessageBytes {
		return text
	}
	return safetext.Truncate(text, maxMessageBytes)
}
