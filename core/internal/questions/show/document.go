package show

import (
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Output is the part of a result that fits the budget. A list that does not apply to the subject is nil.
type Output struct {
	ID string `json:"id"`
	// Kind is spec, task, stage, file, folder, symbol, capability or requirement.
	Kind   sdk.NodeKind `json:"kind"`
	Title  string       `json:"title"`
	Status string       `json:"status"`
	// Readiness is empty for finished work and for code.
	Readiness sdk.Readiness `json:"readiness"`
	Action    agenda.Action `json:"action,omitzero"`
	Branch    string        `json:"branch,omitzero"`
	Reason    string        `json:"reason"`
	// Evidence is what the action rests on, if it comes from the repository.
	Evidence []evidence.Evidence `json:"evidence,omitzero"`
	File     string              `json:"file"`
	Line     int                 `json:"line"`
	Progress *agenda.Progress    `json:"progress"`
	// Parent is the work that this is a part of.
	Parent   *workRow `json:"parent"`
	Priority string   `json:"priority,omitzero"`
	// Tags are as its file gives them.
	Tags []string `json:"tags,omitzero"`
	// Assignees are as its file gives them.
	Assignees []string `json:"assignees,omitzero"`
	// Attributes is an object with the other fields that its source states, which differ by format.
	Attributes sdk.Value `json:"attributes"`
	// Body is its own text, or a declaration's source, as far as the budget allows.
	Body string `json:"body"`
	// Context is, for a task, the part of its spec's text that bears on it.
	Context string `json:"context,omitzero"`

	// Tasks are its parts, the unfinished ones first.
	Tasks *[]taskRow `json:"tasks"`
	// Needs is the work that it depends on.
	Needs *[]workRow `json:"needs"`
	// NeededBy is the work that depends on it.
	NeededBy *[]workRow `json:"needed_by"`
	// Related is the work that either side names as related.
	Related *[]workRow `json:"related"`
	// ReferencedBy has the specs whose text names it.
	ReferencedBy *[]referenceRow `json:"referenced_by"`
	// Files are the source files that it has changed or will change, the likeliest first.
	Files *[]fileRow `json:"files"`
	// LikelyTests are the tests that it has changed or will change.
	LikelyTests *[]fileRow `json:"likely_tests"`
	// OtherFiles are the other paths that it names, such as documents and files that are yet to be written.
	OtherFiles *[]string `json:"other_files"`

	// Members are a folder's files, first those that the rest of the code uses most.
	Members *[]memberRow `json:"members"`
	// Symbols are a file's declarations.
	Symbols *[]symbolRow `json:"symbols"`
	// Specs are those that name or have changed the code, the unfinished ones first.
	Specs *[]specRow `json:"specs"`
	// Callers are the lines that use a declaration.
	Callers *[]callerRow `json:"callers"`
	// Importers are the files that import or use it.
	Importers *[]importRow `json:"importers"`
	// Imports are what it imports or uses.
	Imports *[]importRow `json:"imports"`

	requirementKeys

	// Tests are those that can see a change to it, the nearest first.
	Tests *[]string `json:"tests"`
	// Commits are those that were made for the work, or that last changed a declaration.
	Commits *[]commitRow `json:"commits"`
	// Lessons are the recorded lessons that bear on it.
	Lessons *[]query.Lesson `json:"lessons"`
	// Cut names what the budget left out.
	Cut   []cutRow `json:"cut"`
	Notes []string `json:"notes"`
}

type workRow struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
}

type taskRow struct {
	workRow
	Readiness sdk.Readiness `json:"readiness"`
	// Action is given only if it comes from evidence.
	Action agenda.Action `json:"action,omitzero"`
	// Optional says that it may be skipped.
	Optional bool `json:"optional,omitzero"`
}

type referenceRow struct {
	workRow
	File string `json:"file"`
	Line int    `json:"line"`
}

type fileRow struct {
	ID    string          `json:"id"`
	Basis footprint.Basis `json:"basis"`
	// Score estimates the chance that the work changes the file, from 0.01 to 1.
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
	// Symbols are up to three declarations that match best.
	Symbols []footprint.Symbol `json:"symbols"`
}

type specRow struct {
	workRow
	Basis  footprint.Basis `json:"basis"`
	Reason string          `json:"reason"`
}

type memberRow struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Importers counts those outside the folder.
	Importers int `json:"importers"`
}

type symbolRow struct {
	Name string `json:"name"`
	// Kind is function, method, class or the like.
	Kind string `json:"kind"`
	Line int    `json:"line"`
}

type importRow struct {
	ID string `json:"id"`
	// Kind is imports, or uses for a need that no import states.
	Kind sdk.EdgeKind `json:"kind"`
	// Line is in the file that imports.
	Line int `json:"line"`
}

type commitRow struct {
	ID string `json:"id"`
	// Date is the day of the commit.
	Date string `json:"date"`
	// Subject is the first line of its message.
	Subject string `json:"subject"`
}

// cutRow names what the budget left out.
type cutRow struct {
	// What names the text or the rows.
	What string `json:"what"`
	// Where is a file and a line, or a step to take.
	Where string `json:"where"`
}

// Document is [Result.Output] for programs.
func (r *Result) Document() sdk.Object { return query.Encode(r.Output()) }
