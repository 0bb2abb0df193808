package diff

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Result is how the plan at one revision differs from that at an earlier one.
type Result struct {
	From    Revision `json:"from"`
	To      Revision `json:"to"`
	Added   []Work   `json:"added"`
	Removed []Work   `json:"removed"`
	// Finished is the work that was unfinished before. A spec that was only moved to an archive counts.
	Finished []Work `json:"finished"`
	// Cancelled is the work that ended with a status such as cancelled or superseded.
	Cancelled []Work `json:"cancelled"`
	Reopened  []Work `json:"reopened"`
	Started   []Work `json:"started"`
	// NewlyReady is work that is unfinished at both ends, and could not start before.
	NewlyReady   []Work `json:"newly_ready"`
	NewlyBlocked []Work `json:"newly_blocked"`
	// Progressed is unfinished work with more parts done.
	Progressed []Progress `json:"progressed"`
	// Renamed are the specs with a new id. They are known by an alias, a name, a title or a slug, or because git saw their file move.
	Renamed []Rename `json:"renamed"`
	// EdgesAdded includes the edges of added work, which the text leaves out.
	EdgesAdded   []Edge `json:"edges_added"`
	EdgesRemoved []Edge `json:"edges_removed"`
	// CyclesAdded are the new cyclic groups. One that only shrank is not new.
	CyclesAdded   []Cycle       `json:"cycles_added"`
	CyclesRemoved []Cycle       `json:"cycles_removed"`
	CriticalPath  CriticalPaths `json:"critical_path"`

	request       *request
	session       *query.Session
	before, after *core.Graph
	// toAfter maps each earlier vertex to the same work later, or to Nowhere. toBefore is its inverse.
	toAfter, toBefore []core.Vertex
}

// Document is the result as JSON has it.
func (r *Result) Document() sdk.Object { return query.Encode(*r) }

// Work is a spec or a task.
type Work struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
}

// Progress is unfinished work that has more parts done than before.
type Progress struct {
	Work
	Before int `json:"done_before"`
	Done   int `json:"done"`
	Total  int `json:"total"`
}

// Rename is a spec whose id changed.
type Rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Edge is a relation between two ids.
type Edge struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
}

// Cycle is a cyclic group.
type Cycle struct {
	Members []string `json:"members"`
}

// CriticalPaths is the critical path at each revision.
type CriticalPaths struct {
	Before []string `json:"before"`
	After  []string `json:"after"`
}
