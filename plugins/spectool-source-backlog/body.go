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
	titleDone     = "Definition of Done"
)

// passages parts a task's text at the headings that Backlog.md writes. Any other
// heading belongs to the part that it is in.
func passages(file string, body []byte, firstLine int) []sdk.Passage {
	titles := map[int]string{}
	for number, line := range textfile.Prose(body) {
		if title := sectionTitle(line); title != "" {
			titles[number] = title
		}
	}
	var found []sdk.Passage
	current, start, end := sdk.Passage{File: file}, 0, 0
	flush := func() {
		if current.Line > 0 {
			current.Text = string(body[start:end])
			found = append(found, current)
		}
	}
	number, offset := 0, 0
	for line := range bytes.Lines(body) {
		number++
		if title, starts := titles[number]; starts {
			flush()
			current = sdk.Passage{Title: title, File: file}
		} else if !isFiller(line) {
			if current.Line == 0 {
				current.Line, start = firstLine+number-1, offset
			}
			end = offset + len(line)
		}
		offset += len(line)
	}
	flush()
	return found
}

func sectionTitle(line []byte) string {
	heading, ok := bytes.CutPrefix(line, []byte("## "))
	if !ok {
		return ""
	}
	written := strings.TrimSuffix(strings.TrimRight(string(heading), " \t\n:"), " (Optional)")
	for _, title := range [...]string{
		"Description", titleCriteria, titleDone, "Implementation Plan", "Implementation Notes", "Comments", "Final Summary",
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
		sum.Done, sum.Total = sum.Done+boxes.Done, sum.Total+boxes.Total
	}
	return cmp.Or(criteria, others)
}
