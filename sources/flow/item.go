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
	reviewShip    = "ship"
)

// item is what linking needs to know of a spec or task, beyond its node.
type item struct {
	name
	needs    []located
	problems []sdk.Diagnostic
	// tracker is set for a spec that is linked to an issue.
	tracker *tracker
	// editable says that flowctl can rewrite the list of needs.
	editable bool
	// skipped marks a file that turned out to be no task.
	skipped bool
	// unsettled marks a task that reads todo, with no run-time state to confirm it.
	unsettled bool
}

type tracker struct{ id, identifier string }

func (i *item) warn(node *sdk.Node, code sdk.Code, at located, message, fix string) {
	i.problems = append(i.problems, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: code, Message: message, Fix: fix,
		File: node.File, Line: cmp.Or(at.line, node.Line), Node: node.ID, Subject: at.text,
	})
}

// fillSpec completes a node that has its id and place.
func (i *item) fillSpec(node *sdk.Node, found *record, edges edgeList) {
	node.Title, node.Status, node.State = found.title, cmp.Or(found.status.text, statusOpen), sdk.StateOpen
	node.Attributes = reviewAttributes(cmp.Or(found.planReview, reviewUnknown))
	node.Created, node.Updated = found.created, found.updated
	switch found.status.text {
	case statusOpen:
	case statusDone:
		node.State = sdk.StateDone
	default:
		i.unknownStatus(node, found.status, `"open" or "done"`)
	}
	if found.trackerIdentifier != "" || found.trackerID != "" {
		i.tracker = &tracker{id: found.trackerID, identifier: found.trackerIdentifier}
	}
	i.takeEdges(node, found, edges, keySpecEdges)
	i.editable = !edges.malformed && !found.foreignEncoding
}

// commonReviews holds the attributes that nearly all specs share, to spare a list for each.
var commonReviews = []sdk.Attribute{{Name: "plan_review", Value: reviewUnknown}, {Name: "plan_review", Value: reviewShip}}

func reviewAttributes(review string) []sdk.Attribute {
	for index, common := range commonReviews {
		if common.Value == review {
			return commonReviews[index : index+1 : index+1]
		}
	}
	return []sdk.Attribute{{Name: "plan_review", Value: review}}
}

// fillTask completes a node that has its id and place.
func (i *item) fillTask(node *sdk.Node, found *record) {
	node.Title, node.Status, node.State = found.title, cmp.Or(found.status.text, statusTodo), sdk.StateOpen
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
		i.unknownStatus(node, found.status, `"todo", "in_progress", "blocked" or "done"`)
	}
	node.Priority, node.Created, node.Updated = found.priority, found.created, found.updated
	if priority, err := strconv.ParseFloat(strings.TrimSpace(found.priority), 64); err == nil && priority < noPriority {
		node.Urgency = int(max(priority, 0)) + 1
	}
	if found.assignee != "" {
		node.Assignees = []string{found.assignee}
		node.Attributes = append(node.Attributes, sdk.Attribute{Name: "assignee", Value: found.assignee})
	}
	if owner := found.owner; owner.text != "" && owner.text != i.spec() {
		i.warn(node, sdk.CodeInvalidField, owner,
			fmt.Sprintf("the task names %q as its spec, but its id puts it in %s", owner.text, i.spec()),
			fmt.Sprintf("set it to %q", i.spec()))
	}
	i.takeEdges(node, found, firstPresent(found.taskEdges, found.deps), keyTaskEdges)
}

// noPriority is where flowctl sorts a task that has none.
const noPriority = 999

func (i *item) unknownStatus(node *sdk.Node, status located, choices string) {
	switch strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(status.text))) {
	case statusActive, "inprogress", "active", "started", "doing", "wip":
		node.State = sdk.StateActive
	}
	message := fmt.Sprintf("status %q is not one of flow-next's, and counts as unfinished", status.text)
	if status.text == "" {
		message = "there is no status, so it counts as open"
	}
	i.warn(node, sdk.CodeUnknownStatus, status, message, "set the status to "+choices)
}

// takeEdges keeps the edges, and reports those that flowctl would not read.
func (i *item) takeEdges(node *sdk.Node, found *record, edges edgeList, key string) {
	i.needs = edges.targets
	at := located{text: key, line: edges.line}
	if edges.malformed {
		i.warn(node, sdk.CodeInvalidField, at, key+" is not a list of ids", `write it as ["ID", "ID"]`)
	}
	if edges.repeated {
		i.warn(node, sdk.CodeInvalidField, at, key+" occurs twice, and only the last counts", "merge the two lists")
	}
	unread := found.misspelt
	for index, other := range [...]edgeList{found.specEdges, found.taskEdges, found.deps} {
		if len(other.targets) > 0 && !slices.EqualFunc(other.targets, edges.targets, func(a, b located) bool { return a.text == b.text }) {
			unread = append(unread, located{text: [...]string{keySpecEdges, keyTaskEdges, keyDeps}[index], line: other.line})
		}
	}
	for _, written := range unread {
		i.warn(node, sdk.CodeUnreadDependency, written,
			fmt.Sprintf("%+q gives no edges: flow-next reads them from %s", written.text, key), "move them to "+key)
	}
}
