package sdk

// Details is what a reader may want to know of one node.
type Details struct {
	// Summary is the first paragraph of the node's text.
	Summary   string
	Progress  Progress
	Assignees []string
	// Names are the node's aliases and nicknames.
	Names []string
	// Blockers are the ids of its unmet dependencies, drawn or not.
	Blockers []string
	// Action is what unfinished work calls for, such as "work" or "verify", and Reason says why.
	Action, Reason string
	// UnderWay marks work that is in progress or partly done.
	UnderWay bool
	// Rank orders unfinished work: 1 is the most pressing. Finished work has 0.
	Rank int
	// Text is the node's own text.
	Text []Passage
	// Parts are the tasks and specs directly below it, drawn or not.
	Parts []Part
	// Files are those that the work touches, and Commits those that did it.
	Files, Commits []Entry
}

// Part is a task or a spec inside other work.
type Part struct {
	ID, Title string
	State     State
	Readiness Readiness
	Optional  bool
}

// Entry names some work, a file, a commit or a branch in a list, with a remark on it.
type Entry struct{ ID, Title, Remark string }

// WorkList is one list of a project's status, the most pressing first.
type WorkList struct {
	// Name is the list's key in the status document, such as "active".
	Name  string
	Title string
	// Total counts the whole list, of which Rows may be the start.
	Total int
	Rows  []Entry
}

// Cut is a dependency whose removal is advised.
type Cut struct {
	// From and To are ids.
	From, To string
	// Places are all the lines that state it, as "file:line".
	Places []string
	// Harmless says why its cycles cannot hurt at run time, if they cannot.
	Harmless string
}
