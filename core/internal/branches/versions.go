package branches

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/snapshot"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

// version is the specs that a branch changes, as they are there. The others are not read, so
// that a branch costs the same however many specs the project has.
type version struct {
	// graph and work are nil if the branch changes no spec, or on an error.
	graph *core.Graph
	work  *attribution.Index
	err   error
	// edited are the specs of that graph which the branch changes, and added those of them whose file is new.
	edited []core.Vertex
	added  map[core.Vertex]bool

	// touched are the specs of the survey's graph whose own files the branch changes.
	touched []core.Vertex
	// changed maps a project to its changed files that may hold specs.
	changed map[string][]string
	// isShared says that one of them holds several specs, so that only a comparison tells which changed.
	isShared bool
}

// readVersions returns one version for each branch.
func (f *specFinder) readVersions(ctx context.Context, r *repository, branches []*Branch) []version {
	versions := make([]version, len(branches))
	for i, b := range branches {
		versions[i] = f.changedSpecFiles(r, b)
	}
	views := map[string]*git.Repository{}
	for name, project := range r.projects {
		views[name] = r.scratch.View(project)
	}
	_ = parallel.Each(ctx, len(branches), func(_ *struct{}, i int) {
		if len(versions[i].changed) > 0 {
			versions[i].err = f.read(ctx, views, branches[i], &versions[i])
		}
	})
	return versions
}

func (f *specFinder) specPlaces(ctx context.Context) map[string][]string {
	var markers []string
	for _, source := range f.session.Sources(ctx) {
		if source.Provides != 0 && !source.Provides.Any(sdk.ContentSpecs) {
			continue
		}
		for _, marker := range source.Markers {
			top, _, _ := strings.Cut(marker, "/")
			markers = append(markers, top)
		}
	}
	places := map[string][]string{}
	for _, project := range f.session.Projects {
		own := slices.Clone(markers)
		if work := f.work.Project(project.Name); work != nil {
			for _, w := range work.Work {
				place := w.Node.File
				if folder := path.Dir(place); len(work.Owners(folder)) > 0 {
					place = folder
				}
				own = append(own, path.Dir(place))
			}
		}
		places[project.Name] = slices.Compact(slices.Sorted(slices.Values(own)))
	}
	return places
}

func (f *specFinder) changedSpecFiles(r *repository, b *Branch) version {
	v := version{changed: map[string][]string{}}
	for name, project := range r.projects {
		for _, changed := range b.ownPaths {
			file, isInside := strings.CutPrefix(changed, project.Prefix)
			if !isInside || sourcefile.IsCode(file) {
				continue
			}
			owners := f.owners(name, file)
			isInPlace := func(place string) bool { return place == path.Dir(file) || strings.HasPrefix(file+"/", place+"/") }
			if len(owners) > 0 || slices.ContainsFunc(f.places[name], isInPlace) {
				v.changed[name] = append(v.changed[name], file)
			}
			v.isShared = v.isShared || len(owners) > 1
			if len(owners) == 1 {
				v.touched = append(v.touched, agenda.SpecOf(f.graph, owners[0]))
			}
		}
	}
	v.touched = slices.Compact(slices.Sorted(slices.Values(v.touched)))
	return v
}

func (f *specFinder) owners(project, file string) []core.Vertex {
	if work := f.work.Project(project); work != nil {
		return work.Owners(file)
	}
	return nil
}

// read fills in a version's graph, and finds the specs that changed.
func (f *specFinder) read(ctx context.Context, views map[string]*git.Repository, b *Branch, v *version) error {
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentProgress}
	readAt := func(commit string) (*core.Graph, error) {
		commits := map[string]string{}
		for project := range v.changed {
			commits[project] = commit
		}
		return snapshot.ReadPart(ctx, f.session, need, views, commits, func(project, file string) bool {
			owners := f.owners(project, file)
			if len(owners) != 1 || v.isShared { // The shared file may refer to any of the others.
				return true
			}
			_, isTouched := slices.BinarySearch(v.touched, agenda.SpecOf(f.graph, owners[0]))
			return isTouched
		})
	}
	graph, err := readAt(b.state)
	if err != nil {
		return err
	}
	work := attribution.New(graph, nil)
	v.added = map[core.Vertex]bool{}
	var shared []core.Vertex
	for name, files := range v.changed {
		for _, file := range files {
			if project := work.Project(name); project == nil {
				continue
			} else if owners := project.Owners(file); len(owners) == 1 {
				spec := agenda.SpecOf(graph, owners[0])
				v.edited = append(v.edited, spec)
				v.added[spec] = v.added[spec] || file == graph.Node(spec).File && b.changes[b.repository.projects[name].Prefix+file].Added
			} else {
				shared = append(shared, owners...)
			}
		}
	}
	if len(shared) > 0 {
		before, err := readAt(b.startingPoint())
		if err != nil {
			return err
		}
		v.touched = nil // A file that holds one spec here may hold more there.
		for _, w := range shared {
			earlier := counterpart(before, graph, w)
			if earlier == core.Nowhere || stateOf(before.Node(earlier)) != stateOf(graph.Node(w)) {
				v.edited = append(v.edited, agenda.SpecOf(graph, w))
				v.added[w] = earlier == core.Nowhere
			}
		}
	}
	v.edited = slices.Compact(slices.Sorted(slices.Values(v.edited)))
	v.graph = graph
	v.work = work
	return nil
}

// startingPoint is the commit from which the branch's own work starts.
func (b *Branch) startingPoint() string {
	switch {
	case b.isSquashed:
		return b.tip
	case b.StackedOn != nil && b.commits[b.StackedOn.tip] != nil:
		return b.StackedOn.tip
	default:
		return b.fork
	}
}

// stateOf is what must differ for work in a shared file to count as edited.
func stateOf(node *sdk.Node) string {
	return fmt.Sprintln(node.Title, node.Status, node.State, node.Progress, node.Assignees)
}
