package affected

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/picture"
	"github.com/spectool/spectool/core/internal/review"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Result is what a change is for and what it touches.
type Result struct {
	// Likely has at most five specs that the change is probably for, best first.
	Likely []Likely `json:"likely"`
	// Review is given with --since, unless the first likely spec is only a guess with a score under 0.5.
	Review *review.Review `json:"review"`
	// Changed are the changed paths. A renamed file is there under both names.
	Changed []string `json:"changed"`
	// ChangedSymbols are, with --since, the declarations outside tests that are new or edited. A deleted one is not listed.
	ChangedSymbols []Symbol `json:"changed_symbols"`
	// Unknown are the changed paths that are gone, or are neither scanned code nor prose, such as a lock file.
	Unknown []string `json:"unknown"`
	// RunAll says why the listed tests may not be enough. If it is not empty, run every test.
	RunAll []Doubt `json:"run_all"`
	// FirstTests are at most ten tests to run first, the most likely to be about the change first.
	FirstTests []string `json:"first_tests"`
	// Tests are all the test files that can see the change.
	Tests []string `json:"tests"`
	// Specs are the specs and capabilities whose own files changed, the unfinished work that waits on them, and the specs that mention a
	// changed file, a dependent or a folder of either. Unfinished ones come first, and then the nearest.
	Specs []Spec `json:"specs"`
	// Files are the files that import or use a changed one, at any depth.
	Files []File `json:"files"`
	// Notes say what could not be used, such as git's history.
	Notes []string `json:"notes"`

	request *request
	session *query.Session
	graph   *core.Graph
	// starts are the changed files and folders that the graph has.
	starts []core.Vertex
	// testPaths is Tests, as paths from the workspace's folder.
	testPaths []string
}

// Likely is a spec that the change is probably for.
type Likely struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	// Score is the probability that the change is for this spec.
	Score float64 `json:"score"`
	// Basis is edited, committed, declared, named or predicted.
	Basis  footprint.Basis `json:"basis"`
	Reason string          `json:"reason"`
	// Effect is adds, archives or removes if the change does that to the spec, and otherwise empty.
	Effect Effect `json:"effect"`

	// work is Nowhere for a spec that is gone.
	work core.Vertex
	// isStated is as in [footprint.Match].
	isStated bool
}

// Spec is a spec that the change touches, with its nearest link to the change.
type Spec struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	Reason string `json:"reason"`
	// File and Line say where the link is written.
	File string `json:"file"`
	Line int    `json:"line"`

	work  core.Vertex
	link  link
	depth int
	// via is its mention or its dependency, unless it is edited itself.
	via core.Arc
	// isWeak marks a link that most specs would have, such as a mention of the changelog.
	isWeak bool
}

// File is a file that depends on the change.
type File struct {
	ID string `json:"id"`
	// Depth is 1 for a file that depends on a changed one directly.
	Depth  int    `json:"depth"`
	Reason string `json:"reason"`

	via core.Arc
}

// Document is the result as JSON has it.
func (r *Result) Document() sdk.Object { return query.Encode(*r) }

// Picture draws the changed files, and the arc by which each file and spec is reached.
func (r *Result) Picture() sdk.Picture {
	dependents := list.Map(r.Files, func(file File) core.Vertex { return file.via.From })
	drawing := view.NewCanvas(r.graph, "Affected", slices.Concat(r.starts, dependents))
	var summary strings.Builder
	for _, span := range r.summary() {
		summary.WriteString(span.Text)
	}
	drawing.Narrowing = picture.Nearest()
	drawing.Notes = []string{summary.String()}
	for _, v := range r.starts {
		drawing.Node(v).Focus = true
	}
	drawn := map[*sdk.Edge]bool{}
	for _, spec := range r.Specs {
		if spec.link == byOwnFile {
			drawing.Node(spec.work).Focus = true
			continue
		}
		drawing.Node(spec.via.From)
		drawing.Node(spec.via.To)
		drawn[spec.via.Edge] = true
	}
	for _, file := range r.Files {
		drawn[file.via.Edge] = true
	}
	drawing.Connect(func(arc core.Arc) bool { return drawn[arc.Edge] }, nil)
	return drawing.Picture
}
