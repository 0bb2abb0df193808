package main

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	titleCriteria = "Acceptance Criteria"
	titleSummary  = "Final Summary"
	titleDone     = "Definition of Done"
)

// passages splits a task's text at the headings that Backlog.md writes. Any other
// heading belongs to the part that it is in.
func passages(file string, body []byte, firstLine int) []sdk.Passage {
	var found []sdk.Passage
	current := sdk.Passage{File: file}
	start := 0
	end := 0
	flush := func() {
		if current.Line > 0 {
			current.Text = string(body[start:end])
			found = append(found, current)
		}
	}
	for line := range textfile.MarkdownLines(body) {
		if title := sectionTitle(line); title != "" {
			flush()
			current = sdk.Passage{Title: title, File: file}
		} else if !isFiller(line.Text) {
			if current.Line == 0 {
				current.Line = firstLine + line.Number - 1
				start = line.Start
			}
			end = line.Next
		}
	}
	flush()
	return found
}

func sectionTitle(line textfile.MarkdownLine) string {
	if line.Heading != 2 {
		return ""
	}
	written := strings.TrimSuffix(strings.TrimRight(line.Title(), " :"), " (Optional)")
	for _, title := range [...]string{
		"Description", titleCriteria, titleDone, "Implementation Plan", "Implementation Notes", "Comments", titleSummary,
	} {
		if strings.EqualFold(strings.TrimSpace(written), title) {
			return title
		}
	}
	return ""
}

// isFiller is for blank lines, and the comments with which Backlog.md brackets a section.
func isFiller(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) == 0 ||
		bytes.HasPrefix(line, []byte("<!--")) && (bytes.HasSuffix(line, []byte(":BEGIN -->")) || bytes.HasSuffix(line, []byte(":END -->")))
}

// progress counts the criteria, or else the task's other boxes. The definition
// of done is the project's, and says nothing of how far this task has come.
func progress(body []sdk.Passage) sdk.Progress {
	var criteria, others sdk.Progress
	for _, passage := range body {
		sum := &others
		switch passage.Title {
		case titleDone:
			continue
		case titleCriteria:
			sum = &criteria
		}
		boxes := textfile.Boxes([]byte(passage.Text))
		sum.Done += boxes.Done
		sum.Total += boxes.Total
	}
	return cmp.Or(criteria, others)
}
