package leanspec

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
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
			r.node.Priority = field.Text()
			r.node.Urgency = urgencies[strings.ToLower(field.Text())]
		case "tags":
			r.node.Tags = field.Texts()
		case "assignee":
			r.node.Assignees = field.Texts()
		case "created":
			r.node.Created = cmp.Or(r.node.Created, textfile.ParseDate(field.Text()))
		case "created_at":
			r.node.Created = cmp.Or(textfile.ParseDate(field.Text()), r.node.Created)
		case "updated":
			r.node.Updated = cmp.Or(r.node.Updated, textfile.ParseDate(field.Text()))
		case "updated_at":
			r.node.Updated = cmp.Or(textfile.ParseDate(field.Text()), r.node.Updated)
		case "depends_on":
			r.addReferences(field, sdk.DependsOn, sdk.RoleDependency)
		case "related":
			r.addReferences(field, sdk.Related, sdk.RoleAssociation)
		case "parent":
			r.addReferences(field, sdk.ChildOf, sdk.RoleHierarchy)
		}
	}
	for _, warning := range r.document.UnreadDependencies(r.node.File, "depends_on", "parent") {
		warning.Node = r.node.ID
		warning.Message = r.node.ID + ": " + warning.Message
		r.diagnostics = append(r.diagnostics, warning)
	}
	if status.Text() == "" {
		r.warn(sdk.CodeUnknownStatus, status.Line, "", "has no status; it counts as open", statusAdvice)
	}
	r.setStatus(status.Text(), status.Line)
	if r.node.Area == "" && len(r.node.Tags) > 0 {
		r.node.Area = r.node.Tags[0]
	}
}

func (r *specReader) addReferences(field frontmatter.Field, kind sdk.EdgeKind, role sdk.Role) {
	if field.Shape == frontmatter.ShapeNested {
		r.warn(sdk.CodeInvalidField, field.Line, field.Key, "has a "+field.Key+" that is neither a reference nor a list of them",
			"write one reference to an item, and NAME:ref with no space after the colon")
		if role == sdk.RoleDependency { // its dependencies are unknown, so it must not pass for ready
			problem := &r.diagnostics[len(r.diagnostics)-1]
			problem.Severity = sdk.SeverityError
			problem.Code = sdk.CodeUnreadableFile
			r.node.Unreadable = true
		}
		return
	}
	for _, written := range field.References() {
		r.edges = append(r.edges, sdk.Edge{
			From: r.node.ID, To: r.specAt(written.Text), Kind: kind, Role: role, File: r.node.File, Line: written.Line,
		})
	}
}

// specAt turns the path of a spec's file into that of its folder, which the
// linker matches. Any other reference stays as it is.
func (r *specReader) specAt(target string) string {
	extension := path.Ext(target)
	if !strings.EqualFold(extension, ".md") {
		return target
	}
	folder := path.Dir(target)
	if _, numbered := r.layout.parseName(path.Base(folder)); !numbered {
		return target
	}
	if strings.HasPrefix(folder, "../") {
		folder = path.Join(path.Dir(r.node.File), folder)
	}
	return strings.TrimPrefix(strings.TrimPrefix(folder, "/"), r.layout.specsDir+"/")
}

const statusAdvice = "set status to draft, planned, in-progress, complete or archived"

// setStatus gives each of lean-spec's statuses its usual spelling, and keeps any
// other as written.
func (r *specReader) setStatus(written string, line int) {
	node := r.node
	switch strings.ToLower(written) {
	case "":
		node.Status = "unknown"
		node.State = sdk.StateOpen
	case "draft":
		node.Status = "draft"
		node.State = sdk.StateOpen
		node.Draft = true
	case "planned":
		node.Status = "planned"
		node.State = sdk.StateOpen
	case "in-progress", "in_progress", "in progress", "inprogress":
		node.Status = "in-progress"
		node.State = sdk.StateActive
	case "complete", "completed":
		node.Status = "complete"
		node.State = sdk.StateDone
	case "archived":
		node.Status = "archived"
		node.State = sdk.StateArchived
	default:
		node.Status = written
		node.State = sdk.StateOpen
		r.warn(sdk.CodeUnknownStatus, line, written, "has the unknown status "+strconv.Quote(written)+"; it counts as open", statusAdvice)
	}
	if _, archived := groupOf(node.ID); archived {
		node.State = sdk.StateArchived
	}
}

var urgencies = map[string]int{"critical": 1, "urgent": 1, "high": 2, "medium": 3, "med": 3, "low": 4}
