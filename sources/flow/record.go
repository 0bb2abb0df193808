package flow

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
)

// The keys that hold edges: a spec's, a task's, and the older name of a task's,
// which the gathered list uses for specs too.
const (
	keySpecEdges = "depends_on_epics"
	keyTaskEdges = "depends_on"
	keyDeps      = "deps"
)

// record holds the fields that we use of any of flow-next's JSON objects.
type record struct {
	id, status, owner           located
	title, planReview, priority string
	assignee, blockedReason     string
	tracker                     tracker
	schemaVersion, setupVersion string
	specEdges, taskEdges, deps  edgeList
	created, updated            sdk.Date
	// misspelt are the keys that were probably meant to hold edges.
	misspelt []located
	// foreignEncoding marks a file that flowctl cannot read, and so cannot edit.
	foreignEncoding bool
}

// located is a value and its line, which is 0 if its key is absent.
type located struct {
	text string
	line int
}

// edgeList is the value of one of the keys that hold edges.
type edgeList struct {
	targets []located
	// line is 0 if the key is absent.
	line int
	// repeated says that the key occurs twice. As in flowctl, the last counts.
	repeated bool
	// malformed says that the value is not a list of ids.
	malformed bool
}

func readLocated(cursor *jsonwalk.Cursor) located {
	line := cursor.Line()
	return located{text: cursor.Text(), line: line}
}

func (r *record) readMember(cursor *jsonwalk.Cursor, key []byte) {
	switch string(key) {
	case "id":
		r.id = readLocated(cursor)
	case "title":
		r.title = cursor.Text()
	case "status":
		r.status = readLocated(cursor)
	case "spec":
		r.owner = readLocated(cursor)
	case "epic":
		if r.owner.text == "" {
			r.owner = readLocated(cursor)
		}
	case "plan_review_status", "plan_review":
		r.planReview = cursor.Text()
	case "priority":
		r.priority = cursor.Text()
	case "assignee":
		r.assignee = cursor.Text()
	case "blocked_reason":
		r.blockedReason = cursor.Text()
	case "schema_version":
		r.schemaVersion = cursor.Text()
	case "setup_version":
		r.setupVersion = cursor.Text()
	case "created_at":
		r.created = textfile.ParseDate(cursor.Text())
	case "updated_at":
		r.updated = textfile.ParseDate(cursor.Text())
	case "tracker":
		r.readTracker(cursor)
	case keySpecEdges:
		r.specEdges.read(cursor)
	case keyTaskEdges:
		r.taskEdges.read(cursor)
	case keyDeps:
		r.deps.read(cursor)
	default:
		if frontmatter.LooksLikeDependency(string(key)) {
			if line := cursor.Line(); holdsValue(cursor) {
				r.misspelt = append(r.misspelt, located{text: string(key), line: line})
			}
		}
	}
}

// holdsValue consumes a value, and reports whether it could name anything.
func holdsValue(cursor *jsonwalk.Cursor) (holds bool) {
	switch cursor.Kind() {
	case '[':
		for range cursor.Elements() {
			holds = true
		}
	case '{':
		for range cursor.Members() {
			holds = true
		}
	case '"', '0':
		holds = cursor.Text() != ""
	}
	return holds
}

func (r *record) readTracker(cursor *jsonwalk.Cursor) {
	if cursor.Kind() != '{' {
		return
	}
	for key := range cursor.Members() {
		switch string(key) {
		case "id":
			r.tracker.id = cursor.Text()
		case "identifier":
			r.tracker.identifier = cursor.Text()
		}
	}
}

func (l *edgeList) read(cursor *jsonwalk.Cursor) {
	*l = edgeList{line: cursor.Line(), repeated: l.line > 0}
	readTarget := func() {
		kind := cursor.Kind()
		line := cursor.Line()
		if kind == '{' || kind == '[' || kind == 't' || kind == 'f' {
			cursor.Fail("dependencies must be a list of ids")
			return
		}
		id := cursor.Text()
		l.malformed = l.malformed || kind != '"' || id == ""
		if id != "" {
			l.targets = append(l.targets, located{text: id, line: line})
		}
	}
	switch cursor.Kind() {
	case 'n':
	case '[':
		for range cursor.Elements() {
			readTarget()
		}
	default:
		readTarget()
		l.malformed = true
	}
}

// firstPresent returns the first of the lists whose key is there.
func firstPresent(lists ...edgeList) edgeList {
	for _, list := range lists {
		if list.line > 0 {
			return list
		}
	}
	return edgeList{}
}
