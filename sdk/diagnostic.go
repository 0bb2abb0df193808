package sdk

// Severity says how much a diagnostic matters.
type Severity string

// The severities, gravest first.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// Code names a kind of diagnostic, in lower case with hyphens. It is stable:
// configs and baselines store it. A plugin may add codes of its own.
type Code string

// The codes that any source may report.
const (
	// CodeUnreadableFile is an error: a file cannot be read or parsed.
	CodeUnreadableFile Code = "unreadable-file"
	// CodeLimitExceeded is an error: a file is past a limit.
	CodeLimitExceeded Code = "limit-exceeded"
	// CodeUnknownStatus is a warning: the status is absent or not the tool's own, and counts as open.
	CodeUnknownStatus Code = "unknown-status"
	// CodeDuplicateNumber is a warning: two specs share a number.
	CodeDuplicateNumber Code = "duplicate-number"
	// CodeInvalidField is a warning: one field cannot be used.
	CodeInvalidField Code = "invalid-field"
	// CodeNotUTF8 is a warning: a file was read, but some of its bytes are not UTF-8.
	CodeNotUTF8 Code = "not-utf8"
	// CodeUnreadDependency is a warning: something looks like a dependency, and could not be read as one.
	CodeUnreadDependency Code = "unread-dependency"
	// CodeUnreadTestConfig is a note: a setting that says which tests run, or what they load, is computed or cannot be read. `affected
	// --fail` exits 3.
	CodeUnreadTestConfig Code = "unread-test-config"
	// CodeUnscannedTests is a note: a test is in a language that is not scanned, as `cli.bats` or `deploy_test.sh` is. `affected
	// --fail` exits 3.
	CodeUnscannedTests Code = "unscanned-tests"
)

// Diagnostic is a problem with the input, as data.
type Diagnostic struct {
	Severity Severity
	Code     Code
	// Message gives the cause. It does not repeat File and Line.
	Message string
	File    string
	Line    int
	// Fix says what to do about it.
	Fix string
	// Node is the id of the node concerned. A query shows the diagnostics of
	// the nodes in its answer, and those that have no node.
	Node string
	// Subject is the text at fault, such as a reference as written. With Code,
	// File and Node it identifies the finding in a baseline, so it must not
	// hold a line number.
	Subject string
	// Unread says that something should have been read and was not. The answer
	// is then incomplete, and fails every gate. [CodeUnreadableFile] and
	// [CodeLimitExceeded] imply it.
	Unread bool
	// Advice, if not nil, takes the place of Fix in a front end that can follow it.
	Advice *Advice
}

// Advice is a step to take with spectool itself. It is data, so that the command
// line can word it as a command, and the MCP server as a call.
type Advice struct {
	// Before and After are the words around the step, with their spaces.
	Before, After string
	// Question is a command's name, such as "plan". Empty means the one just asked.
	Question  string
	Arguments []Argument
}

// Argument is a parameter by its flag's name, such as "depth". Value is empty
// for a switch, or where the user is to choose one.
type Argument struct{ Name, Value string }
