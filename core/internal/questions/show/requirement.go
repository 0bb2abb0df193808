package show

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/review"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// kindRequirement is the kind in an answer about a requirement, which is no node of the graph.
const kindRequirement sdk.NodeKind = "requirement"

// requirementKeys are the keys that only a requirement or a capability has.
type requirementKeys struct {
	// CitedBy are the tests and tasks that cite a requirement.
	CitedBy *[]string `json:"cited_by"`
	// Requirements are those of a capability.
	Requirements *[]review.Requirement `json:"requirements"`
	// Changes are the specs that modify a capability or one of its requirements, unfinished ones first.
	Changes *[]workRow `json:"changes"`
}

// RequirementResult describes one requirement, or a capability with all of its own.
type RequirementResult struct {
	Output
	graph *core.Graph
	// holder is the spec or the capability.
	holder  core.Vertex
	changes []core.Vertex
}

// findRequirement answers for a capability, or for "HOLDER/ID". A task of that id comes first.
func (r *Result) findRequirement(ref string) (*RequirementResult, bool) {
	if match, err := lookup.Find(r.session, r.graph, ref); err == nil {
		for _, v := range slices.Concat(match.Vertices, r.capabilitiesAt(match)) {
			if r.graph.Node(v).Kind == sdk.KindCapability {
				return r.describeCapability(v), true
			}
		}
		return nil, false
	}
	for at, char := range ref {
		if char != '/' {
			continue
		}
		for _, v := range r.graph.Find(ref[:at]) {
			if index := review.IndexOf(r.graph.Node(v).Requirements, ref[at+1:]); index >= 0 {
				return r.describeRequirement(v, index), true
			}
		}
	}
	return nil, false
}

// capabilitiesAt returns the capability whose file a match is. A change that declares the file makes it a node of its own.
func (r *Result) capabilitiesAt(match lookup.Match) []core.Vertex {
	if match.Folder != "" || r.graph.Node(match.Vertex).Kind != sdk.KindFile {
		return nil
	}
	return list.Filter(view.All(r.graph), func(v core.Vertex) bool {
		return r.graph.Node(v).Kind == sdk.KindCapability && r.graph.File(v) == r.graph.File(match.Vertex)
	})
}

func (r *Result) describeCapability(v core.Vertex) *RequirementResult {
	node := r.graph.Node(v)
	found := &RequirementResult{graph: r.graph, holder: v}
	found.Output = Output{ID: r.graph.ID(v), Kind: node.Kind, Title: node.Title, File: r.graph.File(v), Line: node.Line}
	found.addChanges(func(*sdk.Node) bool { return true })
	found.Requirements = new(r.citations(v))
	found.Body = view.Body(node)
	if r.budget > 0 {
		found.fit(r.session, r.budget*bytesPerToken)
	}
	return found
}

// fit drops the whole text first, since the requirements repeat the heart of it. Finished changes go next, and then requirements.
func (f *RequirementResult) fit(session *query.Session, maxBytes int) {
	requirements := *f.Requirements
	changes := *f.Changes
	body := f.Body
	open := len(list.Filter(f.changes, func(v core.Vertex) bool { return !f.graph.Node(v).State.Finished() }))
	whole := len(requirements) + len(changes) - open + 1
	keep := func(size int) sdk.Result {
		f.Requirements = new(requirements[:min(size, len(requirements))])
		f.Changes = new(changes[:min(open+max(size-len(requirements), 0), len(changes))])
		f.Body = body
		f.Notes = nil
		if size < whole {
			f.Body = ""
			f.Notes = []string{fmt.Sprintf("This has %d of %d requirements and %d of %d changes. Read the whole text in %s, or with %s.",
				len(*f.Requirements), len(requirements), len(*f.Changes), len(changes), f.File, session.Flag("budget=0"))}
		}
		return sdk.Result{Document: f.Document(), Report: f.Report()}
	}
	keep(session.Fit(whole, keep, query.Bound{Format: "json", Bytes: maxBytes}))
}

func (r *Result) describeRequirement(holder core.Vertex, index int) *RequirementResult {
	requirement := r.graph.Node(holder).Requirements[index]
	found := &RequirementResult{graph: r.graph, holder: holder}
	found.Output = Output{
		ID: r.graph.ID(holder) + "/" + requirement.ID, Kind: kindRequirement, Title: requirement.ID, Body: requirement.Text,
		File: r.graph.Origin(holder).Path(requirement.File), Line: requirement.Line, Parent: new(found.rowOf(holder)), Notes: r.index.Notes(),
	}
	found.CitedBy = new(r.citations(holder)[index].CitedBy)
	if r.graph.Node(holder).Kind == sdk.KindCapability {
		found.addChanges(func(change *sdk.Node) bool { return review.IndexOf(change.Requirements, requirement.ID) >= 0 })
	}
	return found
}

// citations takes a test for a spec's own if a commit for the spec added it.
func (r *Result) citations(holder core.Vertex) []review.Requirement {
	project := r.graph.Origin(holder).Project
	work := r.index.Attribution.Work(holder)
	if work == nil {
		work = &attribution.Work{Vertex: holder, Node: r.graph.Node(holder), Project: r.index.Attribution.Project(project)}
	}
	isOwn := map[string]bool{}
	for _, link := range work.Links {
		for _, file := range list.Filter(link.Commit.Files, func(file git.FileChange) bool { return file.Added }) {
			isOwn[file.Path] = isOwn[file.Path] || link.Kind >= attribution.Edited
		}
	}
	tree := footprint.Trees(&r.session.Layout)[project]
	rows, _ := review.Citations(r.graph, work, tree.Text, func(test string) string {
		if !isOwn[test] {
			return ""
		}
		return tree.Text(test)
	})
	return rows
}

func (f *RequirementResult) addChanges(keep func(change *sdk.Node) bool) {
	for _, arc := range f.graph.In(f.holder) {
		if arc.Edge.Kind == sdk.Modifies && keep(f.graph.Node(arc.From)) {
			f.changes = append(f.changes, arc.From)
		}
	}
	isFinished := func(v core.Vertex) int { return list.OneIf(f.graph.Node(v).State.Finished()) }
	slices.SortStableFunc(f.changes, func(a, b core.Vertex) int { return cmp.Compare(isFinished(a), isFinished(b)) })
	f.Changes = new(list.Map(f.changes, f.rowOf))
}

func (f *RequirementResult) rowOf(v core.Vertex) workRow {
	return workRow{ID: f.graph.ID(v), Title: f.graph.Node(v).Title, Status: f.graph.Node(v).Status}
}

// Document is the result as JSON has it.
func (f *RequirementResult) Document() sdk.Object { return query.Encode(f.Output) }

// Report gives the changes and the citations before the longer text.
func (f *RequirementResult) Report() []sdk.Section {
	place := report.Code(report.Place(f.File, f.Line))
	head := report.Sentence(report.Code(f.ID), report.Plain(" is a "+string(f.Kind)+", in "), place, report.Plain("."))
	if f.Kind == kindRequirement {
		head.Lines = append(head.Lines, sdk.Line{report.Plain(f.Body)})
	}
	sections := []sdk.Section{head}
	if f.Changes != nil {
		sections = append(sections, sdk.Section{
			Title: "Changes to it", Columns: report.Shorten(1, report.Columns("Change", "Title", "Status")),
			Rows: list.Map(*f.Changes, func(row workRow) []sdk.Span {
				return []sdk.Span{report.Code(row.ID), report.Plain(row.Title), report.Plain(row.Status)}
			}),
		})
	}
	switch {
	case f.Requirements != nil:
		sections = append(sections, sdk.Section{Title: "Requirements", Items: list.Map(*f.Requirements, func(row review.Requirement) sdk.Item {
			text := sdk.Line{report.Code(row.ID), report.Plain(": " + row.Text)}
			if len(row.CitedBy) > 0 {
				text = append(text, report.Muted(" (cited by "+report.Some(row.CitedBy, 3)+")"))
			}
			return sdk.Item{Text: text}
		})})
	case len(*f.CitedBy) == 0:
		sections = append(sections, report.Sentence(report.Plain("No test or task cites it.")))
	default:
		sections = append(sections, sdk.Section{Title: "Cited by", Items: report.CodeItems(*f.CitedBy...)})
	}
	notes := list.Map(f.Notes, func(note string) sdk.Line { return sdk.Line{report.Muted(note)} })
	return report.NonEmpty(append(sections, sdk.Section{Lines: notes})...)
}

// Picture draws the spec or the capability, with the changes to it.
func (f *RequirementResult) Picture() sdk.Picture {
	canvas := view.NewCanvas(f.graph, f.ID, append([]core.Vertex{f.holder}, f.changes...))
	canvas.Node(f.holder).Focus = true
	canvas.Connect(view.ShownByDefault, nil)
	return canvas.Picture
}
