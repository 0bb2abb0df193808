package codegraph

import (
	"bytes"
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

// Lessons returns the lessons of a [LearningsFile], given as it is stored. Every
// list item and paragraph is one, and its category is "GENERAL" if it names none.
func Lessons(file []byte) []Lesson {
	var (
		lessons []Lesson
		// parts are the lines of the last lesson, while it may still go on.
		parts       []string
		inParagraph bool
	)
	finish := func() {
		if len(parts) > 0 {
			lessons[len(lessons)-1].Text = strings.Join(parts, " ")
		}
		parts = parts[:0]
		inParagraph = false
	}
	for line := range textfile.MarkdownLines(bytes.ToValidUTF8(textfile.Decode(file), []byte(string(utf8.RuneError)))) {
		content := strings.TrimSpace(string(line.Text))
		text, isItem := cutListMarker(content)
		lesson, isTagged := parseTagged(text)
		switch {
		// A fence or comment that was left open must not hide the lessons added after it.
		case isTagged && (isItem || line.Text[0] == '[' && !line.Fenced && !line.Comment):
		case len(parts) > 0 && content != "" && (line.Text[0] == ' ' || line.Text[0] == '\t'):
			parts = append(parts, content)
			continue
		case line.Fenced || line.Comment || !isProse(content):
			finish()
			continue
		default:
			if lesson, isTagged = parseBold(text); inParagraph && !isItem && !isTagged {
				parts = append(parts, content)
				continue
			}
		}
		finish()
		lessons = append(lessons, lesson)
		parts = append(parts, lesson.Text)
		inParagraph = !isItem && !isTagged
	}
	finish()
	return lessons
}

// isProse leaves out headings, the quoted preamble, rules and empty items.
func isProse(line string) bool {
	text, _ := cutListMarker(line)
	isHeading := line != "" && line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#")+" ", " ")
	return !isHeading && !strings.HasPrefix(line, ">") && strings.Trim(text, "-=*_+|: ") != ""
}

// cutListMarker takes off a bullet or a number.
func cutListMarker(line string) (text string, isItem bool) {
	if rest := strings.TrimLeft(line, "0123456789"); rest != line {
		if len(rest) > 1 && (rest[0] == '.' || rest[0] == ')') && (rest[1] == ' ' || rest[1] == '\t') {
			return strings.TrimSpace(rest[1:]), true
		}
	} else if bullet, size := utf8.DecodeRuneInString(line); strings.ContainsRune("-*+•", bullet) {
		if rest = line[size:]; rest != "" && (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '[') {
			return strings.TrimSpace(rest), true
		}
	}
	return line, false
}

// parseTagged reads "[ENV] text", also in bold. It passes over links and check
// boxes, which start alike.
func parseTagged(item string) (Lesson, bool) {
	opening := item[:len(item)-len(strings.TrimLeft(item, "*_`"))]
	rest, opened := strings.CutPrefix(item[len(opening):], "[")
	label, text, _ := strings.Cut(rest, "]")
	text = strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(text, ":"), opening), ":")
	if !opened || label == "x" || !strings.HasPrefix(text, " ") && !strings.HasPrefix(text, "\t") {
		return Lesson{}, false
	}
	return labelled(strings.TrimSuffix(strings.TrimPrefix(label, "**"), "**"), text)
}

// parseBold reads "**ENV**: text" and "**Env:** text". Any other text is a general lesson.
func parseBold(item string) (lesson Lesson, isTagged bool) {
	rest, opened := strings.CutPrefix(item, "**")
	label, text, _ := strings.Cut(rest, "**")
	label, colonInside := strings.CutSuffix(label, ":")
	text, colonOutside := strings.CutPrefix(text, ":")
	isCategory := strings.EqualFold(cleanCategory(label), label) && (colonInside || colonOutside || label == strings.ToUpper(label))
	if lesson, ok := labelled(label, strings.TrimPrefix(text, " - ")); ok && opened && isCategory {
		return lesson, true
	}
	return Lesson{Category: defaultCategory, Text: item}, false
}

func labelled(label, text string) (Lesson, bool) {
	category, qualifier, _ := strings.Cut(label, ":")
	category = strings.TrimSpace(category)
	qualifier = strings.TrimSpace(qualifier)
	text = strings.TrimSpace(text)
	if category == "" || text == "" {
		return Lesson{}, false
	}
	if qualifier != "" {
		text = "(" + qualifier + ") " + text
	}
	return Lesson{Category: strings.ToUpper(category), Text: text}, true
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
		return nil, Lesson{}, false, fmt.Errorf(
			"the lesson has %d characters, and the limit is %d: shorten or split it",
			length,
			longestLesson,
		)
	}
	known := Lessons(file)
	words := strings.Fields(lesson.Text)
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
