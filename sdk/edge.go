package sdk

// EdgeKind names a relation. A source may add kinds of its own.
type EdgeKind string

// The kinds of edge that all formats share.
const (
	DependsOn EdgeKind = "depends_on"
	Related   EdgeKind = "related"
	ChildOf   EdgeKind = "child_of"
	Imports   EdgeKind = "imports"
	Inherits  EdgeKind = "inherits"
	// Follows is an order that a format only implies, as by phases or a list.
	// It blocks as [DependsOn] does, but is never an error.
	Follows EdgeKind = "follows"
	// Uses is a dependency between files that no import states, as within a Go
	// package. It carries [MarkOnRequest], unless it has [MarkNamed].
	Uses EdgeKind = "uses"
	// Mentions leads from work to a path that its text names. The target need
	// not be a node of the reply; a folder's path ends in a slash.
	Mentions EdgeKind = "mentions"
	// Modifies leads from a spec to a capability that it changes. It is an association.
	Modifies EdgeKind = "modifies"
)

// Role says how spectool treats an edge, whatever its kind.
type Role uint8

// The roles of an edge.
const (
	// RoleDependency means that From needs To.
	RoleDependency Role = iota
	// RoleHierarchy means that From is a part of To.
	RoleHierarchy
	// RoleAssociation is a link that neither blocks nor contains.
	RoleAssociation
)

// String returns "dependency", "hierarchy" or "association".
func (r Role) String() string {
	switch r {
	case RoleDependency:
		return "dependency"
	case RoleHierarchy:
		return "hierarchy"
	case RoleAssociation:
		return "association"
	default:
		return "unknown"
	}
}

// Marks is a set of qualities of an edge.
type Marks uint32

// The marks of an edge.
const (
	// MarkTypeOnly is an import that is gone at run time.
	MarkTypeOnly Marks = 1 << iota
	// MarkLazy is an import that does not run when its file loads.
	MarkLazy
	// MarkOnRequest is an edge that is followed only if its kind is asked for.
	MarkOnRequest
	// MarkInheritsBlockers, on a hierarchy edge, makes whatever blocks the
	// parent block the child too.
	MarkInheritsBlockers
	// MarkGone, on a [Mentions] edge, says that the path does not exist.
	MarkGone
	// MarkDeclared, on a [Mentions] edge, says that a field lists the path.
	// Without it, the text names the path.
	MarkDeclared
	// MarkWaived is a dependency that the format's own tool does not wait for,
	// as when the work was started by force.
	MarkWaived
	// MarkHarmless is an import that runs, but whose cycles the language allows,
	// as among the modules of one Rust crate.
	MarkHarmless
	// MarkNamed, on a [Uses] edge, says that the file names the target's code as an
	// import would. Such an edge comes with [ContentCode], and lacks [MarkOnRequest].
	MarkNamed
)

// Any reports whether m holds one or more of the wanted marks.
func (m Marks) Any(wanted Marks) bool { return m&wanted != 0 }

// Edge is a relation between two nodes. It points from the dependent to what it
// needs, and from a child to its parent.
type Edge struct {
	// From is the id of a node in the same reply.
	From string
	// To is an id, or a reference as written. spectool resolves it by the
	// reply's [Matching], crosses to another project for "NAME:ref", and
	// otherwise keeps it and reports it as missing.
	To    string
	Kind  EdgeKind
	Role  Role
	Marks Marks
	// File and Line say where the edge is written.
	File string
	Line int
	// Remove is a command, as a list of arguments, that deletes the edge.
	// spectool shows it and never runs it. Without one, users are sent to File
	// and Line.
	Remove []string
	// Bindings are the names that an import brings in, for [ContentOutlines]. An import of an outside
	// package always has them, and there Remote is the full name, as in "django.db.models".
	Bindings []Binding
}
