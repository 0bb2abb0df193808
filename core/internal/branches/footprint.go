package branches

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// fileIDs returns the branch's files inside the projects, by the ids that a graph gives them.
func (b *Branch) fileIDs() (ids []string) {
	for name, project := range b.repository.projects {
		for _, path := range b.ownPaths {
			if file, isInside := strings.CutPrefix(path, project.Prefix); isInside && len(b.repository.layout.Projects) > 1 {
				ids = append(ids, name+":"+file)
			} else if isInside {
				ids = append(ids, file)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

// addByFootprint adds the one unfinished spec that names at least half of the branch's source files, if there is one.
func (s *branchSpecs) addByFootprint(ctx context.Context) {
	// A file that more specs name than this says nothing about any of them.
	const maxNamers = 3
	files := list.Filter(s.branch.fileIDs(), sourcefile.IsCode)
	if len(files) == 0 {
		return
	}
	naming := s.namingSpecs(ctx)
	shared := map[string]int{}
	for _, file := range files {
		for _, id := range naming[file] {
			shared[id] += list.OneIf(len(naming[file]) <= maxNamers)
		}
	}
	ranked := slices.SortedFunc(maps.Keys(shared), func(a, b string) int { return cmp.Compare(shared[b], shared[a]) })
	if len(ranked) == 0 || 2*shared[ranked[0]] < len(files) || len(ranked) > 1 && shared[ranked[1]] == shared[ranked[0]] {
		return
	}
	v, known := s.graph.ByID(ranked[0])
	if !known {
		return
	}
	named := 0
	for _, specs := range naming {
		named += list.OneIf(slices.Contains(specs, ranked[0]))
	}
	spec := s.spec(s.graph, v)
	spec.footprint = float64(shared[spec.ID]) / float64(len(files))
	// A small fix also lands in a file that some large spec names. It does not cover a third of that spec.
	spec.Taken = 3*shared[spec.ID] >= named
}

// namingSpecs maps the id of a source file to the unfinished specs that name it, or whose tasks do.
func (f *specFinder) namingSpecs(ctx context.Context) map[string][]string {
	if f.naming != nil {
		return f.naming
	}
	f.naming = map[string][]string{}
	if len(f.graph.Plan().Work(core.Nowhere)) == 0 {
		return f.naming
	}
	graph := f.graph
	if !slices.ContainsFunc(graph.Arcs(), view.IsMention) {
		var err error
		if graph, err = f.session.Load(ctx, query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentMentions}); err != nil {
			return f.naming // The same specs were just read, so this is a cancellation.
		}
	}
	for _, arc := range graph.Arcs() {
		if file := graph.ID(arc.To); arc.Edge.Kind == sdk.Mentions && sourcefile.IsCode(file) {
			if spec := agenda.SpecOf(graph, arc.From); graph.Plan().Unfinished(spec) && !slices.Contains(f.naming[file], graph.ID(spec)) {
				f.naming[file] = append(f.naming[file], graph.ID(spec))
			}
		}
	}
	return f.naming
}

// isJustBegun reports whether a branch has taken unfinished work, and has changed too little to show where that leads.
func (b *Branch) isJustBegun() bool {
	const fewFiles = 2
	return len(b.Specs) > 0 && b.Specs[0].Taken && !b.Specs[0].Finished && b.Specs[0].Here != core.Nowhere &&
		len(list.Filter(b.ownPaths, sourcefile.IsCode)) <= fewFiles
}

// Forecast returns the overlaps to expect where work has only just begun: the files that its spec will probably
// reach, and that another branch has changed or will reach too. It scans the code only if there is such work.
func (s *Survey) Forecast(ctx context.Context, session *query.Session) ([]Collision, error) {
	const likely = 0.5
	begun := list.Filter(s.Branches, (*Branch).isJustBegun)
	if len(begun) == 0 || len(s.Branches) == 1 {
		return nil, nil
	}
	graph, index, err := footprint.Load(ctx, session, query.Need{})
	if err != nil {
		return nil, err
	}
	work := list.Map(begun, func(b *Branch) core.Vertex {
		v, _ := graph.ByID(b.Specs[0].ID)
		if len(b.Specs[0].tasks) == 1 {
			if task, known := graph.ByID(b.Specs[0].tasks[0]); known {
				return task
			}
		}
		return v
	})
	// reaching maps the id of a file to the branches that have changed it or probably will.
	reaching := map[string][]*Branch{}
	for _, b := range s.Branches {
		for _, id := range b.fileIDs() {
			reaching[id] = append(reaching[id], b)
		}
	}
	var forecasts []Collision
	for i, files := range index.FilesOf(work) {
		b := begun[i]
		for _, file := range files {
			isStated := file.Basis == footprint.Declared || file.Basis == footprint.Named
			if !isStated && file.Score < likely || slices.Contains(reaching[file.ID], b) {
				continue
			}
			shown := file.ID
			if v, known := graph.ByID(file.ID); known {
				shown = graph.File(v)
			}
			for _, other := range reaching[file.ID] {
				if !b.sharesCommits(other) && b.StackedOn != other && other.StackedOn != b {
					forecasts = addForecast(forecasts, b, other, shown)
				}
			}
			reaching[file.ID] = append(reaching[file.ID], b)
		}
	}
	return slices.DeleteFunc(forecasts, func(forecast Collision) bool {
		return slices.ContainsFunc(s.Collisions, func(seen Collision) bool {
			return seen.A == forecast.A && seen.B == forecast.B || seen.A == forecast.B && seen.B == forecast.A
		})
	}), nil
}

func addForecast(forecasts []Collision, begun, other *Branch, file string) []Collision {
	at := slices.IndexFunc(forecasts, func(known Collision) bool {
		return known.A == begun.Name && known.B == other.Name || known.A == other.Name && known.B == begun.Name
	})
	if at < 0 {
		return append(forecasts, Collision{A: begun.Name, B: other.Name, Files: []string{file}, Kind: Overlap, Predicted: true})
	}
	forecasts[at].Files = append(forecasts[at].Files, file)
	return forecasts
}

// Busy returns the files that each branch has really changed, for work side by side to avoid.
func (s *Survey) Busy() (busy []footprint.Busy) {
	if s == nil {
		return nil
	}
	for _, b := range s.Branches {
		one := footprint.Busy{Branch: b.Name, Files: b.fileIDs()}
		for _, spec := range b.Specs {
			if spec.Taken {
				one.For = append(one.For, spec.ID)
			}
		}
		busy = append(busy, one)
	}
	return busy
}
