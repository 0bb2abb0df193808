package flow

import (
	"bytes"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
	"github.com/spectool/spectool/sdk/textfile"
)

// recordedOutcome describes what `flowctl done` wrote into a task's text, or returns "".
// A Done summary alone does not count: `flowctl task reset` clears only the Evidence, and
// `flowctl block` writes its reason there.
func recordedOutcome(text []byte) string {
	var section, commits, tests string
	hasSummary := false
	for line := range textfile.MarkdownLines(text) {
		content := string(bytes.TrimSpace(line.Content))
		label, value, _ := strings.Cut(content, ":")
		switch {
		case line.Fenced:
		case line.Heading > 0 && line.Heading <= 2:
			section = strings.ToLower(line.Title())
		case section == "done summary":
			hasSummary = hasSummary || content != "" && content != "TBD"
		case section == "evidence" && label == "Commits":
			commits = strings.TrimSpace(value)
		case section == "evidence" && label == "Tests":
			tests = strings.TrimSpace(value)
		}
	}
	var evidence string
	switch first, _, several := strings.Cut(commits, ","); {
	case several:
		evidence = "Evidence lists " + shortCommit(first) + " and other commits"
	case commits != "":
		evidence = "Evidence lists the commit " + shortCommit(first)
	case tests != "":
		evidence = "Evidence lists the tests that were run"
	default:
		return ""
	}
	if hasSummary {
		return "its Done summary is filled in, and " + evidence
	}
	return "its " + evidence
}

// shortCommit abbreviates a commit's id. People also write other words there.
func shortCommit(written string) string {
	const (
		idLength = 8
		maxBytes = 40
	)
	if len(written) > idLength && strings.Trim(written, "0123456789abcdef") == "" {
		return written[:idLength]
	}
	return safetext.Truncate(written, maxBytes)
}

// addCloseCommands says how to finish each unfinished spec and task.
func (p *project) addCloseCommands() {
	for index := range p.specs {
		if spec := &p.specs[index].node; spec.State != sdk.StateDone {
			spec.Close = []string{"flowctl", p.specNoun(), "close", spec.ID}
		}
	}
	for index := range p.tasks {
		switch task := &p.tasks[index]; {
		case task.node.State == sdk.StateDone:
		case task.unsettled && task.node.Outcome != "":
			// `flowctl done` would overwrite the summary and the evidence.
			task.node.CloseEdit = `set "status" to "done"`
		case task.node.Status == statusActive:
			task.node.Close = []string{"flowctl", "done", task.id}
		default:
			task.node.Close = []string{"flowctl", "done", task.id, "--force"}
		}
	}
}
