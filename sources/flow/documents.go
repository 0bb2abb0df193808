package flow

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
)

const proseExtension = ".md"

// document is the Markdown file of a spec or task, and what it gave.
type document struct {
	recordFile
	// node is the spec or task that the file describes. For a task that is not a node, it is the task's spec.
	node *sdk.Node
	want sdk.Content

	mentions []sdk.Edge
	warnings []sdk.Diagnostic
	// looksDone marks an unsettled task whose text records its completion.
	looksDone bool
	err       error
}

func (p *project) addDocuments(ctx context.Context, reply *sdk.LoadReply) error {
	if !p.want.Any(sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies | sdk.ContentRequirements) {
		return nil
	}
	documents := p.listDocuments()
	err := parallel.Each(ctx, len(documents), func(_ *struct{}, index int) {
		current := &documents[index]
		var text []byte
		if text, current.err = p.reader.Text(current.path, sdk.LimitSourceFileBytes); current.err == nil {
			p.readDocument(current, text)
		}
	})
	edgeAt := map[[2]string]int{}
	for _, current := range documents {
		if current.err != nil {
			problem := textfile.Problem(current.path, current.err)
			problem.Node = current.node.ID
			reply.Diagnostics = append(reply.Diagnostics, problem)
		}
		reply.Diagnostics = append(reply.Diagnostics, current.warnings...)
		for _, edge := range current.mentions {
			pair := [2]string{edge.From, edge.To}
			switch at, seen := edgeAt[pair]; {
			case strings.HasPrefix(edge.To, flowFolder):
			case !seen:
				edgeAt[pair] = len(reply.Edges)
				reply.Edges = append(reply.Edges, edge)
			case edge.Marks.Any(sdk.MarkDeclared) && !reply.Edges[at].Marks.Any(sdk.MarkDeclared):
				reply.Edges[at] = edge
			}
		}
	}
	p.noteStaleTasks(documents)
	if p.want.Any(sdk.ContentBodies) {
		p.addCloseCommands()
	}
	return err
}

// listDocuments returns the files that have something wanted to give.
func (p *project) listDocuments() []document {
	var documents []document
	add := func(file recordFile, node *sdk.Node) {
		if node == nil {
			return
		}
		want := p.want & sdk.ContentMentions
		if node.ID == file.id {
			want |= p.want & (sdk.ContentBodies | sdk.ContentRequirements)
			if !node.HasTasks && (file.isSpec() || node.State != sdk.StateDone) {
				want |= p.want & sdk.ContentProgress
			}
		}
		if want != 0 || p.unsettled[file.id] && p.want.Any(sdk.ContentProgress) {
			documents = append(documents, document{recordFile: file, node: node, want: want})
		}
	}
	for _, entry := range p.list(specsFolder) {
		if id, ok := strings.CutSuffix(entry.Name(), proseExtension); ok && parseName(id).isSpec() {
			add(recordFile{name: parseName(id), path: specsFolder + "/" + entry.Name()}, p.specOf(parseName(id)))
		}
	}
	for _, task := range p.listTasks(proseExtension) {
		if known := find(p.tasks, task.name); known != nil {
			add(task, &known.node)
		} else {
			add(task, p.specOf(task.name))
		}
	}
	return documents
}

func (p *project) readDocument(current *document, text []byte) {
	node := current.node
	if current.want.Any(sdk.ContentProgress) {
		node.Progress = textfile.Boxes(text)
	}
	var parsed frontmatter.Document
	if parsed.Parse(text, p.request.Limits) == nil { // flowctl takes no edge or status from there, so its faults do not matter
		p.warnOfDependencies(current, parsed.Fields)
	}
	if current.want.Any(sdk.ContentBodies) {
		if body := bytes.TrimLeft(parsed.Body, "\n"); len(body) > 0 {
			node.Body = []sdk.Passage{{Text: string(body), File: current.path, Line: parsed.BodyLine + len(parsed.Body) - len(body)}}
		}
	}
	outcome := ""
	if current.isTask() {
		outcome = recordedOutcome(text)
	}
	if current.want.Any(sdk.ContentBodies) && node.State != sdk.StateDone {
		node.Outcome = outcome
	}
	if current.want.Any(sdk.ContentRequirements) && current.isSpec() {
		node.Requirements = requirements(current.path, text)
	} else if current.want.Any(sdk.ContentRequirements) {
		node.Satisfies = satisfied(parsed.Fields)
	}
	if current.want.Any(sdk.ContentMentions) {
		current.mentions = p.reader.Mentions(node.ID, current.path, declaredFiles(text))
		for index := range current.mentions {
			current.mentions[index].Marks |= sdk.MarkDeclared
		}
		current.mentions = append(current.mentions, p.reader.Mentions(node.ID, current.path, text)...)
	}
	current.looksDone = p.unsettled[current.id] && outcome != ""
}

// warnOfDependencies reports dependencies that stand in the Markdown's frontmatter, but not in the JSON record.
func (p *project) warnOfDependencies(current *document, fields []frontmatter.Field) {
	items := p.specs
	key := keySpecEdges
	if current.isTask() {
		items = p.tasks
		key = keyTaskEdges
	}
	for _, field := range fields {
		if !frontmatter.LooksLikeDependency(field.Key) {
			continue
		}
		owner := find(items, current.name)
		isUnread := func(written frontmatter.Scalar) bool {
			return strings.ContainsAny(written.Text, "0123456789") && !slices.ContainsFunc(owner.needs, func(need located) bool {
				return need.text == written.Text || slices.Contains(parseName(need.text).nicknames(), written.Text)
			})
		}
		if owner != nil && slices.ContainsFunc(field.References(), isUnread) {
			current.warnings = append(current.warnings, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: sdk.CodeUnreadDependency, File: current.path, Line: field.Line,
				Node: current.id, Subject: field.Key, Fix: "list them under " + key + " in " + current.node.File,
				Message: fmt.Sprintf("%+q gives no edges: flow-next reads none from Markdown", field.Key),
			})
		}
	}
}

// noteStaleTasks says, once for each spec, that its progress is probably greater than it reads.
func (p *project) noteStaleTasks(documents []document) {
	counts := map[string]int{}
	for _, current := range documents {
		if current.looksDone {
			counts[current.spec()]++
		}
	}
	for _, current := range documents {
		if spec := current.spec(); current.looksDone && counts[spec] > 0 {
			p.problems = append(p.problems, sdk.Diagnostic{
				Severity: sdk.SeverityNote, Code: codeStaleTasks, File: current.path, Line: 1, Node: spec, Subject: spec,
				Message: fmt.Sprintf("the text of %d of %s's tasks records their completion, but their status is todo: "+
					"flowctl keeps it outside version control", counts[spec], spec),
				Fix: "ask in the clone where the work was done, or commit the tasks' status",
			})
			counts[spec] = 0
		}
	}
}
