package leanspec

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
)

// readFields turns frontmatter into the node's facts and edges.
func (r *specReader) readFields(needsTitle bool) {
	status := frontmatter.Field{Line: 1}
	for _, field := range r.document.Fields {
		switch strings.ToLower(field.Key) {
		case "status":
			status = field
		case "title":
			if needsTitle {
				r.node.Title = cmp.Or(field.Text(), r.node.Title)
			}
		case "priority":
			r.node.Priority, r.node.Urgency = field.Text(), urgency(field.Text())
		case "tags":
			r.node.Tags = make([]string, 0, len(field.Values))
			for tag := range items(field) {
				r.node.Tags = append(r.node.Tags, tag)
			}
		case "depends_on":
			r.addReferences(field, sdk.RoleDependency)
		case "related":
			r.addReferences(field, sdk.RoleAssociation)
		case "parent":
			r.addReferences(field, sdk.RoleHierarchy)
		case "dependson", "depends-on", "depends on", "depend_on":
			r.warn(sdk.CodeInvalidField, field.Line, field.Key, "has the key "+field.Key+", which lean-spec does not read", "rename it to depends_on")
		}
	}
	if status.Text() == "" {
		r.warn(sdk.CodeUnknownStatus, status.Line, "", "has no status; it counts as open", statusAdvice)
	}
	r.setStatus(status.Text(), status.Line)
	if r.node.Area == "" && len(r.node.Tags) > 0 {
		r.node.Area = r.node.Tags[0]
	}
}

func (r *specReader) addReferences(field frontmatter.Field, role sdk.Role) {
	if field.Shape == frontmatter.ShapeNested {
		r.warn(sdk.CodeInvalidField, field.Line, field.Key, "has a "+field.Key+" that is neither a reference nor a list of them",
			"write one reference to an item, and NAME:ref with no space after the colon")
		if role == sdk.RoleDependency { // its dependencies are unknown, so it must not pass for ready
			problem := &r.diagnostics[len(r.diagnostics)-1]
			problem.Severity, problem.Code, r.node.Unreadable = sdk.SeverityError, sdk.CodeUnreadableFile, true
		}
		return
	}
	r.references = slices.Grow(r.references, len(field.Values))
	for target, line := range items(field) {
		r.references = append(r.references, reference{target: target, line: int32(line), role: role})
	}
}

// items yields a list's entries with their lines. A single string may hold
// several, with commas between them or as a JSON array.
func items(field frontmatter.Field) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for _, value := range field.Values {
			texts := []string{value.Text}
			if field.Shape == frontmatter.ShapeScalar {
				texts = splitScalar(strings.TrimSpace(value.Text))
			}
			for _, text := range texts {
				if text = strings.TrimSpace(text); text != "" && !yield(text, value.Line) {
					return
				}
			}
		}
	}
}

func splitScalar(text string) []string {
	var texts []string
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		if json.Unmarshal([]byte(text), &texts) == nil {
			return texts
		}
		text = strings.NewReplacer(`"`, "", "'", "").Replace(text[1 : len(text)-1])
	}
	return strings.Split(text, ",")
}

const statusAdvice = "set status to draft, planned, in-progress, complete or archived"

// setStatus gives each of lean-spec's statuses its usual spelling, and keeps any
// other as written.
func (r *specReader) setStatus(written string, line int) {
	node := r.node
	switch strings.ToLower(written) {
	case "":
		node.Status, node.State = "unknown", sdk.StateOpen
	case "draft":
		node.Status, node.State = "draft", sdk.StateOpen
	case "planned":
		node.Status, node.State = "planned", sdk.StateOpen
	case "in-progress", "in_progress", "in progress", "inprogress":
		node.Status, node.State = "in-progress", sdk.StateActive
	case "complete", "completed":
		node.Status, node.State = "complete", sdk.StateDone
	case "archived":
		node.Status, node.State = "archived", sdk.StateArchived
	default:
		node.Status, node.State = written, sdk.StateOpen
		r.warn(sdk.CodeUnknownStatus, line, written, "has the unknown status "+strconv.Quote(written)+"; it counts as open", statusAdvice)
	}
	if _, archived := groupOf(node.ID); archived {
		node.State = sdk.StateArchived
	}
}

func urgency(priority string) int {
	switch strings.ToLower(priority) {
	case "critical", "urgent":
		return 1
	case "high":
		return 2
	case "medium", "med":
		return 3
	case "low":
		return 4
	default:
		return 0
	}
}
