package sdk

// Section is a part of a report. What it holds is shown in the order of its
// fields; any of them may be empty.
type Section struct {
	Title string
	// Lines are sentences, one to a line.
	Lines []Line
	Items []Item
	// Columns and Rows are a table. Every row has a cell for each column.
	Columns []Column
	Rows    [][]Span
}

// Line is a run of spans. Any space between them is in their text.
type Line []Span

// Span is text in one style.
type Span struct {
	Text  string
	Style Style
}

// Style says what a span means. The renderer chooses how that looks.
type Style uint8

// The styles of a span.
const (
	StylePlain Style = iota
	// StyleCode is an id, a path or a command, which users may copy.
	StyleCode
	StyleMuted
	// StyleGood is work that is ready, or a check that passed.
	StyleGood
	// StyleWarning is work in progress, or something that deserves a look.
	StyleWarning
	// StyleBad is something missing, deadlocked or wrong.
	StyleBad
)

// Item is an entry of a list.
type Item struct {
	// Mark leads the entry, as in "→" or "1.". It may be empty.
	Mark string
	Text Line
	// Indent is 0 for a top-level entry, and 1 for one below it.
	Indent int
}

// Column heads a table's column.
type Column struct {
	Title string
	Fit   Fit
}

// Fit says what may happen to a column that is too wide for a terminal.
type Fit uint8

// The ways to fit a column.
const (
	// FitWrap continues the text on further lines, and loses none of it.
	FitWrap Fit = iota
	// FitShorten may cut the text.
	FitShorten
)
