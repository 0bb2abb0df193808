package branches

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	// Base is the main line.
	Base string `json:"base"`
	// Branches has the own branch first, then those with a spec, then the most recently changed.
	Branches []branchRow `json:"branches"`
	// Conflicts are the pairs that git cannot merge, and then those that only change the same files.
	Conflicts []branches.Collision `json:"conflicts"`
	// MergeOrder has each branch after the one that it is stacked on, and after those whose specs it depends on.
	// Among the rest, finished work comes first, then what others wait for, then what has the fewest conflicts.
	MergeOrder []string `json:"merge_order"`
	Totals     totals   `json:"totals"`
	// Notes say what could not be seen.
	Notes []string `json:"notes"`
}

type branchRow struct {
	Name string `json:"name"`
	// Worktree is the path of its checkout, from the project, or empty.
	Worktree string `json:"worktree"`
	// Own says that the question was asked in its checkout.
	Own bool `json:"own"`
	// Ahead counts the commits that the main line lacks.
	Ahead int `json:"ahead"`
	// Behind counts the commits of the main line that it lacks.
	Behind int `json:"behind"`
	// LastChanged is the time of its last commit.
	LastChanged string `json:"last_changed"`
	// Uncommitted counts the files that its worktree has edited or added.
	Uncommitted int `json:"uncommitted"`
	// StackedOn names the branch that it builds on, or is empty.
	StackedOn string `json:"stacked_on"`
	// Specs are those that it is for, as they stand on the branch, the likeliest first.
	Specs []branches.Spec `json:"specs"`
	// Files are those that it changes, without those of a branch below it.
	Files []string `json:"files"`
	// FileCount counts those files, even where a limit cuts the list.
	FileCount int `json:"file_count"`
	// Reason explains its place in the order to merge in.
	Reason string `json:"reason"`
}

type totals struct {
	Branches int `json:"branches"`
	// Conflicts counts all the rows of that list.
	Conflicts int `json:"conflicts"`
	// Unmergeable counts the conflicts of the kind "conflict".
	Unmergeable int `json:"unmergeable"`
	// Merged counts the branches that were merged, squashed or rebased onto the main line.
	Merged int `json:"merged"`
	// Old counts those that last changed too long ago to be looked at.
	Old int `json:"old"`
	// Elsewhere counts those that change nothing in the project, or share no history with it.
	Elsewhere int `json:"elsewhere"`
}

// Document has every row. A limit also cuts the lists inside the rows.
func (r *Result) Document() sdk.Object {
	limit := *cmp.Or(r.limit, new(0))
	out := output{Base: r.Base, Notes: r.notes(), Totals: totals{
		Branches: len(r.Branches), Conflicts: len(r.Collisions), Unmergeable: r.count(branches.Conflict),
		Merged: r.Merged, Old: r.Old, Elsewhere: r.Elsewhere,
	}}
	reasons := map[*branches.Branch]string{}
	for _, step := range r.Order {
		reasons[step.Branch] = step.Reason
		out.MergeOrder = append(out.MergeOrder, step.Branch.Name)
	}
	for _, b := range r.Branches {
		row := branchRow{
			Name: b.Name, Worktree: b.Worktree, Own: b.IsOwn, Ahead: b.Ahead, Behind: b.Behind, LastChanged: b.LastChanged.Format(time.RFC3339),
			Uncommitted: b.Uncommitted, Files: list.First(b.Files, limit), FileCount: len(b.Files), Reason: reasons[b],
			Specs: list.Map(list.First(b.Specs, limit), func(spec *branches.Spec) branches.Spec { return *spec }),
		}
		if b.StackedOn != nil {
			row.StackedOn = b.StackedOn.Name
		}
		out.Branches = append(out.Branches, row)
	}
	for _, collision := range r.Collisions {
		collision.Files = list.First(collision.Files, limit)
		out.Conflicts = append(out.Conflicts, collision)
	}
	return query.Encode(out)
}

// Report shows the first few rows of each list, unless a limit is given.
func (r *Result) Report() []sdk.Section {
	const (
		shownBranches = 10
		shownRows     = 5
	)
	sections := []sdk.Section{report.Sentence(report.Plain(r.headline()))}
	listed, title := firstRows(r, "Branches", r.Branches, shownBranches)
	all := sdk.Section{Title: title}
	for _, b := range listed {
		all.Items = append(all.Items,
			sdk.Item{Mark: "-", Text: sdk.Line{report.Code(b.Name), report.Plain("  " + describeSpecs(b.Specs))}},
			sdk.Item{Indent: 1, Text: sdk.Line{report.Muted(describeState(b))}})
	}
	sections = append(sections, all)
	for _, group := range []struct {
		title string
		kind  branches.Kind
	}{{"Conflicts", branches.Conflict}, {"The same files, without a conflict", branches.Overlap}} {
		ofKind := list.Filter(r.Collisions, func(collision branches.Collision) bool { return collision.Kind == group.kind })
		shown, title := firstRows(r, group.title, ofKind, shownRows)
		sections = append(sections, sdk.Section{Title: title, Items: list.Map(shown, describeCollision)})
	}
	if steps, title := firstRows(r, "Merge in this order", r.Order, shownRows); len(r.Order) > 1 {
		order := sdk.Section{Title: title}
		for i, step := range steps {
			text := sdk.Line{report.Code(step.Branch.Name), report.Plain("  " + step.Reason)}
			order.Items = append(order.Items, sdk.Item{Mark: fmt.Sprintf("%d.", i+1), Text: text})
		}
		sections = append(sections, order)
	}
	var notes sdk.Section
	for _, note := range r.notes() {
		notes.Lines = append(notes.Lines, sdk.Line{report.Muted(note)})
	}
	return report.NonEmpty(append(sections, notes)...)
}

// firstRows cuts a list to the limit, or else to usual rows. Its title then says how to see the rest.
func firstRows[Row any](r *Result, title string, rows []Row, usual int) ([]Row, string) {
	shown := list.First(rows, *cmp.Or(r.limit, &usual))
	if len(shown) < len(rows) {
		title += fmt.Sprintf(" (%d of %d; %s shows all)", len(shown), len(rows), r.session.Flag("limit=0"))
	}
	return shown, title
}

func (r *Result) headline() string {
	var text string
	switch count := len(r.Branches); {
	case r.Base == "" && r.Err != nil:
		return "No branches could be read."
	case r.Base == "":
		return "The repository has no commits yet."
	case count == 0:
		text = "No branch or worktree has work that " + r.Base + " lacks"
	case count == 1:
		text = "1 branch has work that " + r.Base + " lacks"
	default:
		text = fmt.Sprintf("%d branches have work that %s lacks", count, r.Base)
	}
	if conflicts := r.count(branches.Conflict); conflicts > 0 {
		text += ", with " + report.Count(conflicts, "conflict")
	}
	var leftOut []string
	for i, count := range []int{r.Merged, r.Old, r.Elsewhere} {
		if count > 0 {
			leftOut = append(leftOut, fmt.Sprintf("%d %s", count, []string{"merged", "older than " + r.active, "with no change here"}[i]))
		}
	}
	if len(leftOut) > 0 {
		text += ". Left out: " + strings.Join(leftOut, ", ")
	}
	return text + "."
}

func describeSpecs(specs []*branches.Spec) string {
	if len(specs) == 0 {
		return "no spec"
	}
	first := specs[0]
	facts := []string{first.Status}
	if first.Progress.Total > 0 {
		facts = append(facts, first.Progress.Count())
	}
	if first.Finished {
		facts = []string{"finished"}
	}
	if first.Here == core.Nowhere || first.Basis == branches.Added {
		facts = append(facts, "new on this branch")
	}
	text := first.ID
	if first.Basis == branches.ByFootprint {
		text = "probably " + text
	}
	if facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }); len(facts) > 0 {
		text += " (" + strings.Join(facts, ", ") + ")"
	}
	if len(specs) > 1 {
		text += ", and " + report.Some(list.Map(specs[1:], func(spec *branches.Spec) string { return spec.ID }), 1)
	}
	return text
}

func describeState(b *branches.Branch) string {
	facts := []string{fmt.Sprintf("%d ahead, %d behind", b.Ahead, b.Behind), report.Count(len(b.Files), "file")}
	if b.Uncommitted > 0 {
		facts[1] += fmt.Sprintf(", %d uncommitted", b.Uncommitted)
	}
	if b.StackedOn != nil {
		facts = append(facts, "stacked on "+b.StackedOn.Name)
	}
	if b.Ahead > 0 {
		facts = append(facts, "last commit "+b.LastChanged.Format(time.DateOnly))
	}
	if b.IsOwn {
		facts = append(facts, "checked out here")
	} else if b.Worktree != "" {
		facts = append(facts, "in "+b.Worktree)
	}
	return strings.Join(facts, "; ")
}

func describeCollision(collision branches.Collision) sdk.Item {
	files := ": " + report.Some(collision.Files, 2)
	if collision.Predicted {
		files = " will probably meet in " + report.Some(collision.Files, 2)
	}
	return sdk.Item{Mark: "-", Text: sdk.Line{report.Code(collision.A), report.Plain(" and "), report.Code(collision.B), report.Plain(files)}}
}

// Picture has an arrow from each branch to what it builds on, and a line between those that collide.
func (r *Result) Picture() sdk.Picture {
	picture := sdk.Picture{Title: "Branches", Highlight: "conflict"}
	indexes := map[string]int{}
	indexOf := func(name string) int {
		if _, known := indexes[name]; !known {
			indexes[name] = len(picture.Nodes)
			picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: name, Kind: sdk.KindExternal})
		}
		return indexes[name]
	}
	for _, b := range r.Branches {
		at := indexOf(b.Name)
		picture.Nodes[at] = sdk.PictureNode{ID: b.Name, Kind: sdk.KindSpec, Title: describeSpecs(b.Specs), State: sdk.StateActive, Focus: b.IsOwn}
		if b.IsFinished() {
			picture.Nodes[at].State = sdk.StateDone
		}
		below := b.BaseName()
		if b.StackedOn != nil {
			below = b.StackedOn.Name
		}
		picture.Edges = append(picture.Edges, sdk.PictureEdge{From: at, To: indexOf(below), Kind: sdk.DependsOn})
	}
	for _, collision := range r.Collisions {
		picture.Edges = append(picture.Edges, sdk.PictureEdge{
			From: indexOf(collision.A), To: indexOf(collision.B), Kind: sdk.EdgeKind(collision.Kind), Role: sdk.RoleAssociation,
			Highlighted: collision.Kind == branches.Conflict,
		})
	}
	return picture
}
