package diff

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Result is how the plan at one revision differs from that at an earlier one.
type Result struct {
	// From is the earlier revision.
	From Revision `json:"from"`
	// To is the later one.
	To Revision `json:"to"`
	// Added is the work that is new.
	Added []Work `json:"added"`
	// Removed is the work that is gone, and was not moved to an archive.
	Removed []Work `json:"removed"`
	// Finished is the work that was unfinished before. A spec that was only moved to an archive counts.
	Finished []Work `json:"finished"`
	// Cancelled is the work that ended with a status such as cancelled or superseded.
	Cancelled []Work `json:"cancelled"`
	// Reopened was finished, and no longer is.
	Reopened []Work `json:"reopened"`
	// Started is newly in progress.
	Started []Work `json:"started"`
	// NewlyReady is work that is unfinished at both ends, and could not start before.
	NewlyReady []Work `json:"newly_ready"`
	// NewlyBlocked could start before, and now cannot.
	NewlyBlocked []Work `json:"newly_blocked"`
	// Progressed is unfinished work with more parts done.
	Progressed []Progress `json:"progressed"`
	// Renamed are the specs with a new id. They are known by an alias, a name, a title or a slug, or because git saw their file move.
	Renamed []Rename `json:"renamed"`
	// EdgesAdded includes the edges of added work, which the text leaves out.
	EdgesAdded []Edge `json:"edges_added"`
	// EdgesRemoved are the relations that are gone.
	EdgesRemoved []Edge `json:"edges_removed"`
	// CyclesAdded are the new cyclic groups. One that only shrank is not new.
	CyclesAdded []Cycle `json:"cycles_added"`
	// CyclesRemoved are the cyclic groups that are gone.
	CyclesRemoved []Cycle `json:"cycles_removed"`
	// CriticalPath is the longest chain of unfinished work at each end.
	CriticalPath CriticalPaths `json:"critical_path"`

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
	// Before counts the parts that were finished at the earlier revision.
	Before int `json:"done_before"`
	// Done counts those that are finished now.
	Done int `json:"done"`
	// Total counts all its parts.
	Total int `json:"total"`
}

// Rename is a spec whose id changed.
type Rename struct {
	// From is the old id.
	From string `json:"from"`
	// To is the new one.
	To string `json:"to"`
}

// Edge is a relation between two ids.
type Edge struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
}

// Cycle is a cyclic group.
type Cycle struct {
	// Members are the ids in the group.
	Members []string `json:"members"`
}

// CriticalPaths is the critical path at each revision.
type CriticalPaths struct {
	// Before has its ids at the earlier revision.
	Before []string `json:"before"`
	// After has its ids at the later one.
	After []string `json:"after"`
}
