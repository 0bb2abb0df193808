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
	// CodeUnreadableFile is an error: a file could not be read or parsed.
	CodeUnreadableFile Code = "unreadable-file"
	// CodeLimitExceeded is an error: a file is past a [Limit].
	CodeLimitExceeded Code = "limit-exceeded"
	// CodeUnknownStatus is a warning: the status is kept, and counts as open.
	CodeUnknownStatus Code = "unknown-status"
	// CodeDuplicateNumber is a warning: two specs share a number.
	CodeDuplicateNumber Code = "duplicate-number"
	// CodeInvalidField is a warning: one field could not be used.
	CodeInvalidField Code = "invalid-field"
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
}
