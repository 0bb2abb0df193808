package tasklist

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
)

// Syntax is how one format writes its tasks.
type Syntax struct {
	// Identify gets a task whose Title is all that follows the box, and moves the number and any marks out of that.
	Identify func(task *Task)
	// EveryBox makes a task of each box, even of one that is indented below another, or lies in a code fence or a comment.
	EveryBox bool
	// Headings makes a task of each heading that has a number. It is finished when the boxes below it are ticked.
	Headings bool
	// InDocument says that the list is a part of the spec's own document, which need not have one. The format adds that text.
	InDocument bool
	// TrustsTicks takes a ticked task as finished even if its steps are not ticked.
	TrustsTicks bool
	// Example is a task as it is best written.
	Example string
}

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
}

// ReadTasks adds the tasks of a file, and returns its text. An empty path adds none.
func (s *Spec) ReadTasks(file string, syntax Syntax) string {
	content := s.Read(file)
	if content == nil {
		return ""
	}
	s.syntax = syntax
	reader := parser{Spec: s, file: file, text: string(content), owner: None}
	s.isEnglish = sync.OnceValue(func() bool { return phrase.IsEnglish(reader.text) })
	before := len(s.Tasks)
	s.Tasks = slices.Grow(s.Tasks, strings.Count(reader.text, "- ["))
	for line := range textfile.MarkdownLines(content) {
		if syntax.Headings && line.Fenced {
			line = reader.uncover(line)
		}
		reader.readLine(line)
	}
	reader.finish()
	switch place := (sdk.Passage{Title: "Tasks", File: file, Line: 1}); {
	case syntax.InDocument:
	case len(s.Tasks) == before:
		s.AddText(place, content)
	default:
		s.AddMentions(place, content)
	}
	return reader.text
}

type parser struct {
	*Spec
	file string
	text string
	line textfile.MarkdownLine
	// candidate is the task that the format is identifying.
	candidate Task

	// owner is the task that the next lines may belong to, or [None]. It has an indent, or if it is a heading, a level.
	owner, ownerIndent, ownerLevel int
	// textStart is the offset of the text of the owner, or of the open note.
	textStart int
	// inTitle and inNote say that the owner's first paragraph, or the last note, may go on. afterBlank says that a blank line came last.
	inTitle, inNote, afterBlank bool

	// hidden holds the unticked boxes in fences and comments. Those from unclosed on lie in one that is still open.
	hidden   []Task
	unclosed int
	// headingNumbers holds the numbers of the tasks whose headings are not hidden.
	headingNumbers map[string]bool
	// firstItem is the line of the first list item, or of the first heading that names a task.
	firstItem int
}

func (p *parser) lineEnd() int { return p.line.Start + len(p.line.Text) }

func (p *parser) readLine(line textfile.MarkdownLine) {
	p.line = line
	content, indent := cutIndent(p.text[line.Start:p.lineEnd()])
	if content == "" {
		p.inTitle = false
		p.inNote = false
		p.afterBlank = true
		return
	}
	task, isBox := p.box()
	switch {
	case line.Hidden() && (!isBox || !p.syntax.EveryBox):
		p.readHidden(task, isBox, indent)
	case isBox && task.Number == "" && !p.syntax.EveryBox && p.isBelowOwner(indent):
		p.addStep(&task)
	case isBox:
		p.addTask(task, indent)
	case line.Heading > 0 && (p.ownerLevel > 0 || !p.isBelowOwner(indent)):
		p.readHeading()
	default:
		p.readText(content, indent)
	}
	p.afterBlank = false
}

// uncover returns a fenced line as a heading, if it starts the next task and no other heading does.
// A fence that is nested or badly indented ends in the wrong place, and must not hide a task.
func (p *parser) uncover(fenced textfile.MarkdownLine) textfile.MarkdownLine {
	if !bytes.HasPrefix(fenced.Text, []byte("#")) || p.owner == None {
		return fenced
	}
	if p.headingNumbers == nil {
		p.headingNumbers = map[string]bool{}
		for line := range textfile.MarkdownLines([]byte(p.text)) {
			p.headingNumbers[p.newTask(' ', line.Title()).Number] = true
		}
	}
	heading := fenced
	heading.Fenced = false
	heading.Content = fenced.Text
	heading.Heading = len(fenced.Text) - len(bytes.TrimLeft(fenced.Text, "#"))
	last, err := strconv.Atoi(p.Tasks[p.owner].Number)
	if next := strconv.Itoa(last + 1); err == nil && !p.headingNumbers[next] && p.newTask(' ', heading.Title()).Number == next {
		return heading
	}
	return fenced
}

// box returns the task that the line would be.
func (p *parser) box() (task Task, isBox bool) {
	box, found := textfile.ParseBox(p.line.Text)
	if !found {
		return Task{}, false
	}
	task = p.newTask(box.Mark, p.text[p.lineEnd()-len(box.Text):p.lineEnd()])
	if task.Number != "" {
		return task, true
	}
	// Neither "- [P] marks a parallel task" nor "## [ ] Phase 1" is a task.
	isPhase := p.line.Heading > 0 && strings.HasPrefix(strings.TrimLeft(task.Title, "*"), "Phase ")
	return task, !isPhase && (p.syntax.EveryBox || box.Done() || box.Open())
}

func (p *parser) newTask(mark rune, text string) Task {
	task := &p.candidate
	*task = Task{Mark: mark, File: p.file, Line: p.line.Number, Heading: len(p.Headings) - 1, Parent: None}
	for _, star := range [...]string{"* ", `\* `} {
		if rest, starred := strings.CutPrefix(text, star); starred {
			text, _ = cutIndent(rest)
			task.Optional = true
		}
	}
	task.Text = text
	task.Title = text
	p.syntax.Identify(task)
	task.Title = strings.TrimSpace(task.Title)
	return *task
}

func (p *parser) isBelowOwner(indent int) bool {
	if p.ownerLevel > 0 {
		return p.line.Heading == 0 || p.line.Heading > p.ownerLevel
	}
	return p.owner != None && indent > p.ownerIndent
}

func (p *parser) addTask(task Task, indent int) {
	p.owner = len(p.Tasks)
	p.ownerIndent = indent
	p.ownerLevel = p.line.Heading
	p.textStart = p.lineEnd() - len(task.Text)
	p.inTitle = p.line.Heading == 0
	p.inNote = false
	p.Tasks = append(p.Tasks, task)
}

func (p *parser) addStep(step *Task) {
	owner := &p.Tasks[p.owner]
	if step.Done() {
		owner.Steps.Done++
	}
	if step.Done() || !step.Optional {
		owner.Steps.Total++
	}
	p.inTitle = false
	p.extendOwner()
}

func (p *parser) extendOwner() { p.Tasks[p.owner].Text = p.text[p.textStart:p.lineEnd()] }

func (p *parser) closeOwner() {
	p.owner = None
	p.ownerLevel = 0
	p.inTitle = false
}

// readHidden keeps indented code and comments with their task, and out of a note.
func (p *parser) readHidden(task Task, isBox bool, indent int) {
	if isBox && !task.Done() {
		p.hidden = append(p.hidden, task)
	}
	if p.line.Closes {
		p.unclosed = len(p.hidden)
	}
	p.inTitle = false
	p.inNote = false
	if p.isBelowOwner(indent) {
		p.extendOwner()
	} else {
		p.closeOwner()
	}
}

var taskHeading = lazy.Regexp(`^\**(Task |T)[0-9]`)

func (p *parser) readHeading() {
	title := p.line.Title()
	if p.syntax.Headings {
		if task := p.newTask(' ', title); task.Number != "" {
			task.Text = p.text[p.lineEnd()-len(p.line.Content) : p.lineEnd()]
			p.addTask(task, 0)
			return
		}
	}
	if p.ownerLevel > 0 && p.line.Heading > p.ownerLevel {
		p.extendOwner()
		return
	}
	p.closeOwner()
	p.inNote = false
	if box, isBox := p.line.Box(); isBox {
		title = string(box.Text)
	}
	p.Headings = append(p.Headings, Heading{Text: title, Level: p.line.Heading, Line: p.line.Number})
	if p.firstItem == 0 && len(p.Tasks) == 0 && taskHeading().MatchString(title) {
		p.firstItem = p.line.Number
	}
}

const longestJoinedTitle = 500

// readText adds a line to the task above, or else to the notes.
func (p *parser) readText(content string, indent int) {
	startsBlock := p.line.Item || strings.ContainsRune("-*+#|<", rune(content[0])) && !strings.HasPrefix(content, "**")
	wraps := p.inTitle && !startsBlock && !labelStart().MatchString(content)
	belongs := wraps || p.isBelowOwner(indent)
	if !belongs && p.owner != None && !p.afterBlank {
		// "Depends on" right below a task is that task's, at any indent.
		verb, _ := phrase.CutLabel(content)
		belongs = verb.IsExplicit()
	}
	if !belongs || p.Tasks[p.owner].Done() {
		p.noteStrayBox(content)
	}
	if p.firstItem == 0 && p.line.Item {
		p.firstItem = p.line.Number
	}
	p.inTitle = wraps
	switch {
	case belongs:
		p.extendOwner()
		// A title is shortened anyway, so a long paragraph need not be joined.
		if wraps && len(p.Tasks[p.owner].Title) < longestJoinedTitle {
			p.Tasks[p.owner].Title += " " + strings.TrimSpace(string(p.line.Content))
		}
	case p.inNote && !startsBlock && !strings.HasPrefix(content, "**"):
		p.Notes[len(p.Notes)-1].Text = p.text[p.textStart:p.lineEnd()]
	default:
		p.closeOwner()
		p.textStart = p.lineEnd() - len(content)
		if p.inNote = p.Wants(sdk.ContentTasks); p.inNote {
			p.Notes = append(p.Notes, Note{Text: content, File: p.file, Line: p.line.Number})
		}
	}
}

// labelStart matches a line such as "**Files**: a.go" or "_Requirements: 1.1_", which is no part of a title.
var labelStart = lazy.Regexp(`^(?:[*_]+[^:*]{1,32}[*_]*|\p{Lu}\pL*(?: \pL+){0,2})[:：]`)

// noteStrayBox keeps a box that does not start its line, as in a table. A line with both kinds of box is a legend.
func (p *parser) noteStrayBox(content string) {
	if !strings.Contains(content, "[ ]") && !strings.Contains(content, "☐") {
		return
	}
	outside := textfile.OutsideCode(content)
	isLegend := content[0] != '|' && strings.Contains(strings.ToLower(outside), "[x]")
	if !isLegend && (strings.Contains(outside, "[ ]") || strings.Contains(outside, "☐")) {
		p.skipBox(p.line.Number, "it does not start its line")
	}
}

func (p *parser) skipBox(line int, cause string) {
	p.unreadBoxes = append(p.unreadBoxes, Note{Text: cause, File: p.file, Line: line})
}

// PassOver warns of the unticked boxes of a file that is not read as a list of tasks.
func (s *Spec) PassOver(file, cause string) {
	text, _ := s.Markdown(file) // It gives no tasks, so no answer rests on it.
	for line := range textfile.MarkdownLines(text) {
		if box, found := line.Box(); found && box.Open() {
			s.unreadBoxes = append(s.unreadBoxes, Note{Text: cause, File: file, Line: line.Number})
		}
	}
}

var checklistHeading = lazy.Regexp(`(?i)checklist|criteria|definition of done|format validation`)

// finish settles what only the whole list shows.
func (p *parser) finish() {
	numbers := make(map[string]bool, len(p.Tasks))
	for i := range p.Tasks {
		task := &p.Tasks[i]
		if task.Number != "" {
			numbers[task.Number] = true
		}
		if p.syntax.Headings && task.Mark == ' ' && task.Steps.Total > 0 && task.Steps.Done == task.Steps.Total {
			task.Mark = 'x'
		}
		task.reopened = task.Done() && !p.syntax.TrustsTicks && task.Steps.Done < task.Steps.Total
	}
	if len(numbers) > 0 && !p.syntax.EveryBox && !p.syntax.Headings {
		p.dropChecklists()
	}
	for i, task := range p.hidden {
		switch {
		case i >= p.unclosed:
			const cause = "a code fence or a comment above is never closed, which hides this task"
			p.Fail(p.file, &textfile.SyntaxError{Line: task.Line, Cause: cause})
			return
		case len(p.Tasks) == 0 || task.Number != "" && !numbers[task.Number] && !p.syntax.Headings: // and so is no example
			p.skipBox(task.Line, "it lies in a code fence or a comment")
		}
	}
	if len(p.Tasks) == 0 && p.firstItem > 0 && len(p.unreadBoxes) == 0 && !p.syntax.InDocument {
		p.boxless = Note{File: p.file, Line: p.firstItem}
	}
}

// dropChecklists removes the boxes with no number that stand under a heading such as "Success Criteria".
func (p *parser) dropChecklists() {
	p.Tasks = slices.DeleteFunc(p.Tasks, func(task Task) bool {
		isCheck := task.Number == "" && task.Heading != None && checklistHeading().MatchString(p.Headings[task.Heading].Text)
		if isCheck && !task.Done() {
			p.skipBox(task.Line, "it has no number and stands in a checklist")
		}
		return isCheck
	})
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
