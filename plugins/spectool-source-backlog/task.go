package main

import (
	"errors"
	"fmt"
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

// taskParser reads tasks one at a time, reusing its buffers.
type taskParser struct {
	reader       *textfile.Reader
	config       config
	limits       sdk.Limits
	wantMentions bool

	head     [4096]byte
	document frontmatter.Document
}

func (p *taskParser) read(t *task) {
	if !p.wantMentions {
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
	t.node.ID, t.node.Unreadable = salvageID(t.node.File, text), true
	t.diagnostics = append(t.diagnostics, textfile.Problem(t.node.File, err))
}

func (t *task) warn(code sdk.Code, line int, subject, message, fix string) {
	t.diagnostics = append(t.diagnostics, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: code, Message: message, File: t.node.File, Line: max(line, 1), Fix: fix, Subject: subject,
	})
}

func (p *taskParser) fill(t *task) {
	document, node := &p.document, &t.node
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
	node.Urgency = 1 + slices.Index([]string{"critical", "high", "medium", "low"}, strings.ToLower(node.Priority))
	if node.Tags = texts(document.Get("labels")); len(node.Tags) > 0 {
		node.Area = node.Tags[0]
	}
	for _, name := range []string{"type", "milestone", "assignee"} {
		if values := texts(document.Get(name)); len(values) > 0 {
			node.Attributes = append(node.Attributes, sdk.Attribute{Name: name, Value: strings.Join(values, ", ")})
		}
	}
	p.fillStatus(t)
	t.link(document.Get("dependencies"), sdk.DependsOn, sdk.RoleDependency)
	t.link(document.Get("parent_task_id"), sdk.ChildOf, sdk.RoleHierarchy)
	if p.wantMentions {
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
	t.node.Status, t.node.State = status, state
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
	for _, reference := range listed(field) {
		t.edges = append(t.edges, sdk.Edge{To: reference.Text, Kind: kind, Role: role, File: t.node.File, Line: reference.Line})
	}
}

// fillMentions reads the paths that the frontmatter lists as if they were code
// spans, and then the body.
func (p *taskParser) fillMentions(t *task) {
	seen := map[string]bool{}
	add := func(markdown []byte, firstLine int) {
		for _, edge := range p.reader.Mentions(t.node.ID, t.node.File, markdown) {
			if !seen[edge.To] {
				seen[edge.To] = true
				edge.Line += firstLine - 1
				t.edges = append(t.edges, edge)
			}
		}
	}
	for _, key := range []string{"modified_files", "references", "documentation"} {
		for _, file := range listed(p.document.Get(key)) {
			add([]byte("`"+file.Text+"`"), file.Line)
		}
	}
	add(p.document.Body, p.document.BodyLine)
}
