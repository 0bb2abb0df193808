package affected

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/selection"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

// impact gathers what a change touches, project by project.
type impact struct {
	request *request
	session *query.Session
	// graph, index and trees are the projects after the change. before has the touched specs before it, or is nil.
	graph, before *core.Graph
	index         *footprint.Index
	trees         map[string]footprint.Tree
	// touched are the specs with a changed file.
	touched view.Set

	warnings []sdk.Diagnostic
	notes    []string
	// lacksBlobs says that a partial clone could not give the files of a commit.
	lacksBlobs bool

	// changed and tests are ids.
	changed, tests []string
	testPaths      []string
	doubts         map[selection.Cause][]string
	// starts are the changed files and folders that the graph has.
	starts  []core.Vertex
	changes []footprint.Change
	// edited is the work whose text is in a changed file, and capabilities the living specs whose text is.
	edited       []Spec
	capabilities []Spec

	dependents []core.Visit
	symbols    []Symbol
	ranked     []selection.Ranked
}

// add finds a project's changed paths in the graph.
func (i *impact) add(ctx context.Context, c *change) error {
	found := footprint.Change{Project: c.project.Name, Commits: c.commits, Branch: c.branch}
	var changed []selection.File
	isPlan := planFiles(i.graph, c.project.Name)
	capabilities := capabilityFiles(i.graph, c.project.Name)
	for _, one := range c.paths {
		id := i.id(c, one.path)
		if err := i.checkExists(id, one); err != nil {
			return err
		}
		starts, files := i.expand(id, one, c.project)
		i.changed = append(i.changed, id)
		i.starts = append(i.starts, starts...)
		found.Files = append(found.Files, files...)
		for _, file := range files {
			owners := i.index.Owners(c.project.Name, file)
			capability, isCapability := capabilities[file]
			changed = append(changed, selection.File{Path: file, IsGone: one.isGone, IsPlan: isCapability || isPlan(file, len(owners) > 0)})
			if isCapability {
				i.capabilities = append(i.capabilities, i.editedCapability(capability))
			}
			if len(owners) > 0 {
				found.Edits = append(found.Edits, i.addEdits(ctx, c, file, owners, one.typed != "")...)
			}
		}
		// Git names a folder only if it cannot look inside.
		if one.isFolder && (len(files) == 0 || one.typed == "") {
			changed = append(changed, selection.File{Path: one.path})
		}
	}
	i.changes = append(i.changes, found)
	return i.selectTests(c, changed)
}

// id returns the id that a project's file has in the graph, or would have.
func (i *impact) id(c *change, file string) string {
	if len(i.session.Projects) > 1 {
		return c.project.Name + ":" + file
	}
	return file
}

// checkExists refuses a named file that neither exists nor is referred to, since
// an empty answer would hide the mistake.
func (i *impact) checkExists(id string, one changedPath) error {
	v, known := i.graph.ByID(id)
	isReferredTo := known && (len(i.graph.In(v)) > 0 || i.graph.Origin(v).Freshness == sdk.Stored)
	if one.typed == "" || !one.isGone || isReferredTo {
		return nil
	}
	err := query.Errorf(query.FileNotFound, "File not found: %s", one.typed)
	if near := slices.DeleteFunc(i.graph.NearMisses(one.typed), func(other core.Vertex) bool { return known && other == v }); len(near) > 0 {
		return err.Try("Did you mean:" + lookup.IDLines(i.graph, near))
	}
	return err
}

// expand returns the vertices and the files that a path stands for.
func (i *impact) expand(id string, one changedPath, project query.Project) (starts []core.Vertex, files []string) {
	if v, known := i.graph.ByID(id); known && !i.graph.Node(v).Kind.IsWork() {
		starts = append(starts, v)
	}
	if !one.isFolder {
		return starts, []string{one.path}
	}
	below := strings.TrimPrefix(one.path+"/", "./")
	for v := range i.graph.Len() {
		switch node := i.graph.Node(v); {
		case i.graph.Origin(v).Project != project.Name:
		case (node.Kind == sdk.KindFile || node.Kind == sdk.KindFolder) && strings.HasPrefix(node.ID, below):
			starts = append(starts, v)
			if node.Kind == sdk.KindFile {
				files = append(files, node.ID)
			}
		case node.Kind.IsWork() && strings.HasPrefix(node.File, below):
			files = append(files, node.File)
		}
	}
	return starts, slices.Compact(slices.Sorted(slices.Values(files)))
}

// follow takes the changes through the graph.
func (i *impact) follow(ctx context.Context, changes []*change) (*Result, error) {
	const maxFirstTests = 10
	for _, c := range changes {
		if err := i.add(ctx, c); err != nil {
			return nil, err
		}
	}
	var matches []footprint.Match
	rankSpecs := func() error {
		matches = i.index.Likely(i.changes, i.isWanted)
		return nil
	}
	if err := parallel.Do(ctx, rankSpecs, func() error { return i.readEdits(ctx, changes) }); err != nil {
		return nil, err
	}
	i.changed = slices.Compact(slices.Sorted(slices.Values(i.changed)))
	i.dependents = list.Filter(i.graph.Walk(i.starts, core.Downstream, selection.Dependencies(i.graph)), i.isNear)
	slices.SortStableFunc(i.ranked, func(a, b selection.Ranked) int { return cmp.Compare(b.Score, a.Score) })
	likely := i.likely(matches, changes)
	return &Result{
		Likely:         likely,
		Review:         i.review(changes, likely),
		ChangedSymbols: i.symbols,
		FirstTests:     list.Map(list.First(i.ranked, maxFirstTests), func(one selection.Ranked) string { return i.graph.ID(one.Test) }),
		Changed:        i.changed,
		Unknown:        slices.Compact(slices.Sorted(slices.Values(i.doubts[selection.UnknownPath]))),
		RunAll:         i.runAll(),
		Tests:          slices.SortedFunc(slices.Values(i.tests), core.CompareIDs),
		Specs:          i.touchedSpecs(),
		Files: list.Map(i.dependents, func(visit core.Visit) File {
			return File{i.graph.ID(visit.Vertex), visit.Depth, verb(visit.Via) + " " + i.graph.ID(visit.Via.To), visit.Via}
		}),
		Notes: slices.Concat(i.index.Notes(), i.notes),
		graph: i.graph, starts: i.starts,
		testPaths: slices.SortedFunc(slices.Values(i.testPaths), core.CompareIDs),
	}, nil
}

// readEdits finds what changed inside the files: the declarations, with the tests nearest to them, and the specs.
func (i *impact) readEdits(ctx context.Context, changes []*change) (err error) {
	for _, c := range changes {
		if err := i.readPatches(ctx, c); err != nil {
			return err
		}
		i.rankTests(c, i.addSymbols(c))
	}
	i.before, err = i.loadBefore(ctx, changes)
	return err
}

func (i *impact) isNear(visit core.Visit) bool {
	return i.request.depth == 0 || visit.Depth <= i.request.depth
}

func (i *impact) isWanted(spec core.Vertex) bool {
	return !i.request.open || !i.graph.Node(spec).State.Finished()
}
