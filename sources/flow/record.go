package flow

import (
	"bytes"

	"github.com/spectool/spectool/sources/internal/jsonscan"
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
	// misspelt is a key that was probably meant to hold edges.
	misspelt located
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

func readLocated(scanner *jsonscan.Scanner) located {
	line := scanner.Line()
	return located{text: scanner.Text(), line: line}
}

func (r *record) readMember(scanner *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "id":
		r.id = readLocated(scanner)
	case "title":
		r.title = scanner.Text()
	case "status":
		r.status = located{line: scanner.Line()}
		r.status.text = readWord(scanner)
	case "spec":
		r.owner = readLocated(scanner)
	case "epic":
		if r.owner.text == "" {
			r.owner = readLocated(scanner)
		}
	case "plan_review_status", "plan_review":
		r.planReview = readWord(scanner)
	case "priority":
		r.priority = scanner.Text()
	case "assignee":
		r.assignee = scanner.Text()
	case "blocked_reason":
		r.blockedReason = scanner.Text()
	case "schema_version":
		r.schemaVersion = scanner.Text()
	case "setup_version":
		r.setupVersion = scanner.Text()
	case "tracker":
		r.readTracker(scanner)
	case keySpecEdges:
		r.specEdges.read(scanner)
	case keyTaskEdges:
		r.taskEdges.read(scanner)
	case keyDeps:
		r.deps.read(scanner)
	default:
		if resemblesEdgeKey(key) {
			r.misspelt = located{text: string(key), line: scanner.Line()}
		}
	}
}

// readWord spares an allocation for the values that nearly every record has.
func readWord(scanner *jsonscan.Scanner) string {
	word := scanner.Bytes()
	for _, common := range [...]string{statusOpen, statusDone, statusTodo, reviewUnknown, "ship"} {
		if string(word) == common {
			return common
		}
	}
	return string(word)
}

func resemblesEdgeKey(key []byte) bool {
	const stem = "depend"
	key = bytes.TrimLeft(key, " ")
	return len(key) > len(stem) && key[0]|0x20 == stem[0] && bytes.EqualFold(key[:len(stem)], []byte(stem))
}

func (r *record) readTracker(scanner *jsonscan.Scanner) {
	if scanner.Kind() != jsonscan.Object {
		return
	}
	for key := range scanner.Members() {
		switch string(key) {
		case "id":
			r.trackerID = scanner.Text()
		case "identifier":
			r.trackerIdentifier = scanner.Text()
		}
	}
}

func (l *edgeList) read(scanner *jsonscan.Scanner) {
	*l = edgeList{line: scanner.Line(), repeated: l.line > 0}
	switch scanner.Kind() {
	case jsonscan.Null:
	case jsonscan.Array:
		for range scanner.Elements() {
			l.readTarget(scanner)
		}
	default:
		l.readTarget(scanner)
		l.malformed = true
	}
}

func (l *edgeList) readTarget(scanner *jsonscan.Scanner) {
	kind := scanner.Kind()
	if kind == jsonscan.Object || kind == jsonscan.Array || kind == jsonscan.Bool {
		scanner.Fail("dependencies must be a list of ids")
		return
	}
	target := readLocated(scanner)
	l.malformed = l.malformed || kind != jsonscan.String || target.text == ""
	if target.text == "" {
		return
	}
	if l.targets == nil {
		l.targets = make([]located, 0, 4)
	}
	l.targets = append(l.targets, target)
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
