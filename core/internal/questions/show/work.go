package show

import (
	"context"
	"slices"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	// footprintFiles is how many files are listed for some work.
	footprintFiles = 10
	// maxTitle bounds the title in a row, and maxValue any other text that the project gives.
	maxTitle, maxValue = 200, 300
	// shortList is how many rows a list of hints has under the usual budget.
	shortList = 8
)

func (s *subject) describeWork(ctx context.Context) {
	graph, v, node := s.graph, s.Vertex, s.graph.Node(s.Vertex)
	s.whole = output{
		ID: s.ID, Kind: node.Kind, Title: s.clip(node.Title), Status: node.Status, Readiness: graph.Plan().Readiness(v),
		File: graph.File(v), Line: node.Line, Progress: new(agenda.ProgressOf(graph, v)), Priority: node.Priority,
		Tags: list.First(node.Tags, 20), Assignees: list.First(node.Assignees, 20), Attributes: s.attributes(), Notes: s.index.Notes(),
	}
	if parent := agenda.Parent(graph, v); parent != core.Nowhere {
		s.whole.Parent, s.drawn = new(s.workRow(parent)), append(s.drawn, parent)
	}
	s.explain(ctx)

	s.body, s.context = divide(graph.Origin(v), node.Body), divide(graph.Origin(v), nil)
	if spec := agenda.SpecOf(graph, v); spec != v {
		s.context = divide(graph.Origin(spec), graph.Node(spec).Body)
		s.context.preferCited(citedIn(node.Body))
	}
	s.body.name, s.body.field = "text", &s.kept.Body
	s.context.name, s.context.field = "the spec's text", &s.kept.Context
	s.cuttables = append(s.cuttables, s.body, s.context)

	open, finished := s.addTasks()
	needs, others := s.addRelations()
	files, hints := s.addFootprint()
	s.order(needs, open, files, finished, slices.Concat([]filler{s.addLessons(ctx)}, others, hints))
}

func (s *subject) clip(text string) string {
	if s.budget == 0 {
		return text
	}
	return safetext.Truncate(text, maxValue)
}

func (s *subject) attributes() sdk.Object {
	const maxAttributes = 20
	node, attributes := s.graph.Node(s.Vertex), sdk.Object{}
	dated := []sdk.Attribute{
		{Name: "area", Value: node.Area}, {Name: "created", Value: string(node.Created)}, {Name: "updated", Value: string(node.Updated)},
	}
	for _, one := range slices.Concat(list.First(node.Attributes, maxAttributes), dated) {
		if one.Value != "" && !slices.ContainsFunc(attributes, func(field sdk.Field) bool { return field.Name == one.Name }) {
			attributes = append(attributes, sdk.Field{Name: one.Name, Value: sdk.String(s.clip(one.Value))})
		}
	}
	return attributes
}

func (s *subject) workRow(v core.Vertex) workRow {
	node := s.graph.Node(v)
	return workRow{ID: s.graph.ID(v), Title: safetext.Truncate(node.Title, maxTitle), Status: view.Status(node).Text}
}

func (s *subject) addFootprint() (files filler, hints []filler) {
	likely := s.index.Files(s.Vertex, footprintFiles)
	s.paths = list.Map(likely, func(file footprint.File) string { return file.ID })
	files = addList(s, &s.kept.Files, list.Map(likely, func(file footprint.File) fileRow {
		return fileRow{ID: file.ID, Basis: file.Basis, Score: file.Score, Reason: safetext.Truncate(file.Reason, maxTitle)}
	}), "files", "")
	others := list.Map(s.index.OtherFiles(s.Vertex), func(file footprint.File) string { return file.ID })
	commits := list.Map(s.index.Commits(s.Vertex), func(commit footprint.Commit) commitRow {
		return commitRow{
			ID: commit.ID[:min(len(commit.ID), 10)], Date: commit.Time.Format(time.DateOnly), Subject: safetext.Truncate(commit.Subject, maxTitle),
		}
	})
	return files, []filler{
		s.addTests(list.Map(likely, func(file footprint.File) float64 { return file.Score })),
		addList(s, &s.kept.Commits, commits, "commits", "").atMost(shortList),
		addList(s, &s.kept.OtherFiles, others, "other files", "").atMost(shortList),
	}
}
