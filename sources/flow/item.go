package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

const (
	statusOpen    = "open"
	statusDone    = "done"
	statusTodo    = "todo"
	statusActive  = "in_progress"
	statusBlocked = "blocked"
	reviewUnknown = "unknown"
)

// item is a spec or a task: its node, and what linking needs to know of it.
type item struct {
	name
	node     sdk.Node
	needs    []located
	problems []sdk.Diagnostic
	tracker  tracker
	// editable says that flowctl can rewrite the list of needs.
	editable bool
	// skipped marks a file that turned out to be no task.
	skipped bool
	// unsettled marks a task that reads todo, with no run-time state to confirm it.
	unsettled bool
}

// tracker is the issue that a spec is linked to, if any.
type tracker struct{ id, identifier string }

func newItem(parsed name, file string, line int) item {
	node := sdk.Node{ID: parsed.id, Kind: sdk.KindSpec, File: file, Line: line}
	if parsed.isTask() {
		node.Kind = sdk.KindTask
	}
	return item{name: parsed, node: node}
}

func nodesOf(specs, tasks []item) []sdk.Node {
	nodes := make([]sdk.Node, 0, len(specs)+len(tasks))
	for _, items := range [][]item{specs, tasks} {
		for index := range items {
			nodes = append(nodes, items[index].node)
		}
	}
	return nodes
}

func (i *item) warn(code sdk.Code, at located, message, fix string) {
	i.problems = append(i.problems, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: code, Message: message, Fix: fix,
		File: i.node.File, Line: cmp.Or(at.line, i.node.Line), Node: i.id, Subject: at.text,
	})
}

func (i *item) fillSpec(found *record, edges edgeList) {
	node := &i.node
	node.Title = found.title
	node.Status = cmp.Or(found.status.text, statusOpen)
	node.State = sdk.StateOpen
	node.Attributes = reviewAttributes(cmp.Or(found.planReview, reviewUnknown))
	node.Created = found.created
	node.Updated = found.updated
	switch found.status.text {
	case statusOpen:
	case statusDone:
		node.State = sdk.StateDone
	default:
		i.unknownStatus(found.status, `"open" or "done"`)
	}
	i.tracker = found.tracker
	i.takeEdges(found, edges, keySpecEdges)
	i.editable = !edges.malformed && !found.foreignEncoding
}

func reviewAttributes(review string) []sdk.Attribute {
	return []sdk.Attribute{{Name: "plan_review", Value: review}}
}

func (i *item) fillTask(found *record) {
	node := &i.node
	node.Title = found.title
	node.Status = cmp.Or(found.status.text, statusTodo)
	node.State = sdk.StateOpen
	switch node.Status {
	case statusTodo:
	case statusActive:
		node.State = sdk.StateActive
	case statusDone:
		node.State = sdk.StateDone
	case statusBlocked:
		node.Hold = "status is blocked"
		if reason, _, _ := strings.Cut(strings.TrimSpace(found.blockedReason), "\n"); reason != "" {
			node.Hold += ": " + reason
		}
	default:
		i.unknownStatus(found.status, `"todo", "in_progress", "blocked" or "done"`)
	}
	node.Priority = found.priority
	node.Created = found.created
	node.Updated = found.updated
	if priority, err := strconv.ParseFloat(strings.TrimSpace(found.priority), 64); err == nil && priority < noPriority {
		node.Urgency = int(max(priority, 0)) + 1
	}
	if found.assignee != "" {
		node.Assignees = []string{found.assignee}
		node.Attributes = append(node.Attributes, sdk.Attribute{Name: "assignee", Value: found.assignee})
	}
	if owner := found.owner; owner.text != "" && owner.text != i.spec() {
		i.warn(sdk.CodeInvalidField, owner,
			fmt.Sprintf("the task names %q as its spec, but its id puts it in %s", owner.text, i.spec()),
			fmt.Sprintf("set it to %q", i.spec()))
	}
	i.takeEdges(found, firstPresent(found.taskEdges, found.deps), keyTaskEdges)
}

// noPriority is where flowctl sorts a task that has none.
const noPriority = 999

func (i *item) unknownStatus(status located, choices string) {
	switch strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(status.text))) {
	case statusActive, "inprogress", "active", "started", "doing", "wip":
		i.node.State = sdk.StateActive
	}
	message := fmt.Sprintf("status %q is not one of flow-next's, and counts as unfinished", status.text)
	if status.text == "" {
		message = "there is no status, so it counts as open"
	}
	i.warn(sdk.CodeUnknownStatus, status, message, "set the status to "+choices)
}

// takeEdges keeps the edges, and reports those that flowctl would not read.
func (i *item) takeEdges(found *record, edges edgeList, key string) {
	i.needs = edges.targets
	at := located{text: key, line: edges.line}
	if edges.malformed {
		i.warn(sdk.CodeInvalidField, at, key+" is not a list of ids", `write it as ["ID", "ID"]`)
	}
	if edges.repeated {
		i.warn(sdk.CodeInvalidField, at, key+" occurs twice, and only the last counts", "merge the two lists")
	}
	unread := found.misspelt
	for index, other := range [...]edgeList{found.specEdges, found.taskEdges, found.deps} {
		if len(other.targets) > 0 && !slices.EqualFunc(other.targets, edges.targets, func(a, b located) bool { return a.text == b.text }) {
			unread = append(unread, located{text: [...]string{keySpecEdges, keyTaskEdges, keyDeps}[index], line: other.line})
		}
	}
	for _, written := range unread {
		i.warn(sdk.CodeUnreadDependency, written,
			fmt.Sprintf("%+q gives no edges: flow-next reads them from %s", written.text, key), "move them to "+key)
	}
}
