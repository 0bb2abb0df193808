package sdk

// Symbol is a declaration in a file.
type Symbol struct {
	Name string
	// Kind is a lower-case word such as "function" or "class", if known.
	Kind string
	// Context is a short signature or comment.
	Context string
	// Line is the line of its name. EndLine is its last line, or 0 if that is unknown.
	Line, EndLine int
	// Owner is the type that a method or a property belongs to.
	Owner string
}

// Binding is a name that an import brings in. Both names are "*" if it brings in all of the target's.
type Binding struct {
	// Local is the name in the importing file.
	Local string
	// Remote is the name in the target, or empty if Local stands for the target itself.
	Remote string
}

// Reach is a part of the project that a file may need, though no edge says so.
type Reach struct {
	Kind ReachKind
	// Path is a file, or a folder with a final slash. It is empty for the whole project.
	Path string
	// Extensions, if not empty, narrows a folder to the files that end in one of them, as in ".cs".
	Extensions []string
	Line       int
}

// ReachKind says why a file may need a part of the project.
type ReachKind string

// The kinds of reach.
const (
	// ReachNamed means that a string of the file, or its test runner's config, names the path.
	ReachNamed ReachKind = "named"
	// ReachStarted means that a test or its helper starts a program, a server or a browser that could be any code.
	ReachStarted ReachKind = "started"
	// ReachLoaded means that the file loads code that only a run could tell, or that a build makes.
	ReachLoaded ReachKind = "loaded"
	// ReachModule means that the file is built with this module, in a language whose edges may be incomplete.
	ReachModule ReachKind = "module"
	// ReachUnfollowed means that an import that looks like the project's own led nowhere.
	ReachUnfollowed ReachKind = "unfollowed"
)
