package picture

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// ProjectName is the name of the one project, or else that of the workspace's folder.
func ProjectName(layout *query.Layout) string {
	if len(layout.Projects) == 1 {
		return layout.Projects[0].Name
	}
	return filepath.Base(layout.Base)
}

// Reading says what the details of a picture rest on.
type Reading struct {
	// AsWritten leaves out history and branches, and so the files and commits of the work.
	AsWritten bool
	// TrackedOnly is as in [query.Need].
	TrackedOnly bool
	// Result, if not nil, is that of the question which drew the picture.
	Result query.Result
}

// Describe reads the work in a picture in full, and adds what show, status and cycles say of it.
func Describe(ctx context.Context, session *query.Session, picture *sdk.Picture, reading Reading) error {
	reading.AsWritten = !evidence.UsesHistory(session, reading.AsWritten)
	picture.Nodes = slices.Clone(picture.Nodes)
	picture.Edges = slices.Clone(picture.Edges)
	if err := addCuts(ctx, session, picture, reading); err != nil {
		return err
	}
	hasWork := slices.ContainsFunc(picture.Nodes, func(node sdk.PictureNode) bool { return node.Kind.IsWork() })
	if !hasWork && picture.Opening != sdk.OpenStatus {
		return nil
	}
	work, err := readWork(ctx, session, reading)
	if err != nil && query.ErrorOf(err).Kind == query.NoSource { // as when all the work that is drawn was removed
		return nil
	} else if err != nil {
		return err
	}
	if picture.Opening == sdk.OpenStatus {
		work.addSpecs(picture)
	}
	work.describeNodes(picture)
	work.addParents(picture)
	return work.addStatus(ctx, session, picture, reading)
}

// work is all the specs and tasks, read as show reads them.
type work struct {
	graph  *core.Graph
	agenda *agenda.Agenda
	// index is nil if history is left out.
	index *footprint.Index
}

func readWork(ctx context.Context, session *query.Session, reading Reading) (*work, error) {
	need := query.Need{Content: evidence.Content, TrackedOnly: reading.TrackedOnly}
	read := &work{}
	options := evidence.Options{AsWritten: reading.AsWritten}
	var err error
	if reading.AsWritten {
		read.graph, err = session.Load(ctx, need)
	} else {
		options.History = attribution.NewLoader(ctx, &session.Layout)
		defer options.History.Close()
		read.graph, read.index, err = footprint.LoadWith(ctx, session, need, options.History)
	}
	if err != nil {
		return nil, err
	}
	loader := evidence.NewLoader(ctx, session, options)
	defer loader.Close()
	findings, err := loader.Check(ctx, read.graph, nil)
	if err != nil {
		return nil, err
	}
	read.agenda = findings.Agenda(read.graph)
	return read, nil
}

// addSpecs draws every spec in place of the few that status names, so that a page of the status leads to all of them.
func (w *work) addSpecs(picture *sdk.Picture) {
	isSpec := func(v core.Vertex) bool { return w.graph.Node(v).Kind == sdk.KindSpec }
	canvas := view.NewCanvas(w.graph, "", list.Filter(view.All(w.graph), isSpec))
	canvas.Connect(view.ShownByDefault, nil)
	picture.Nodes = canvas.Nodes
	picture.Edges = canvas.Edges
	picture.Groups = nil
}

func (w *work) describeNodes(picture *sdk.Picture) {
	ranks := map[core.Vertex]int{}
	for i, item := range w.agenda.Rank(w.graph.Plan().Work(core.Nowhere)) {
		ranks[item.Vertex] = i + 1
	}
	// A comparison draws work as it was at some revision, which need not be as it is now.
	isCurrent := !slices.ContainsFunc(picture.Nodes, func(node sdk.PictureNode) bool { return node.Change != "" })
	withHistory := map[core.Vertex]*sdk.Details{}
	for i := range picture.Nodes {
		node := &picture.Nodes[i]
		v, known := w.graph.ByID(node.ID)
		if !known || !w.graph.Node(v).Kind.IsWork() {
			continue
		}
		item := w.agenda.Item(v)
		node.Details = w.details(item)
		if isCurrent {
			now := view.Node(w.graph, v)
			node.State = now.State
			node.Readiness = now.Readiness
			node.Hold = now.Hold
			w.addAgenda(node.Details, item, ranks[v])
		}
		if w.index != nil && (node.Kind == sdk.KindSpec || node.Focus) {
			withHistory[v] = node.Details
		}
	}
	if len(withHistory) > 0 {
		w.addHistory(withHistory)
	}
}

func (w *work) details(item *agenda.Item) *sdk.Details {
	node := item.Node()
	details := &sdk.Details{
		Summary: item.Summary(), Progress: sdk.Progress(item.Progress), Assignees: node.Assignees,
		Names: slices.Concat(node.Aliases, node.Nicknames),
	}
	for _, passage := range node.Body {
		passage.File = w.graph.Origin(item.Vertex).Path(passage.File)
		details.Text = append(details.Text, passage)
	}
	for _, v := range agenda.AllParts(w.graph, item.Vertex) {
		part := view.Node(w.graph, v)
		details.Parts = append(details.Parts, sdk.Part{
			ID: part.ID, Title: part.Title, State: part.State, Readiness: part.Readiness, Optional: w.graph.Node(v).Optional,
		})
	}
	return details
}

func (w *work) addAgenda(details *sdk.Details, item *agenda.Item, rank int) {
	if item.Action == "" {
		return
	}
	details.Action = string(item.OfferedAction())
	details.Reason = item.Reason()
	details.UnderWay = item.UnderWay()
	details.Blockers = view.IDs(w.graph, item.Blockers())
	details.Rank = rank
}

// addHistory gives some work its files and commits. One pass over the code serves all of it.
func (w *work) addHistory(details map[core.Vertex]*sdk.Details) {
	const maxCommits = 30
	vertices := slices.Sorted(maps.Keys(details))
	for i, files := range w.index.FilesOf(vertices) {
		v := vertices[i]
		details[v].Files = list.Map(files, func(file footprint.File) sdk.Entry { return sdk.Entry{ID: file.ID, Remark: file.Reason} })
		details[v].Commits = list.Map(list.First(w.index.Commits(v), maxCommits), func(commit footprint.Commit) sdk.Entry {
			return sdk.Entry{ID: git.Short(commit.ID), Title: commit.Subject, Remark: commit.Time.Format(time.DateOnly)}
		})
	}
}

// addParents restores the edges to parents, which a drawing leaves to its frames.
func (w *work) addParents(picture *sdk.Picture) {
	places := map[string]int{}
	for i := range picture.Nodes {
		places[picture.Nodes[i].ID] = i
	}
	hasParent := map[int]bool{}
	for _, edge := range picture.Edges {
		hasParent[edge.From] = hasParent[edge.From] || edge.Role == sdk.RoleHierarchy
	}
	for _, arc := range w.graph.Arcs() {
		if !view.IsHierarchy(arc) {
			continue
		}
		from, hasFrom := places[w.graph.ID(arc.From)]
		to, hasTo := places[w.graph.ID(arc.To)]
		if hasFrom && hasTo && !hasParent[from] {
			picture.Edges = append(picture.Edges, sdk.PictureEdge{From: from, To: to, Kind: arc.Edge.Kind, Role: arc.Edge.Role})
		}
	}
}
