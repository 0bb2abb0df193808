package sarif

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// maxNameWidth keeps a description that quotes a code within GitHub's 1,024 characters.
const maxNameWidth = 50

func rule(id string, level sdk.Severity) sdk.Object {
	name := safetext.Shorten(id, maxNameWidth)
	words := []rune(strings.ReplaceAll(name, "-", " "))
	meaning := meaningOf(id)
	if meaning == "" {
		meaning = "spectool, or a source that it reads the project with, reports " + name + "."
	}
	help := meaning + " Each result gives the cause, and the fix if there is one. To accept a finding, add it to a baseline;" +
		" to change its severity, set " + name + " under check.severities in spectool.yaml."
	return sdk.Object{
		text("id", id),
		object("shortDescription", text("text", strings.ToUpper(string(words[:1]))+string(words[1:]))),
		object("fullDescription", text("text", meaning)),
		object("help", text("text", help)),
		object("defaultConfiguration", text("level", string(level))),
	}
}

// meaningOf knows the codes that belong to no one source.
func meaningOf(code string) string {
	return map[string]string{
		"unreadable-file":     "A file cannot be read or parsed, so what it holds is missing from the graph.",
		"limit-exceeded":      "A file is past one of spectool's limits, so what it holds is missing from the graph.",
		"source-failed":       "A source gave no answer, so the graph is incomplete.",
		"broken-plugin":       "An installed source cannot describe itself, so the graph may be incomplete.",
		"missing-plugin":      "The project has the files of a source whose plugin is not installed, so the graph is incomplete.",
		"stray-edge":          "A source gave an edge from a node that it did not give.",
		"not-utf8":            "A file is not UTF-8, so some of its characters cannot be shown.",
		"invalid-field":       "A field has a value that cannot be used.",
		"unread-dependency":   "Something looks like a dependency, and could not be read as one.",
		"missing-reference":   "A dependency, relation or parent does not exist.",
		"ambiguous-reference": "A reference fits several specs.",
		"project-not-loaded":  "A reference leads to a project outside the workspace.",
		"spec-cycle":          "Specs or tasks depend on each other, so none of them can start.",
		"parent-cycle":        "A parent waits for a child that inherits its blockers, so neither can start.",
		"import-cycle":        "Files or symbols depend on each other.",
		"rule-violation":      "An import breaks one of the architecture rules in spectool.yaml.",
		"unmatched-pattern":   "A pattern in one of the architecture rules matches no source file.",
		"self-edge":           "A spec or file depends on itself.",
		"duplicate-number":    "Two specs share a number.",
		"duplicate-id":        "Two nodes of one source share an id.",
		"unknown-status":      "A status is absent or not one of the tool's own, and counts as open.",
		"done-needs-open":     "Finished work depends on unfinished work.",
		"implied-edge":        "A spec already needs this dependency through another.",
		"isolated-spec":       "A spec has no relation to any other.",
		"stale-mention":       "A spec mentions a file that does not exist.",
		"closable":            "Every part of an unfinished spec is finished.",
		"prose-dependency":    "The text of unfinished work says that it depends on another, and its fields do not.",
		"baseline-fixed":      "A finding that the baseline accepts no longer occurs.",
		"budget-reached":      "Some work stopped at its budget, so the answer may not be the best one.",
		"unknown-code":        "The config sets the severity of a code that nothing reports.",
	}[code]
}
