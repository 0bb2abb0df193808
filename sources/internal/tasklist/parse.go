package tasklist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
)

// Syntax is what makes a box a task in one format.
type Syntax struct {
	// Identify gets a task whose Title is all that follows the box. It moves the
	// number and any marks out of that, and reports whether the box is a task.
	Identify func(task *Task) bool
	// Everywhere counts the boxes in code fences and comments too.
	Everywhere bool
}

// Task is a list item with a box.
type Task struct {
	// Number is the id within the spec, as written.
	Number string
	Title  string
	Tags   []string
	// Text is the whole item after its box, with the lines indented below it.
	Text string
	File string
	Line int
	// Heading is the index of the nearest heading above, or -1.
	Heading int
	// Parent is the index of the task that this is a part of, or -1.
	Parent int
	// Mark is the character in the box.
	Mark rune
	// Optional is a star after the box. Parallel work does not wait for the tasks above it.
	Optional, Parallel bool

	id   string
	body []sdk.Passage
	// reopened marks a ticked task with an unfinished part.
	reopened, hasParts bool
}

// Done reports whether the task is finished.
func (t *Task) Done() bool { return (t.Mark == 'x' || t.Mark == 'X') && !t.reopened }

// Heading is a heading of a task list.
type Heading struct {
	Text        string
	Level, Line int
}

// Note is a paragraph or a list item that is no task.
type Note struct {
	Text string
	File string
	Line int
	// Heading is as in [Task].
	Heading int
}

// ReadTasks adds the tasks of a file, and returns its text. An empty path adds none.
func (s *Spec) ReadTasks(file string, syntax Syntax) string {
	content := s.Read(file)
	if content == nil {
		return ""
	}
	reader := parser{Spec: s, syntax: syntax, file: file, text: string(content)}
	before := len(s.Tasks)
	s.Tasks = slices.Grow(s.Tasks, strings.Count(reader.text, "- ["))
	for line := range textfile.MarkdownLines(content) {
		reader.number = line.Number
		reader.lineEnd = line.Start + len(line.Text)
		if line.Hidden() && !syntax.Everywhere {
			reader.passHidden(line)
		} else {
			reader.hiddenBox = 0
			reader.readLine(line)
		}
	}
	if reader.hiddenBox > 0 {
		const cause = "a code fence or a comment above is never closed, which hides this task"
		s.Fail(file, &textfile.SyntaxError{Line: reader.hiddenBox, Cause: cause})
	}
	if place := (sdk.Passage{Title: "Tasks", File: file, Line: 1}); len(s.Tasks) == before {
		s.AddText(place, content)
	} else {
		s.AddMentions(place, content)
	}
	return reader.text
}

type parser struct {
	*Spec
	syntax Syntax
	file   string
	text   string
	// number is that of the current line, and lineEnd the offset of its end.
	number, lineEnd int

	// open is the text of the item that indented lines belong to, if there is one.
	open               *string
	openAt, openIndent int
	inTask             bool
	// hiddenBox is the line of the first task in a fence or a comment that is still open.
	hiddenBox int
}

// passHidden keeps indented code and comments with their task, and out of a note.
func (p *parser) passHidden(line textfile.MarkdownLine) {
	content, indent := cutIndent(p.text[line.Start:p.lineEnd])
	switch {
	case line.Closes:
		p.hiddenBox = 0
	case p.hiddenBox == 0 && p.isTask(line):
		p.hiddenBox = p.number
	}
	if content != "" && (!p.inTask || indent <= p.openIndent) {
		p.open = nil
		p.inTask = false
	} else if content != "" {
		p.extend()
	}
}

func (p *parser) isTask(line textfile.MarkdownLine) bool {
	task, isBox := p.box(line)
	return isBox && p.syntax.Identify(&task)
}

func (p *parser) extend() { *p.open = p.text[p.openAt:p.lineEnd] }

func (p *parser) readLine(line textfile.MarkdownLine) {
	content, indent := cutIndent(p.text[line.Start:p.lineEnd])
	if content == "" {
		if !p.inTask {
			p.open = nil
		}
		return
	}
	if box, isBox := p.box(line); isBox {
		p.Tasks = append(p.Tasks, box)
		if task := &p.Tasks[len(p.Tasks)-1]; p.syntax.Identify(task) {
			task.Title = strings.TrimSpace(task.Title)
			task.Text = box.Title
			task.File = p.file
			task.Line = p.number
			task.Heading = len(p.Headings) - 1
			task.Parent = -1
			p.open = &task.Text
			p.openAt = p.lineEnd - len(box.Title)
			p.openIndent = indent
			p.inTask = true
			return
		}
		p.Tasks = p.Tasks[:len(p.Tasks)-1]
		if p.inTask { // the list may have moved
			p.open = &p.Tasks[len(p.Tasks)-1].Text
		}
		p.countOtherBox(box)
	}
	if p.open != nil && (p.inTask && indent > p.openIndent || !p.inTask && strings.IndexByte("-*+#|", content[0]) < 0) {
		p.extend()
		return
	}
	p.open = nil
	p.inTask = false
	if line.Heading > 0 {
		p.Headings = append(p.Headings, Heading{Text: line.Title(), Level: line.Heading, Line: p.number})
		if p.firstNonTask.Line == 0 && len(p.Tasks) == 0 && namesTask(line.Title()) {
			p.firstNonTask = Note{File: p.file, Line: p.number}
		}
	} else if p.Wants(sdk.ContentTasks) {
		p.Notes = append(p.Notes, Note{Text: content, File: p.file, Line: p.number, Heading: len(p.Headings) - 1})
		p.open = &p.Notes[len(p.Notes)-1].Text
		p.openAt = p.lineEnd - len(content)
	}
}

func (p *parser) countOtherBox(box Task) {
	if box.Mark != ' ' && !box.Done() {
		return
	}
	p.otherBoxes.Total++
	if box.Done() {
		p.otherBoxes.Done++
	}
	if p.firstNonTask.Line == 0 {
		p.firstNonTask = Note{File: p.file, Line: p.number}
	}
}

// namesTask reports whether a heading is such as "T001: Schema" or "Task 1".
func namesTask(heading string) bool {
	for _, prefix := range [...]string{"Task ", "T"} {
		if number, found := strings.CutPrefix(strings.TrimLeft(heading, "*"), prefix); found && phrase.Number(number) > 0 {
			return true
		}
	}
	return false
}

// cutIndent counts a tab as four spaces.
func cutIndent(line string) (content string, indent int) {
	for at, char := range line {
		switch {
		case char == '\t':
			indent += 4
		case char == ' ' || char > unicode.MaxASCII && (unicode.IsSpace(char) || unicode.Is(unicode.Cf, char)):
			indent++
		default:
			return line[at:], indent
		}
	}
	return "", indent
}

// box returns a task whose title is all that follows the line's box.
func (p *parser) box(line textfile.MarkdownLine) (Task, bool) {
	box, isBox := textfile.ParseBox(line.Text)
	task := Task{Mark: box.Mark, Title: p.text[p.lineEnd-len(box.Text) : p.lineEnd]}
	for _, star := range [...]string{"* ", `\* `} {
		if rest, starred := strings.CutPrefix(task.Title, star); starred {
			task.Title, _ = cutIndent(rest)
			task.Optional = true
		}
	}
	return task, isBox
}

// CutNumber moves the task's number out of its title, with any emphasis and
// punctuation around it. The function gives the number's length.
func (t *Task) CutNumber(length func(text string) int) bool {
	text := strings.TrimLeft(t.Title, "*_`[")
	size := length(text)
	if size == 0 {
		return false
	}
	opening := t.Title[:len(t.Title)-len(text)]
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
