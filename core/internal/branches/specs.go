package branches

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Basis is the strongest sign that a branch is for a spec.
type Basis string

// The bases.
const (
	// ByName means that the branch's name names the spec, and ByCommits that its commits do.
	ByName    Basis = "name"
	ByCommits Basis = "commits"
	// Added means that the spec is new on the branch, and Edited that the branch changes its text or status.
	Added  Basis = "added"
	Edited Basis = "edited"
	// ByFootprint means that the spec names most of the files that the branch changes.
	ByFootprint Basis = "footprint"
)

// Spec is a spec as it stands on a branch.
type Spec struct {
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	Status   string          `json:"status"`
	Progress agenda.Progress `json:"progress"`
	// Basis is the strongest sign that the branch is for it: "name", "added", "commits", "edited" or "footprint".
	Basis Basis `json:"basis"`
	// Finished says that the branch finishes it: by its status there, or with every part done.
	Finished bool `json:"finished"`

	// Here is its vertex in the survey's graph, or [core.Nowhere] if only the branch has it.
	Here core.Vertex `json:"-"`
	// Taken says that the signs are strong enough to keep others from starting it.
	Taken bool `json:"-"`

	signs
	// isFinishedHere says that it is finished without the branch.
	isFinishedHere bool
	// tasks, if any, are the ids of the only tasks of it that the branch is named for.
	tasks []string
	// finishedTasks are the ids of those that are finished on the branch.
	finishedTasks []string
	// needs has the ids of the specs that it depends on.
	needs []string
}

// signs are what ties a branch to a spec.
type signs struct {
	named, added, edited bool
	// advanced says that the spec is further on the branch than here, and started that its status shows that.
	advanced, started bool
	// commits counts those that name it.
	commits int
	// namedWhole says that the name or a commit names the spec, and not just a task of it.
	namedWhole bool
	// footprint is the share of the branch's source files that it names.
	footprint float64
}

// strength ranks the specs of one branch. Each sign outweighs those below it.
func (s *Spec) strength(commits int) float64 {
	return float64(16*list.OneIf(s.named)+4*list.OneIf(s.advanced)+2*list.OneIf(s.added)+list.OneIf(s.edited)) +
		float64(list.OneIf(s.commits > 0))*(3+4*float64(s.commits)/float64(max(commits, 1))) + s.footprint
}

func (s *Spec) basis() Basis {
	switch {
	case s.named:
		return ByName
	case s.added:
		return Added
	case s.commits > 0:
		return ByCommits
	case s.edited:
		return Edited
	default:
		return ByFootprint
	}
}

// hasWork reports whether the branch has taken any spec.
func (b *Branch) hasWork() bool {
	return slices.ContainsFunc(b.Specs, func(s *Spec) bool { return s.Taken })
}

// specFinder ties branches to the specs of one graph.
type specFinder struct {
	session *query.Session
	graph   *core.Graph
	work    *attribution.Index
	// places has, for each project, the folders and files in which a new spec may appear.
	places map[string][]string
	// naming maps the id of a file to the unfinished specs that name it. It is nil until it is needed.
	naming map[string][]string
}

func newSpecFinder(ctx context.Context, session *query.Session, graph *core.Graph) *specFinder {
	finder := &specFinder{session: session, graph: graph, work: attribution.New(graph, nil)}
	finder.places = finder.specPlaces(ctx)
	return finder
}

// addSpecs finds the specs of some branches of one repository.
func (f *specFinder) addSpecs(ctx context.Context, survey *Survey, r *repository, branches []*Branch) {
	for i, version := range f.readVersions(ctx, r, branches) {
		if version.err != nil {
			survey.note("The specs on some branches could not be read, because %v.", version.err)
		}
		f.tie(ctx, branches[i], version)
	}
}

// tie sets a branch's specs.
func (f *specFinder) tie(ctx context.Context, b *Branch, version version) {
	found := &branchSpecs{specFinder: f, branch: b, version: version}
	found.addEdited()
	for _, project := range f.session.Projects {
		if repository := b.repository.projects[project.Name]; repository != nil {
			found.addNamed(project.Name, repository.Prefix)
		}
	}
	if len(b.Specs) == 0 {
		found.addByFootprint(ctx)
	}
	found.rank()
}

// mayTakeWork is false for a branch that has plainly taken nothing, as is told without reading its specs.
// Most that a remote keeps are such: they were squashed, and their specs are finished by now.
func (f *specFinder) mayTakeWork(ctx context.Context, b *Branch) bool {
	version := f.changedSpecFiles(b.repository, b)
	for project, files := range version.changed {
		if slices.ContainsFunc(files, func(file string) bool { return len(f.owners(project, file)) != 1 }) {
			return true // It may add a spec, or change any of several.
		}
	}
	trial := *b
	f.tie(ctx, &trial, version)
	return slices.ContainsFunc(trial.Specs, func(spec *Spec) bool { return spec.Taken || spec.edited && !spec.isFinishedHere })
}

// branchSpecs gathers the specs of one branch.
type branchSpecs struct {
	*specFinder
	branch  *Branch
	version version
}

// spec returns the branch's entry for a spec of some graph, and adds it if it is new.
func (s *branchSpecs) spec(graph *core.Graph, v core.Vertex) *Spec {
	here := counterpart(s.graph, graph, v)
	id := graph.ID(v)
	if here != core.Nowhere {
		id = s.graph.ID(here)
	}
	if at := slices.IndexFunc(s.branch.Specs, func(known *Spec) bool { return known.ID == id }); at >= 0 {
		return s.branch.Specs[at]
	}
	spec := &Spec{ID: id, Here: here}
	s.branch.Specs = append(s.branch.Specs, spec)
	if there := counterpart(s.version.graph, graph, v); there != core.Nowhere {
		s.describe(spec, s.version.graph, there)
	} else {
		s.describe(spec, graph, v)
	}
	return spec
}

// counterpart returns the same work in another graph, which may be nil. Archiving may have changed its id.
func counterpart(other, graph *core.Graph, v core.Vertex) core.Vertex {
	if other == nil {
		return core.Nowhere
	}
	if same, found := other.ByID(graph.ID(v)); found && other.Node(same).Kind.IsWork() {
		return same
	}
	node := graph.Node(v)
	for candidate := range other.Len() {
		if twin := other.Node(candidate); twin.Kind == node.Kind && (twin.State == sdk.StateArchived) != (node.State == sdk.StateArchived) &&
			other.Origin(candidate).Project == graph.Origin(v).Project && (isAlsoCalled(twin, node.ID) || isAlsoCalled(node, twin.ID)) {
			return candidate
		}
	}
	return core.Nowhere
}

func isAlsoCalled(node *sdk.Node, id string) bool {
	return slices.Contains(node.Aliases, id) || slices.Contains(node.Nicknames, id)
}

// describe says how far a spec is in the graph that best shows it.
func (s *branchSpecs) describe(spec *Spec, graph *core.Graph, v core.Vertex) {
	node := graph.Node(v)
	spec.Title = node.Title
	spec.Status = node.Status
	spec.Progress = agenda.ProgressOf(graph, v)
	isFinished := !graph.Plan().Unfinished(v) || agenda.Closable(graph, v)
	for _, part := range agenda.AllParts(graph, v) {
		if graph.Node(part).Kind == sdk.KindTask && !graph.Plan().Unfinished(part) {
			spec.finishedTasks = append(spec.finishedTasks, graph.ID(part))
		}
	}
	for _, arc := range graph.Out(v) {
		if arc.Edge.Role == sdk.RoleDependency {
			spec.needs = append(spec.needs, graph.ID(arc.To))
			// The branch's graph has only a part of the specs, so the reference may not have been resolved there.
			spec.needs = append(spec.needs, list.Map(s.graph.Find(graph.ID(arc.To)), s.graph.ID)...)
		}
	}
	spec.Finished = isFinished && graph != s.graph
	if spec.Here == core.Nowhere || s.branch.IsOwn {
		spec.Finished = isFinished
		return
	}
	here := s.graph.Node(spec.Here)
	spec.isFinishedHere = !s.graph.Plan().Unfinished(spec.Here)
	spec.Finished = spec.Finished && !spec.isFinishedHere
	spec.started = here.State == sdk.StateOpen && node.State == sdk.StateActive
	spec.advanced = spec.Finished || spec.started || spec.Progress.Done > agenda.ProgressOf(s.graph, spec.Here).Done
}

func (s *branchSpecs) addEdited() {
	for _, v := range s.version.edited {
		spec := s.spec(s.version.graph, v)
		spec.edited = true
		spec.added = spec.Here == core.Nowhere || s.version.added[v] && s.branch.IsOwn
	}
	for _, v := range s.version.touched {
		spec := s.spec(s.graph, v)
		spec.edited = true
		if s.version.graph != nil && counterpart(s.version.graph, s.graph, v) == core.Nowhere {
			spec.Status = "removed"
		}
	}
}

// addNamed finds the specs of one project that the branch's name or its commits name.
func (s *branchSpecs) addNamed(project, prefix string) {
	commits := list.Filter(s.branch.ownCommits, func(c *git.Commit) bool {
		return prefix == "" || slices.ContainsFunc(c.Files, func(file git.FileChange) bool { return strings.HasPrefix(file.Path, prefix) })
	})
	// In a repository of several projects, a name such as "001-search" is about those that the branch changes.
	isAbout := prefix == "" || len(s.branch.ownPaths) == 0 ||
		slices.ContainsFunc(s.branch.ownPaths, func(path string) bool { return strings.HasPrefix(path, prefix) })
	counted := map[[2]string]bool{}
	for _, source := range []struct {
		graph *core.Graph
		work  *attribution.Index
	}{{s.version.graph, s.version.work}, {s.graph, s.work}} {
		if source.graph == nil || source.work.Project(project) == nil || !isAbout {
			continue
		}
		work := source.work.Project(project)
		add := func(w *attribution.Work) *Spec {
			spec := s.spec(source.graph, w.Spec.Vertex)
			spec.namedWhole = spec.namedWhole || w.IsSpec()
			if id := source.graph.ID(w.Vertex); !w.IsSpec() && !slices.Contains(spec.tasks, id) {
				spec.tasks = append(spec.tasks, id)
			}
			return spec
		}
		// A spec that the branch adds may have the number of another one that is here.
		if !slices.ContainsFunc(s.branch.Specs, func(spec *Spec) bool { return spec.named && spec.added }) {
			for _, w := range namedByBranch(work, s.branch.names) {
				add(w).named = true
			}
		}
		for _, commit := range commits {
			for _, w := range work.Named(commit.Subject) {
				if spec := add(w); !counted[[2]string{spec.ID, commit.ID}] {
					counted[[2]string{spec.ID, commit.ID}] = true
					spec.commits++
				}
			}
		}
	}
}

// namedByBranch also takes a name that ends in an unfinished spec's slug, as "feature/dark-mode" does for "012-dark-mode".
func namedByBranch(work *attribution.Project, names []string) []*attribution.Work {
	for _, name := range names {
		if named := work.NamedByBranch(name); len(named) > 0 {
			return named
		}
	}
	for _, name := range names {
		slug := strings.ToLower(name[strings.LastIndexByte(name, '/')+1:])
		named := list.Filter(work.Work, func(w *attribution.Work) bool {
			number, rest, _ := strings.Cut(strings.ToLower(w.Node.ID), "-")
			hasSlug := rest == slug && strings.Trim(number, "0123456789") == "" || isAlsoCalled(w.Node, slug)
			return w.IsSpec() && !w.Node.State.Finished() && hasSlug && strings.Trim(slug, "0123456789.") != ""
		})
		if len(named) == 1 {
			return named
		}
	}
	return nil
}

// rank orders the branch's specs, and decides which of them it has taken.
func (s *branchSpecs) rank() {
	// A branch that touches more specs than this is tidying them, or gathers the work of others.
	const few = 3
	b := s.branch
	slices.SortStableFunc(b.Specs, func(x, y *Spec) int {
		return cmp.Or(cmp.Compare(y.strength(len(b.ownCommits)), x.strength(len(b.ownCommits))), core.CompareIDs(x.ID, y.ID))
	})
	changesCode := slices.ContainsFunc(b.ownPaths, sourcefile.IsCode)
	for i, spec := range b.Specs {
		spec.Basis = spec.basis()
		if spec.namedWhole {
			spec.tasks = nil
		}
		isFocused := len(b.Specs) <= few
		isMain := isFocused && (i == 0 || !b.Specs[0].named && spec.commits > 0)
		isWorkedOn := spec.named || spec.Finished || spec.started || spec.advanced && isFocused ||
			isMain && (spec.added || (spec.commits > 0 || spec.edited) && changesCode || spec.commits > 0 && !spec.edited)
		spec.Taken = !spec.isFinishedHere && (spec.Taken || isWorkedOn)
	}
}
