package taskmaster

import (
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

type tag struct {
	name  string
	tasks []task
}

// task is a task or a subtask as it is written. Numbers stay text, or 30.10 would be 30.1.
type task struct {
	id, title, status, priority string
	assignee, complexity        string
	created, updated            string
	tags                        []string
	line                        int
	dependencies, files         []value
	// unread holds what looks like a dependency, and is none.
	unread   []value
	body     []sdk.Passage
	subtasks []task
}

type value struct {
	text string
	line int
}

var passageTitles = map[string]string{
	"description": "Description", "details": "Details", "testStrategy": "Test Strategy", "acceptanceCriteria": "Acceptance Criteria",
}

type parser struct {
	jsonwalk.Cursor
}

// parse reads a map of tags, or the older shape with one list at the top.
func parse(text []byte, request *sdk.LoadRequest) (tags []tag, err error) {
	var p parser
	p.Reset(text, request.Limits)
	members := 0
	seen := map[string]bool{}
	add := func(name string) {
		if seen[name] {
			p.Fail("the tag " + strconv.Quote(name) + " has two lists of tasks")
		}
		seen[name] = true
		tags = append(tags, tag{name: name, tasks: p.tasks()})
	}
	for key := range p.Members() {
		members++
		switch name := string(key); {
		case name == "tasks" && p.Kind() != '{':
			add(defaultTag)
		case p.Kind() == '{':
			for inner := range p.Members() {
				if string(inner) == "tasks" {
					add(name)
				}
			}
		}
	}
	if err := p.End(); err != nil || tags != nil || members == 0 {
		return tags, err
	}
	return nil, &textfile.SyntaxError{Line: 1, Cause: `there is no list of "tasks", at the top or in a tag`}
}

func (p *parser) tasks() (tasks []task) {
	if p.Kind() == 'n' {
		return nil
	}
	for range p.Elements() {
		switch line := p.Line(); p.Kind() {
		case 'n':
		case '"':
			tasks = append(tasks, task{line: line, title: p.Text()})
		default:
			tasks = append(tasks, p.task())
		}
	}
	return tasks
}

func (p *parser) task() task {
	found := task{line: p.Line()}
	description := ""
	for key := range p.Members() {
		line := p.Line()
		switch name := string(key); name {
		case "id":
			found.id = strings.TrimSpace(p.number())
			found.line = line
		case "title":
			found.title = p.Text()
		case "status":
			found.status = strings.TrimSpace(p.Text())
		case "priority":
			found.priority = strings.TrimSpace(p.Text())
		case "assignee":
			found.assignee = p.Text()
		case "complexity":
			found.complexity = p.Text()
		case "createdAt":
			found.created = p.Text()
		case "updatedAt":
			found.updated = p.Text()
		case "tags":
			p.each(func(int) { found.tags = append(found.tags, p.Text()) })
		case "dependencies":
			p.each(func(line int) { p.dependency(&found, line) })
		case "relevantFiles":
			p.each(func(line int) { found.files = append(found.files, value{p.path(), line}) })
		case "subtasks", "subTasks", "sub_tasks", "Subtasks":
			found.subtasks = p.tasks()
		case "description", "details", "testStrategy", "acceptanceCriteria":
			text := p.lines()
			found.body = append(found.body, sdk.Passage{Title: passageTitles[name], Text: text, Line: line})
			if name == "description" {
				description, _, _ = strings.Cut(text, "\n")
			}
		default:
			if frontmatter.LooksLikeDependency(name) && p.holdsAny() {
				found.unread = append(found.unread, value{name, line})
			}
		}
	}
	if found.title == "" {
		found.title = specdir.Shorten(description)
	}
	return found
}

// each visits the items of a list, or a value that stands alone, except nulls.
func (p *parser) each(visit func(line int)) {
	item := func() {
		if p.Kind() != 'n' {
			visit(p.Line())
		}
	}
	if p.Kind() != '[' {
		item()
		return
	}
	for range p.Elements() {
		item()
	}
}

func (p *parser) dependency(owner *task, line int) {
	if kind := p.Kind(); kind != '"' && kind != '0' {
		owner.unread = append(owner.unread, value{"dependencies", line})
		return
	}
	for text := range strings.SplitSeq(p.number(), ",") {
		if text = strings.Trim(text, " #\u00a0\u200b"); text != "" {
			owner.dependencies = append(owner.dependencies, value{text, line})
		}
	}
}

// number reads an id. To the tool, the JSON numbers 3.0 and 3 are the same.
func (p *parser) number() string {
	if p.Kind() == '0' {
		return strings.TrimSuffix(p.Text(), ".0")
	}
	return p.Text()
}

func (p *parser) path() (path string) {
	if p.Kind() != '{' {
		return p.Text()
	}
	for key := range p.Members() {
		if string(key) == "path" {
			path = p.Text()
		}
	}
	return path
}

// lines reads a text, or a list of texts as Markdown.
func (p *parser) lines() string {
	if p.Kind() != '[' {
		return p.Text()
	}
	var list strings.Builder
	p.each(func(int) { list.WriteString("- " + p.Text() + "\n") })
	return list.String()
}

func (p *parser) holdsAny() (found bool) {
	p.each(func(int) { found = found || p.Kind() != 't' && p.Kind() != 'f' })
	return found
}
