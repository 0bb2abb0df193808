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
	ID     string       `json:"id"`
	Kind   sdk.NodeKind `json:"kind"`
	Title  string       `json:"title"`
	Status string       `json:"status"`
	// Readiness is empty for finished work and for code.
	Readiness sdk.Readiness       `json:"readiness"`
	Action    agenda.Action       `json:"action,omitzero"`
	Branch    string              `json:"branch,omitzero"`
	Reason    string              `json:"reason"`
	Evidence  []evidence.Evidence `json:"evidence,omitzero"`
	File      string              `json:"file"`
	Line      int                 `json:"line"`
	Progress  *agenda.Progress    `json:"progress"`
	Parent    *workRow            `json:"parent"`
	Priority  string              `json:"priority,omitzero"`
	Tags      []string            `json:"tags,omitzero"`
	Assignees []string            `json:"assignees,omitzero"`
	// Attributes is an [sdk.Object].
	Attributes sdk.Value `json:"attributes"`
	Body       string    `json:"body"`
	Context    string    `json:"context,omitzero"`

	Tasks        *[]taskRow      `json:"tasks"`
	Needs        *[]workRow      `json:"needs"`
	NeededBy     *[]workRow      `json:"needed_by"`
	Related      *[]workRow      `json:"related"`
	ReferencedBy *[]referenceRow `json:"referenced_by"`
	Files        *[]fileRow      `json:"files"`
	LikelyTests  *[]fileRow      `json:"likely_tests"`
	OtherFiles   *[]string       `json:"other_files"`

	Members   *[]memberRow `json:"members"`
	Symbols   *[]symbolRow `json:"symbols"`
	Specs     *[]specRow   `json:"specs"`
	Callers   *[]callerRow `json:"callers"`
	Importers *[]importRow `json:"importers"`
	Imports   *[]importRow `json:"imports"`

	requirementKeys

	Tests   *[]string       `json:"tests"`
	Commits *[]commitRow    `json:"commits"`
	Lessons *[]query.Lesson `json:"lessons"`
	Cut     []cutRow        `json:"cut"`
	Notes   []string        `json:"notes"`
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
	Action   agenda.Action `json:"action,omitzero"`
	Optional bool          `json:"optional,omitzero"`
}

type referenceRow struct {
	workRow
	File string `json:"file"`
	Line int    `json:"line"`
}

type fileRow struct {
	ID      string             `json:"id"`
	Basis   footprint.Basis    `json:"basis"`
	Score   float64            `json:"score"`
	Reason  string             `json:"reason"`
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
	Kind string `json:"kind"`
	Line int    `json:"line"`
}

type importRow struct {
	ID   string       `json:"id"`
	Kind sdk.EdgeKind `json:"kind"`
	// Line is in the file that imports.
	Line int `json:"line"`
}

type commitRow struct {
	ID      string `json:"id"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
}

// cutRow names what the budget left out.
type cutRow struct {
	What string `json:"what"`
	// Where is a file and a line, or a step to take.
	Where string `json:"where"`
}

// Document is [Result.Output] for programs.
func (r *Result) Document() sdk.Object { return query.Encode(r.Output()) }
