package codegraph

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk/textfile"
)

const (
	learningsHeader = "# LLM_LEARNINGS\n> READ BEFORE TASKS. UPDATE ON FAILURES.\n\n"
	defaultCategory = "GENERAL"
	// These bounds, in characters, are code-graph's.
	longestCategory = 20
	longestLesson   = 500
)

// Lesson is an entry of a [LearningsFile].
type Lesson struct {
	// Category is in upper case.
	Category string
	// Text is one line. A qualifier leads it: "[OS: win32] use cmd" has the
	// category "OS" and the text "(win32) use cmd".
	Text string
}

// Lessons returns the lessons of a [LearningsFile], given as it is stored.
func Lessons(file []byte) []Lesson {
	var (
		lessons []Lesson
		// parts are the lines of the last lesson, while it may still go on.
		parts []string
	)
	finish := func() {
		if len(parts) > 0 {
			lessons[len(lessons)-1].Text = strings.Join(parts, " ")
			parts = parts[:0]
		}
	}
	for line := range strings.Lines(string(textfile.Decode(file))) {
		content := strings.TrimSpace(line)
		if lesson, ok := parseLesson(content); ok {
			finish()
			lessons, parts = append(lessons, lesson), append(parts, lesson.Text)
		} else if len(parts) > 0 && content != "" && (line[0] == ' ' || line[0] == '\t') {
			parts = append(parts, content)
		} else {
			finish()
		}
	}
	finish()
	return lessons
}

// parseLesson passes over links and check boxes, which start alike.
func parseLesson(line string) (Lesson, bool) {
	if line == "" || strings.IndexByte("-*+", line[0]) < 0 {
		return Lesson{}, false
	}
	rest, opened := strings.CutPrefix(strings.TrimSpace(line[1:]), "[")
	label, text, _ := strings.Cut(rest, "]")
	category, qualifier, _ := strings.Cut(label, ":")
	category, qualifier = strings.TrimSpace(category), strings.TrimSpace(qualifier)
	trimmed := strings.TrimSpace(text)
	if !opened || category == "" || label == "x" || len(trimmed) == len(text) || trimmed == "" {
		return Lesson{}, false
	}
	if qualifier != "" {
		trimmed = "(" + qualifier + ") " + trimmed
	}
	return Lesson{Category: strings.ToUpper(category), Text: trimmed}, true
}

// AddLesson returns a [LearningsFile] with one more lesson at its end, and the
// lesson as stored. file is nil if there is none yet. Its bytes, encoding and
// style of line end are kept.
//
// If the category already has that lesson, apart from case and spacing, added is
// false and updated is file. An empty lesson, or one of more than 500 characters,
// is an error.
func AddLesson(file []byte, category, text string) (updated []byte, lesson Lesson, added bool, err error) {
	lesson = Lesson{Category: cleanCategory(category), Text: oneLine(text)}
	if lesson.Text == "" {
		return nil, Lesson{}, false, errors.New("the lesson is empty")
	}
	if length := utf8.RuneCountInString(lesson.Text); length > longestLesson {
		return nil, Lesson{}, false, fmt.Errorf("the lesson has %d characters, and the limit is %d: shorten or split it", length, longestLesson)
	}
	known, words := Lessons(file), strings.Fields(lesson.Text)
	for _, earlier := range known {
		if earlier.Category == lesson.Category && slices.EqualFunc(strings.Fields(earlier.Text), words, strings.EqualFold) {
			return file, earlier, false, nil
		}
	}
	entry := "- [" + lesson.Category + "] " + lesson.Text
	switch existing := string(textfile.Decode(file)); {
	case existing == "":
		entry = learningsHeader + entry + "\n"
	case strings.HasSuffix(existing, "\n"):
		entry += "\n"
	default:
		entry = "\n" + entry
	}
	if updated, err = appendText(file, entry); err != nil {
		return nil, Lesson{}, false, fmt.Errorf("%s: %w", LearningsFile, err)
	}
	return updated, lesson, true, nil
}

func cleanCategory(category string) string {
	var kept []byte
	for _, char := range []byte(category) {
		if len(kept) < longestCategory && (isLetterOrDigit(char) || char == '_' || char == '-') {
			kept = append(kept, char)
		}
	}
	if len(kept) == 0 {
		return defaultCategory
	}
	return strings.ToUpper(string(kept))
}

// oneLine turns each run of line breaks and other controls into a space.
func oneLine(text string) string {
	parts := strings.FieldsFunc(strings.ToValidUTF8(text, string(utf8.RuneError)), func(char rune) bool {
		return char != '\t' && unicode.IsControl(char) || char == '\u2028' || char == '\u2029'
	})
	return strings.TrimSpace(strings.Join(parts, " "))
}
