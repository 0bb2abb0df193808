package sdk

// Picture is an answer as a graph. Its nodes are in the order to show them in.
type Picture struct {
	Title  string
	Nodes  []PictureNode
	Edges  []PictureEdge
	Groups []Group
	// Staged says that the groups are steps in order, such as a plan's phases,
	// and are to be drawn as columns, the first on the left.
	Staged bool
	// Direction is the way that arrows run. Empty lets the renderer choose.
	Direction Direction
	// Highlight says what highlighted nodes and edges are, as in "critical path".
	Highlight string
	// Notes are sentences to show with the drawing, such as what it leaves out.
	Notes []string
	// Project is the name of the project, or of the workspace's folder.
	Project string
	// Board says that the groups are columns, the first on the left, and that the drawing must fit the width of a page.
	Board bool
	// Opening is the view that answers the question best, for a renderer that has several.
	Opening Opening
	// Standalone says that the report only restates the picture.
	Standalone bool
	// Narrowing, if not nil, is the step that would shrink the picture most.
	Narrowing *Advice
	// Cuts are the edges to remove so that no cycle is left, the best first. They are set for [ViewDetails].
	Cuts []Cut
	// Summary and Lists say where the project stands, as status does. They are set for [ViewDetails].
	Summary []string
	Lists   []WorkList
}

// Opening names a view of a result.
type Opening string

// The views to open on. Empty means the report.
const (
	// OpenStatus is where the project stands.
	OpenStatus Opening = "status"
	// OpenGraph is the nodes and edges.
	OpenGraph Opening = "graph"
	// OpenCycles is the cyclic groups and their cuts.
	OpenCycles Opening = "cycles"
	// OpenFocus is the text of the node in focus.
	OpenFocus Opening = "focus"
)

// Direction is the way that arrows run in a drawing.
type Direction string

// The directions.
const (
	LeftToRight Direction = "LR"
	RightToLeft Direction = "RL"
	TopToBottom Direction = "TB"
	BottomToTop Direction = "BT"
)

// Readiness says whether unfinished work can start.
type Readiness string

// The kinds of readiness. Finished work and code have none.
const (
	Ready      Readiness = "ready"
	Blocked    Readiness = "blocked"
	Deadlocked Readiness = "deadlocked"
)

// PictureNode is a node to draw.
type PictureNode struct {
	// ID is unique in the picture.
	ID        string
	Kind      NodeKind
	Title     string
	Status    string
	State     State
	Readiness Readiness
	Source    string
	Project   string
	File      string
	Line      int
	Area      string
	Priority  string
	Tags      []string
	// Group counts from 1 into [Picture.Groups]; 0 is no group.
	Group int
	// Focus marks a node that the question was about.
	Focus       bool
	Highlighted bool
	// Test marks a test file.
	Test bool
	// Hold says why work with no unmet dependency cannot start.
	Hold       string
	Change     Change
	Attributes []Attribute
	// Urgency orders Priority: 1 is the most urgent, and 0, for none, comes last.
	Urgency int
	// Step is the node's place on the critical path, from 1, or 0.
	Step int
	// Details is set for [ViewDetails], and in part for [ViewDigest]. It may be nil even then.
	Details *Details
}

// Change says how a node or an edge differs between two revisions.
type Change string

// The changes. An edge is only ever added or removed.
const (
	Added    Change = "added"
	Removed  Change = "removed"
	Finished Change = "finished"
	Reopened Change = "reopened"
	Started  Change = "started"
	// Changed is any other difference, such as a new id or readiness.
	Changed Change = "changed"
)

// PictureEdge is an arrow from the dependent to what it needs.
type PictureEdge struct {
	// From and To are indexes into [Picture.Nodes].
	From, To int
	Kind     EdgeKind
	Role     Role
	Marks    Marks
	// Count is how many edges this one stands for, if it stands for several.
	Count       int
	Highlighted bool
	// InCycle marks an edge that lies on a cycle.
	InCycle bool
	// Cut marks an edge whose removal is advised.
	Cut    bool
	Change Change
	// File and Line say where the edge is written.
	File string
	Line int
}

// Group is a cluster of nodes.
type Group struct {
	Title string
	// Alert marks a group that is a problem, such as a deadlock. In a staged
	// picture it is no step, and is drawn after them.
	Alert bool
}
