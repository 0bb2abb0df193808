package sdk

// NodeKind says what a node stands for.
type NodeKind string

// The kinds of node.
const (
	// KindSpec is a top-level unit of work, whatever its own tool calls it.
	KindSpec NodeKind = "spec"
	// KindTask is a step inside a spec, tied to it by a [ChildOf] edge.
	KindTask NodeKind = "task"
	// KindStage is a phase or a wave. It has an edge to each of its members, is
	// finished when they are, and is never offered as work. What must come after
	// all of them needs one edge, to the stage.
	KindStage NodeKind = "stage"
	// KindCapability is a living description of what the product does, as in
	// OpenSpec's specs folder. It is never work.
	KindCapability NodeKind = "capability"
	// KindFile is a file. Its id is its path.
	KindFile NodeKind = "file"
	// KindFolder is a folder. Its id is its path.
	KindFolder NodeKind = "folder"
	// KindSymbol is a declaration in a file. Its id is "path:name".
	KindSymbol NodeKind = "symbol"
	// KindExternal is something outside the project, such as a package.
	KindExternal NodeKind = "external"
	// KindMissing is the target of an edge that leads nowhere. spectool makes
	// these nodes; a source does not.
	KindMissing NodeKind = "missing"
)

// IsWork reports whether nodes of this kind have a state and can be planned.
func (k NodeKind) IsWork() bool { return k == KindSpec || k == KindTask }

// State is a status in the terms that all formats share. Only work has one.
type State string

// The states of work.
const (
	StateOpen     State = "open"
	StateActive   State = "active"
	StateDone     State = "done"
	StateArchived State = "archived"
)

// Finished reports whether work in this state satisfies its dependents.
func (s State) Finished() bool { return s == StateDone || s == StateArchived }

// Node is one spec, task, file, symbol or outside package.
type Node struct {
	// ID is the id as the format's own tool writes it, unique in one reply.
	ID    string
	Kind  NodeKind
	Title string
	// Status is as written; State is what it means.
	Status string
	State  State
	// File is relative to the project root, with forward slashes. Line counts
	// from 1, and is 0 when unknown.
	File string
	Line int

	// Aliases are the other names by which a stored reference may mean this
	// node. An alias that is all digits matches by value: "082" is "82".
	Aliases []string
	// Nicknames may be typed by a user, but never resolve a stored reference.
	Nicknames []string

	Tags []string
	// Priority is as written. Urgency orders it: 1 is the most urgent, and 0,
	// for none, comes last.
	Priority string
	Urgency  int
	// Area is the part of the project that the node belongs to. It may be a
	// path ("Billing/Invoices"), of which the first segment names the area.
	Area string
	// Symbols are a file's declarations, in the order of the file.
	Symbols []Symbol
	// Attributes are the format's own facts. Names are snake_case.
	Attributes []Attribute

	Assignees        []string
	Created, Updated Date
	// Progress counts the node's tasks or ticked boxes, for [ContentProgress].
	Progress Progress
	// Body is the node's text in reading order, for [ContentBodies].
	Body []Passage

	// Hold says why unfinished work cannot start even once its dependencies
	// are met, as in "status is deferred". It is empty for most work.
	Hold string
	// Unreadable marks a node whose file could not be understood. Its edges and
	// state are unknown, so nothing that depends on it is ready.
	Unreadable bool
	// Ignored marks a node that the format's own ignore file matches. A cycle
	// of only such nodes is left out unless asked for.
	Ignored bool
	// HasTasks marks a spec that has task nodes, whether or not they were wanted.
	HasTasks bool
	// Optional marks work that may be skipped. It holds up no parent and no stage.
	Optional bool
	// Draft marks work that is not yet agreed. It is offered last.
	Draft bool
	// Test marks a file that a test runner runs.
	Test bool
	// HoldsTests marks a file of the product that also has tests in it, as Rust's do.
	HoldsTests bool
	// Generated marks a file that a program writes, which nobody should edit.
	Generated bool

	// Requirements are those of a spec or a capability, in the order of its text, for [ContentRequirements].
	Requirements []Requirement
	// Satisfies lists the ids of its spec's requirements that a task says it meets, for [ContentRequirements].
	Satisfies []string

	// Outcome is what the work's own tool recorded as its result, such as a summary or its commits, for
	// [ContentBodies]. On unfinished work it is a sign that only the status is out of date.
	Outcome string
	// Close is the command of the work's own tool, as a list of arguments, that marks it as finished, for
	// [ContentBodies]. spectool shows it and never runs it.
	Close []string
	// CloseEdit says how to finish work at File and Line where there is no such command, as in "tick the box".
	CloseEdit string

	// Reaches is what a file may read or run beyond its edges, for [ContentReach].
	Reaches []Reach
	// Renames are the second names under which a file offers what it declares or imports, for [ContentOutlines].
	Renames []Binding
}

// Requirement is one thing that a spec or a capability says the product must do.
type Requirement struct {
	// ID is as the format writes it: "FR-003", "2.1" or a name.
	ID   string
	Text string
	File string
	Line int
}

// IsCode reports whether the node is a file, or a symbol whose file is known.
func (n *Node) IsCode() bool { return (n.Kind == KindFile || n.Kind == KindSymbol) && n.File != "" }

// Date is a day or a moment in ISO 8601, as in "2026-03-01" or
// "2026-03-01T09:30:00Z". It is empty when unknown.
type Date string

// Progress counts the finished parts of some work. Total is 0 if it has none.
type Progress struct{ Done, Total int }

// Passage is a part of a node's text, and where it lies.
type Passage struct {
	// Title names the part if the text has several, as in "Acceptance Criteria".
	Title string
	// Text is Markdown, without any frontmatter.
	Text string
	// File and Line say where the text starts.
	File string
	Line int
	// Embedded says that the text is a value in a data file, so that all of it
	// lies at Line.
	Embedded bool
}

// Attribute is a named fact that the model has no field for.
type Attribute struct {
	Name  string
	Value string
}
