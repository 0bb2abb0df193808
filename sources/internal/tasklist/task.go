package tasklist

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
)

// Task is a line with a box, or in some formats a heading.
type Task struct {
	// Number is the id within the spec, as written. It is empty if the task has none.
	Number string
	Title  string
	Tags   []string
	// Text is the whole item after its box, with the lines that belong to it.
	Text string
	File string
	Line int
	// Heading is the index of the nearest heading above, or [None].
	Heading int
	// Parent is the index of the task that this is a part of, or [None].
	Parent int
	// Mark is the character in the box.
	Mark rune
	// Steps counts the boxes with no number that stand below the task.
	Steps sdk.Progress
	// Optional is a star after the box. Parallel work does not wait for the tasks above it.
	Optional, Parallel bool
	// Declared lists the files that the task says it changes.
	Declared []DeclaredFile
	// Satisfies and Outcome are as in [sdk.Node].
	Satisfies []string
	Outcome   string

	id   string
	body []sdk.Passage
	// reopened marks a ticked task with an unfinished part or step.
	reopened bool
	// hasParts says that some parts must be finished for the task to be.
	hasParts bool
	// statesNeeds says that a dependency of the task is written out.
	statesNeeds bool
}

// MarkStarted is the mark of a task that is under way.
const MarkStarted = '-'

// DeclaredFile is a path that a task lists.
type DeclaredFile struct {
	Path string
	Line int
}

// Done reports whether the task is finished.
func (t *Task) Done() bool { return textfile.Box{Mark: t.Mark}.Done() && !t.reopened }

// Tick marks the task as finished, whatever its steps say.
func (t *Task) Tick() {
	t.Mark = 'x'
	t.reopened = false
}

// started reports whether the task is marked as under way, or has some of its steps ticked.
func (t *Task) started() bool {
	return t.Mark == MarkStarted || t.Mark == '/' || t.reopened || t.Steps.Done > 0
}

func (t *Task) state() (string, sdk.State) {
	switch {
	case t.Done():
		return "done", sdk.StateDone
	case t.started():
		return "in-progress", sdk.StateActive
	default:
		return "open", sdk.StateOpen
	}
}

// CutNumber moves the task's number out of its title, with any emphasis and
// punctuation around it. The function gives the number's length.
func (t *Task) CutNumber(length func(text string) int) bool {
	text := strings.TrimLeft(t.Title, "*_`[")
	opening := t.Title[:len(t.Title)-len(text)]
	size := length(text)
	if rest, named := strings.CutPrefix(text, "Task "); named && size == 0 {
		text = rest
		size = max(length(text), phrase.Number(text))
	}
	if size == 0 {
		return false
	}
	t.Number = text[:size]
	text = strings.TrimLeft(text[size:], ".:)]")
	if closing := strings.Trim(opening, "["); closing != "" {
		text = strings.Replace(text, closing, "", 1)
	}
	text, _ = cutIndent(strings.TrimLeft(text, ".:"))
	for _, dash := range [...]string{"- ", "– ", "— "} {
		text = strings.TrimPrefix(text, dash)
	}
	t.Title = text
	return true
}

// OutlineNumber suits [Task.CutNumber]. It takes "1.2" and "3.", but not the count in "3 tests pass".
func OutlineNumber(text string) int {
	length := phrase.Number(text)
	if length == 0 || strings.Contains(text[:length], ".") || length < len(text) && strings.IndexByte(".):", text[length]) >= 0 {
		return length
	}
	return 0
}
