package main

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
)

// task is what one file says. Its id is empty if the file is no task, and may
// change until all are read, so edges and diagnostics get it last.
type task struct {
	node        sdk.Node
	completed   bool
	edges       []sdk.Edge
	diagnostics []sdk.Diagnostic
}

// taskParser reads one task.
type taskParser struct {
	reader *textfile.Reader
	config config
	limits sdk.Limits
	want   sdk.Content
	*scratch
}

// scratch is one worker's reusable memory.
type scratch struct {
	head     [4096]byte
	document frontmatter.Document
}

func (p *taskParser) read(t *task) {
	if !p.want.Any(contentOfText) {
		text, whole, err := p.reader.Head(t.node.File, p.head[:])
		if err == nil && p.parse(text) == nil && (whole || p.document.Found) {
			p.fill(t)
			return
		}
	}
	text, err := p.reader.Text(t.node.File, sdk.LimitSourceFileBytes)
	if err == nil {
		err = p.parse(text)
	}
	if err != nil {
		t.fail(err, text)
		return
	}
	p.fill(t)
}

func (p *taskParser) parse(text []byte) error {
	return p.document.Parse(quoteHandles(text), p.limits)
}

// fail keeps a node for a broken file, so that its dependents are not ready.
func (t *task) fail(err error, text []byte) {
	t.node.ID = salvageID(t.node.File, text)
	t.node.Unreadable = true
	t.diagnostics = append(t.diagnostics, textfile.Problem(t.node.File, err))
}

func (t *task) warn(code sdk.Code, line int, subject, message, fix string) {
	t.diagnostics = append(t.diagnostics, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: code, Message: message, File: t.node.File, Line: max(line, 1), Fix: fix, Subject: subject,
	})
}

func (p *taskParser) fill(t *task) {
	document := &p.document
	node := &t.node
	if !document.Found {
		// A readme has no frontmatter either, and no id in its name.
		if idInName(node.File) != "" {
			t.fail(&textfile.SyntaxError{Line: 1, Cause: "the task has no frontmatter"}, nil)
		}
		return
	}
	if node.ID = document.Get("id").Text(); node.ID == "" {
		if node.ID = idInName(node.File); node.ID == "" {
			t.warn(sdk.CodeInvalidField, 1, "id", "the file has no id, so it is not read as a task", "add an id, or move the file")
			return
		}
		t.warn(sdk.CodeInvalidField, 1, "id", "the task has no id; the one in its file's name is used", "add the line: id: "+node.ID)
	}
	node.Title = strings.Join(strings.Fields(document.Get("title").Text()), " ")
	node.Priority = document.Get("priority").Text()
	node.Urgency = p.config.urgency(node.Priority)
	node.Assignees = append(node.Assignees, document.Get("assignee").Texts()...)
	node.Created = textfile.ParseDate(document.Get("created_date").Text())
	node.Updated = textfile.ParseDate(document.Get("updated_date").Text())
	if node.Tags = append(node.Tags, document.Get("labels").Texts()...); len(node.Tags) > 0 {
		node.Area = node.Tags[0]
	}
	for _, name := range []string{"type", "milestone", "assignee"} {
		if values := document.Get(name).Texts(); len(values) > 0 {
			node.Attributes = append(node.Attributes, sdk.Attribute{Name: name, Value: strings.Join(values, ", ")})
		}
	}
	p.fillStatus(t)
	t.link(document.Get("dependencies"), sdk.DependsOn, sdk.RoleDependency)
	t.link(document.Get("parent_task_id"), sdk.ChildOf, sdk.RoleHierarchy)
	t.diagnostics = append(t.diagnostics, document.UnreadDependencies(node.File, "dependencies", "parent_task_id")...)
	if p.want.Any(sdk.ContentProgress | sdk.ContentBodies) {
		body := passages(node.File, document.Body, document.BodyLine)
		if p.want.Any(sdk.ContentProgress) {
			node.Progress = progress(body)
		}
		if p.want.Any(sdk.ContentBodies) {
			node.Body = body
		}
		if p.want.Any(sdk.ContentBodies) && !node.State.Finished() {
			node.Close = []string{"backlog", "task", "edit", node.ID, "-s", p.config.finished()}
			if slices.ContainsFunc(body, func(passage sdk.Passage) bool { return passage.Title == titleSummary }) {
				node.Outcome = "its Final Summary is filled in"
			}
		}
	}
	if p.want.Any(sdk.ContentMentions) {
		p.fillMentions(t)
	}
}

func (p *taskParser) fillStatus(t *task) {
	field := p.document.Get("status")
	status := field.Text()
	state, known := p.config.state(status)
	switch {
	case t.completed:
		state = sdk.StateDone
	case !known:
		t.warn(sdk.CodeUnknownStatus, field.Line, status,
			fmt.Sprintf("the status %q is not among the project's statuses, and counts as open", status),
			"use one of: "+strings.Join(p.config.statuses, ", "))
	case field.Shape > frontmatter.ShapeScalar:
		t.warn(sdk.CodeInvalidField, field.Line, "status", "the status is not a single value, and counts as open", "write one status")
	}
	t.node.Status = status
	t.node.State = state
	t.node.Draft = isDraft(status) && !state.Finished()
	if !state.Finished() && isHeld(status) {
		t.node.Hold = "status is " + status
	}
}

func (t *task) link(field frontmatter.Field, kind sdk.EdgeKind, role sdk.Role) {
	if field.Shape == frontmatter.ShapeNested {
		problem := textfile.Problem(t.node.File, errors.New(field.Key+" is not a list of task ids"))
		problem.Line = field.Line
		t.diagnostics = append(t.diagnostics, problem)
		t.node.Unreadable = t.node.Unreadable || role == sdk.RoleDependency
	}
	for _, reference := range field.References() {
		if id := idInName(reference.Text); id != "" && strings.EqualFold(path.Ext(reference.Text), ".md") {
			reference.Text = id
		}
		t.edges = append(t.edges, sdk.Edge{To: reference.Text, Kind: kind, Role: role, File: t.node.File, Line: reference.Line})
	}
}

// fillMentions reads the paths that the frontmatter lists as if they were code
// spans, and then the body.
func (p *taskParser) fillMentions(t *task) {
	seen := map[string]bool{}
	add := func(markdown []byte, firstLine int, marks sdk.Marks) {
		for _, edge := range p.reader.Mentions(t.node.ID, t.node.File, markdown) {
			if !seen[edge.To] {
				seen[edge.To] = true
				edge.Line += firstLine - 1
				edge.Marks |= marks
				t.edges = append(t.edges, edge)
			}
		}
	}
	addField := func(key string, marks sdk.Marks) {
		for _, file := range p.document.Get(key).Items() {
			add([]byte("`"+file.Text+"`"), file.Line, marks)
		}
	}
	addField("modified_files", sdk.MarkDeclared)
	// These are to be read, not changed, so two tasks that list one do not collide.
	addField("references", 0)
	addField("documentation", 0)
	add(p.document.Body, p.document.BodyLine, 0)
}

// quoteHandles quotes the @names of assignee and reporter in the frontmatter.
// Backlog.md accepts them bare, and YAML does not. Line numbers stay as they are.
func quoteHandles(text []byte) []byte {
	var mended []byte
	copied := 0
	offset := 0
	fences := 0
	inPeople := false
	for line := range bytes.Lines(text) {
		start := offset
		offset += len(line)
		content := bytes.TrimSpace(line)
		if string(content) == "---" {
			fences++
		}
		if fences == 2 || fences == 0 && len(content) > 0 {
			break
		}
		value, isItem := bytes.CutPrefix(content, []byte("- "))
		if key, rest, isKey := bytes.Cut(content, []byte(":")); isKey && !isItem {
			key = bytes.Trim(key, `"' `)
			value = rest
			inPeople = bytes.EqualFold(key, []byte("assignee")) || bytes.EqualFold(key, []byte("reporter"))
		}
		if value = bytes.TrimSpace(value); !inPeople || !bytes.Contains(value, []byte("@")) {
			continue
		}
		valueStart := start + bytes.LastIndex(line, value)
		mended = append(append(mended, text[copied:valueStart]...), quoteValue(string(value))...)
		copied = valueStart + len(value)
	}
	if mended == nil {
		return text
	}
	return append(mended, text[copied:]...)
}

func quoteValue(value string) string {
	if value[0] != '@' && value[0] != '[' {
		return value
	}
	value, _, _ = strings.Cut(value, " #")
	value = strings.TrimSpace(value)
	list, opens := strings.CutPrefix(value, "[")
	list, closes := strings.CutSuffix(list, "]")
	if !opens || !closes {
		return quoteHandle(value)
	}
	items := strings.Split(list, ",")
	for i, item := range items {
		items[i] = quoteHandle(item)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func quoteHandle(text string) string {
	if handle := strings.TrimSpace(text); strings.HasPrefix(handle, "@") {
		return "'" + strings.ReplaceAll(handle, "'", "''") + "'"
	}
	return text
}
