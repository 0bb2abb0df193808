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
}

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
}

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
	Cut bool
}

// Group is a cluster of nodes.
type Group struct {
	Title string
	// Alert marks a group that is a problem, such as a deadlock. In a staged
	// picture it is no step, and is drawn after them.
	Alert bool
}
