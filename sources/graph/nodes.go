package graph

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

func (p *parser) node() {
	var node sdk.Node
	p.members(func(key string) { p.nodeField(&node, key) })
	node.Kind = cmp.Or(node.Kind, sdk.KindSpec)
	if _, repeated := p.nodes[node.ID]; repeated && node.Kind != sdk.KindMissing {
		p.reportLoss(fmt.Sprintf("the id %.80q is listed again, and only its first entry counts", node.ID), "give each node its own id")
		return
	}
	switch node.Kind {
	case sdk.KindSpec, sdk.KindTask, sdk.KindStage, sdk.KindFile, sdk.KindFolder, sdk.KindSymbol, sdk.KindExternal, sdk.KindCapability:
	case sdk.KindMissing: // The edges that lead to it make it again.
		return
	default:
		p.at.key = "kind"
		p.warn(sdk.CodeInvalidField, fmt.Sprintf("%.80q is read as a spec", node.Kind), "use spec, task, stage, file, folder, symbol or external")
		p.at.key = ""
		node.Kind = sdk.KindSpec
	}
	if strings.TrimSpace(node.ID) == "" {
		p.reportLoss(`has no "id"`, "give each node an id")
		return
	}
	if !node.Kind.IsWork() {
		node.State = ""
	}
	node.Urgency = cmp.Or(node.Urgency, commonUrgency(node.Priority))
	p.locate(&node)
	p.nodes[node.ID] = len(p.reply.Nodes)
	p.reply.Nodes = append(p.reply.Nodes, node)
}

// locate places work that names no file of its own at its entry.
func (p *parser) locate(node *sdk.Node) {
	switch {
	case node.File != "":
	case isCode(node.Kind) || p.name == "":
		node.Line = 0
	default:
		node.File = p.name
		node.Line = p.at.line
	}
	for index := range node.Requirements {
		if requirement := &node.Requirements[index]; p.name == "" {
			requirement.File = node.File
			requirement.Line = node.Line
		}
	}
	for index := range node.Body {
		if passage := &node.Body[index]; p.name == "" {
			passage.File = node.File
			passage.Line = node.Line
		}
	}
}

func isCode(kind sdk.NodeKind) bool {
	return !kind.IsWork() && kind != sdk.KindStage && kind != sdk.KindCapability
}

func (p *parser) nodeField(node *sdk.Node, key string) {
	switch key {
	case "id":
		node.ID = p.text()
	case "kind":
		node.Kind = sdk.NodeKind(p.word())
	case "title":
		node.Title = p.text()
	case "status":
		node.Status = p.text()
	case "state":
		node.State = p.state()
	case "file":
		node.File = p.file()
	case "line":
		node.Line = p.count()
	case "aliases":
		node.Aliases = p.texts()
	case "tags":
		node.Tags = p.texts()
	case "priority":
		node.Priority = p.text()
	case "urgency":
		node.Urgency = p.count()
	case "area":
		node.Area = p.text()
	case "assignees":
		node.Assignees = p.texts()
	case "created":
		node.Created = sdk.Date(p.text())
	case "updated":
		node.Updated = sdk.Date(p.text())
	case "progress":
		node.Progress = p.progress()
	case "body":
		if text := p.text(); text != "" {
			node.Body = []sdk.Passage{{Text: text, File: p.name, Line: p.at.line, Embedded: true}}
		}
	case "attributes":
		node.Attributes = p.attributes()
	case "outcome":
		node.Outcome = p.text()
	case "close":
		node.Close = p.texts()
	case "close_edit":
		node.CloseEdit = p.text()
	case "requirements":
		node.Requirements = p.requirements()
	case "satisfies":
		node.Satisfies = p.texts()
	case "hold":
		node.Hold = p.text()
	case "optional":
		node.Optional = p.flag()
	case "draft":
		node.Draft = p.flag()
	case "unreadable":
		node.Unreadable = p.flag()
	case "generated":
		node.Generated = p.flag()
	case "test":
		node.Test = p.flag()
	case "source", "project", "readiness", "group": // spectool works these out.
	default:
		p.unknownKey()
	}
}

func (p *parser) state() sdk.State {
	switch state := sdk.State(p.word()); state {
	case "", sdk.StateOpen, sdk.StateActive, sdk.StateDone, sdk.StateArchived:
		return state
	default:
		p.warn(sdk.CodeUnknownStatus, fmt.Sprintf("%.80q is not open, active, done or archived, so it is left out", state),
			`use one of the four, and put your own word in "status"`)
		return ""
	}
}

var urgencies = map[string]int{"critical": 1, "urgent": 1, "high": 2, "medium": 3, "normal": 3, "low": 4}

// commonUrgency orders the usual words, and numbers such as 0 or P0, of which the lowest comes first.
func commonUrgency(priority string) int {
	priority = strings.ToLower(priority)
	if urgency, isWord := urgencies[priority]; isWord {
		return urgency
	}
	if number, err := strconv.ParseUint(strings.TrimPrefix(priority, "p"), 10, 16); err == nil {
		return int(number) + 1
	}
	return 0
}
