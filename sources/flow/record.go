package flow

import (
	"bytes"
	"sort"

	"github.com/go-json-experiment/json/jsontext"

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
	id, status, owner            located
	title, planReview, priority  string
	assignee, blockedReason      string
	trackerID, trackerIdentifier string
	schemaVersion, setupVersion  string
	specEdges, taskEdges, deps   edgeList
	created, updated             sdk.Date
	// earlier are the items that were read before, if they are known.
	earlier []item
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
		r.status = located{line: cursor.Line()}
		r.status.text = readWord(cursor)
	case "spec":
		r.owner = readLocated(cursor)
	case "epic":
		if r.owner.text == "" {
			r.owner = readLocated(cursor)
		}
	case "plan_review_status", "plan_review":
		r.planReview = readWord(cursor)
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
		r.specEdges.read(cursor, r.earlier)
	case keyTaskEdges:
		r.taskEdges.read(cursor, r.earlier)
	case keyDeps:
		r.deps.read(cursor, r.earlier)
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
	case jsontext.KindBeginArray:
		for range cursor.Elements() {
			holds = true
		}
	case jsontext.KindBeginObject:
		for range cursor.Members() {
			holds = true
		}
	case jsontext.KindString, jsontext.KindNumber:
		holds = len(cursor.Bytes()) > 0
	}
	return holds
}

// readWord spares an allocation for the values that nearly every record has.
func readWord(cursor *jsonwalk.Cursor) string {
	word := cursor.Bytes()
	for _, common := range [...]string{statusOpen, statusDone, statusTodo, reviewUnknown, reviewShip} {
		if string(word) == common {
			return common
		}
	}
	return string(word)
}

func (r *record) readTracker(cursor *jsonwalk.Cursor) {
	if cursor.Kind() != jsontext.KindBeginObject {
		return
	}
	for key := range cursor.Members() {
		switch string(key) {
		case "id":
			r.trackerID = cursor.Text()
		case "identifier":
			r.trackerIdentifier = cursor.Text()
		}
	}
}

func (l *edgeList) read(cursor *jsonwalk.Cursor, earlier []item) {
	*l = edgeList{line: cursor.Line(), repeated: l.line > 0}
	targets := make([]located, 0, 8)
	readTarget := func() {
		kind, line := cursor.Kind(), cursor.Line()
		if kind == jsontext.KindBeginObject || kind == jsontext.KindBeginArray || kind == jsontext.KindTrue || kind == jsontext.KindFalse {
			cursor.Fail("dependencies must be a list of ids")
			return
		}
		id := cursor.Bytes()
		l.malformed = l.malformed || kind != jsontext.KindString || len(id) == 0
		if len(id) > 0 {
			targets = append(targets, located{text: sharedID(id, earlier), line: line})
		}
	}
	switch cursor.Kind() {
	case jsontext.KindNull:
	case jsontext.KindBeginArray:
		for range cursor.Elements() {
			readTarget()
		}
	default:
		readTarget()
		l.malformed = true
	}
	l.targets = append(l.targets, targets...)
}

// sharedID spares a copy of an id that an item has, if the items came in flowctl's order.
func sharedID(id []byte, items []item) string {
	if len(items) == 0 {
		return string(id)
	}
	_, rest, _ := bytes.Cut(id, []byte("-"))
	number := valueOf(string(rest[:len(rest)-len(bytes.TrimLeft(rest, "0123456789"))]))
	if at := sort.Search(len(items), func(i int) bool { return items[i].number >= number }); at < len(items) && items[at].id == string(id) {
		return items[at].id
	}
	return string(id)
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
