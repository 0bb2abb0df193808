package show

import (
	"context"
	"slices"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	// footprintFiles is how many files are listed for some work.
	footprintFiles = 10
	// maxTitle bounds the title in a row, and maxValue any other text that the project gives.
	maxTitle = 200
	maxValue = 300
	// shortList is how many rows a list of hints has under the usual budget.
	shortList = 8
)

func (r *Result) describeWork(ctx context.Context, loader *evidence.Loader) error {
	var likely footprint.Footprint
	rankFiles := func() error {
		likely = r.index.Of(r.Vertex, footprintFiles)
		return nil
	}
	var references []referenceRow
	checkWork := func() (err error) {
		references = r.references()
		r.findings, err = loader.Check(ctx, r.graph, r.isShown())
		return err
	}
	if err := parallel.Do(ctx, rankFiles, checkWork); err != nil {
		return err
	}
	r.agenda = r.findings.Agenda(r.graph)
	graph := r.graph
	v := r.Vertex
	node := r.graph.Node(r.Vertex)
	r.whole = Output{
		ID: r.ID, Kind: node.Kind, Title: r.clip(node.Title), Status: node.Status, Readiness: graph.Plan().Readiness(v),
		File: graph.File(v), Line: node.Line, Progress: new(r.agenda.Item(v).Progress), Priority: node.Priority,
		Tags: list.First(node.Tags, 20), Assignees: list.First(node.Assignees, 20), Attributes: r.attributes(),
		Notes: slices.Concat(r.index.Notes(), r.findings.Notes),
	}
	if parent := agenda.Parent(graph, v); parent != core.Nowhere {
		r.whole.Parent = new(r.workRow(parent))
		r.drawn = append(r.drawn, parent)
	}
	r.explain(ctx)

	r.body = divide(graph.Origin(v), node.Body)
	r.context = divide(graph.Origin(v), nil)
	if spec := agenda.SpecOf(graph, v); spec != v {
		r.context = divide(graph.Origin(spec), graph.Node(spec).Body)
		r.context.preferCited(citedIn(node.Body))
	}
	r.body.name = "text"
	r.body.field = &r.kept.Body
	r.context.name = "the spec's text"
	r.context.field = &r.kept.Context
	r.cuttables = append(r.cuttables, r.body, r.context)

	open, finished := r.addTasks()
	needs, others := r.addRelations(references)
	files, tests, hints := r.addFootprint(likely)
	r.order(needs, open, files, tests, finished, slices.Concat([]filler{r.addLessons(ctx)}, others, hints))
	return nil
}

func (r *Result) clip(text string) string {
	if r.budget == 0 {
		return text
	}
	return safetext.Truncate(text, maxValue)
}

func (r *Result) attributes() sdk.Object {
	const maxAttributes = 20
	node := r.graph.Node(r.Vertex)
	attributes := sdk.Object{}
	dated := []sdk.Attribute{
		{Name: "area", Value: node.Area}, {Name: "created", Value: string(node.Created)}, {Name: "updated", Value: string(node.Updated)},
	}
	for _, one := range slices.Concat(list.First(node.Attributes, maxAttributes), dated) {
		if one.Value != "" && !slices.ContainsFunc(attributes, func(field sdk.Field) bool { return field.Name == one.Name }) {
			attributes = append(attributes, sdk.Field{Name: one.Name, Value: sdk.String(r.clip(one.Value))})
		}
	}
	return attributes
}

func (r *Result) workRow(v core.Vertex) workRow {
	node := r.graph.Node(v)
	return workRow{ID: r.graph.ID(v), Title: safetext.Truncate(node.Title, maxTitle), Status: view.Status(node).Text}
}

// fileRows gives all the symbols of the first few files. Under a budget, the others have only their best.
func (r *Result) fileRows(files []footprint.File, inFull int) (rows []fileRow) {
	for i, file := range files {
		row := fileRow{ID: file.ID, Basis: file.Basis, Score: file.Score, Reason: safetext.Truncate(file.Reason, maxTitle), Symbols: file.Symbols}
		if r.budget > 0 && i >= inFull {
			row.Symbols = list.First(row.Symbols, 1)
		}
		rows = append(rows, row)
	}
	return rows
}

func (r *Result) addFootprint(likely footprint.Footprint) (files, tests filler, hints []filler) {
	all := slices.Concat(likely.Files, likely.Tests)
	r.paths = list.Map(all, func(file footprint.File) string { return file.ID })
	files = addList(r, &r.kept.Files, r.fileRows(likely.Files, 3), "files", "")
	tests = addList(r, &r.kept.LikelyTests, r.fileRows(likely.Tests, 0), "likely tests", "")
	others := list.Map(r.index.OtherFiles(r.Vertex), func(file footprint.File) string { return file.ID })
	commits := list.Map(r.index.Commits(r.Vertex), func(commit footprint.Commit) commitRow {
		return commitRow{
			ID: git.Short(commit.ID), Date: commit.Time.Format(time.DateOnly), Subject: safetext.Truncate(commit.Subject, maxTitle),
		}
	})
	return files, tests, []filler{
		r.addTests(list.Map(all, func(file footprint.File) float64 { return file.Score })),
		addList(r, &r.kept.Commits, commits, "commits", "").atMost(shortList),
		addList(r, &r.kept.OtherFiles, others, "other files", "").atMost(shortList),
	}
}
