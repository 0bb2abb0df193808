// Package branches finds the work that is not on the main line yet: which specs each branch and
// worktree is for, how far they are there, and what collides. docs/agents.md gives its rules.
//
// It never fetches, and changes nothing in the repository.
package branches

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Content is what the graph of a survey must be loaded with.
const Content = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentProgress | sdk.ContentBodies

// defaultActive is how long before the newest commit a branch may have last changed, and still be looked at.
const defaultActive = 30 * 24 * time.Hour

// Options are the user's choices. The zero value has the defaults.
type Options struct {
	// Base names the main line.
	Base   string
	Active time.Duration
	// Thorough tries every merge that may conflict. Otherwise only the branches that have taken work are merged.
	Thorough bool
}

// Branch is a local branch with its upstream and its worktree, or whichever of those exist.
type Branch struct {
	// Name is as git shows it. Where there are several repositories, a project's name leads it.
	Name string
	// Worktree is the way to its checkout from the workspace's base, or empty.
	Worktree string
	// IsOwn says that the question was asked in its checkout.
	IsOwn         bool
	Ahead, Behind int
	LastChanged   time.Time
	// Uncommitted counts the files that its checkout has edited or added.
	Uncommitted int
	// Files are those that it changes itself, as answers show them, sorted.
	Files []string
	// StackedOn is the branch that it builds on, or nil.
	StackedOn *Branch
	// Specs are those that it is for, the likeliest first.
	Specs []*Spec

	repository *repository
	// names has each name by which git knows it.
	names []string
	// tip is its last commit, and state the same with the uncommitted edits. fork is its merge
	// base with the main line, or empty if the clone does not show one.
	tip, state, fork string
	checkout         *checkout
	// commits are those that the main line lacks, and ownCommits those that no branch below it has.
	commits    map[string]*git.Commit
	ownCommits []*git.Commit
	// committed is what tip changes in the fork, and changes the same for state. ownPaths are those of Files.
	// Their paths start from the repository's root.
	committed []git.FileChange
	changes   map[string]git.FileChange
	ownPaths  []string
	// isSquashed says that the main line has the changes of its commits.
	isSquashed bool
}

// Survey is the work in flight. It does not change. A nil survey has none.
type Survey struct {
	// Base names the main line, or those of several repositories.
	Base string
	// Branches has the own branch first, then those with a spec, then the most recently changed.
	Branches   []*Branch
	Collisions []Collision
	// Merged and Old count the branches that are left out, and Elsewhere those that have nothing to do with the projects.
	Merged, Old, Elsewhere int
	// Notes say what could not be seen. Unsure says that a conflict may have been missed for that reason.
	Notes  []string
	Unsure bool
	// Err is why a project's branches could not be looked at at all, if so.
	Err error

	graph *core.Graph
	// ahead has each main line that has gone on since the commit which is checked out, with the specs that it changed.
	ahead []*Branch
}

func (s *Survey) note(format string, arguments ...any) {
	if note := fmt.Sprintf(format, arguments...); !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// doubt notes something that may hide a conflict.
func (s *Survey) doubt(format string, arguments ...any) {
	s.Unsure = true
	s.note(format, arguments...)
}

// Loader has git list the branches and worktrees while the caller loads the graph.
type Loader struct {
	options      Options
	repositories []*repository
	err          error
	listing      sync.WaitGroup
	cancel       context.CancelFunc
}

// Start starts git. The caller must close the loader.
func Start(ctx context.Context, layout *query.Layout, options Options) *Loader {
	ctx, cancel := context.WithCancel(ctx)
	options.Active = cmp.Or(options.Active, defaultActive)
	loader := &Loader{options: options, cancel: cancel}
	loader.listing.Go(func() { loader.repositories, loader.err = listRepositories(ctx, layout, options) })
	return loader
}

// Close ends git, if it still runs.
func (l *Loader) Close() {
	l.cancel()
	l.listing.Wait()
}

// latest is the last survey that was made for a graph, and the state of git that it is of.
type latest struct {
	sync.Mutex
	survey *Survey
	state  string
}

// Survey waits for git, and ties the branches to a graph that was loaded with [Content]. It fails only
// if ctx does. While the graph is kept, it is the same survey until a branch or a worktree changes.
func (l *Loader) Survey(ctx context.Context, session *query.Session, graph *core.Graph) (*Survey, error) {
	l.listing.Wait()
	state := fmt.Sprint(l.err, list.Map(l.repositories, (*repository).fingerprint))
	last, _ := core.Memo(graph, l.options, func() (*latest, error) { return &latest{}, nil })
	last.Lock()
	defer last.Unlock()
	if last.survey != nil && last.state == state {
		return last.survey, ctx.Err()
	}
	survey := &Survey{Err: l.err, graph: graph}
	finder := &specFinder{session: session, graph: graph, work: attribution.New(graph, nil)}
	for _, one := range l.repositories {
		if err := one.survey(ctx, survey, finder); err != nil {
			survey.Err = cmp.Or(survey.Err, err)
			survey.doubt("The branches could not all be read, because %v.", err)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	slices.SortStableFunc(survey.Branches, func(a, b *Branch) int {
		return cmp.Or(list.FirstIf(a.IsOwn, b.IsOwn), list.FirstIf(a.hasWork(), b.hasWork()), b.LastChanged.Compare(a.LastChanged),
			core.CompareIDs(a.Name, b.Name))
	})
	survey.sortCollisions()
	if !survey.Unsure { // What was missing may be there next time.
		last.survey = survey
		last.state = state
	}
	return survey, nil
}

// survey adds one repository's branches.
func (r *repository) survey(ctx context.Context, survey *Survey, finder *specFinder) error {
	survey.Base = joinWords(survey.Base, r.label+r.base.Name)
	active := r.activeBranches(survey)
	mainLine := r.mainLineAhead(ctx)
	if len(active) == 0 && mainLine == nil {
		return nil
	}
	scratch, err := r.top.NewScratch()
	if err != nil {
		return err
	}
	defer scratch.Close()
	r.scratch = scratch
	if mainLine != nil {
		finder.addSpecs(ctx, survey, r, []*Branch{mainLine})
		survey.ahead = append(survey.ahead, mainLine)
	}
	if len(active) == 0 {
		return nil
	}
	all, err := r.compareWithBase(ctx, survey, active)
	if err != nil {
		return err
	}
	live := r.withoutMerged(ctx, survey, all)
	findStacks(live, all)
	r.findOutrunStacks(ctx, live)
	r.addFiles(live)
	finder.addSpecs(ctx, survey, r, live)
	live = r.withoutUnrelated(survey, live)
	survey.Branches = append(survey.Branches, live...)
	r.addCollisions(ctx, survey, live)
	return nil
}

// withoutUnrelated leaves out the branches that change nothing in the projects, nor any file that one of the others does.
func (r *repository) withoutUnrelated(survey *Survey, live []*Branch) []*Branch {
	isRelated := func(b *Branch) bool {
		return len(b.Specs) > 0 || b.fork == "" || slices.ContainsFunc(b.ownPaths, r.isInProject)
	}
	changed := map[string]bool{}
	for _, b := range list.Filter(live, isRelated) {
		for _, path := range b.ownPaths {
			changed[path] = r.shown(path) != ""
		}
	}
	kept := list.Filter(live, func(b *Branch) bool {
		return isRelated(b) || slices.ContainsFunc(b.ownPaths, func(path string) bool { return changed[path] })
	})
	survey.Elsewhere += len(live) - len(kept)
	for _, b := range kept {
		if !slices.Contains(kept, b.StackedOn) {
			b.StackedOn = nil
		}
	}
	return kept
}

func joinWords(list, word string) string {
	if list == "" {
		return word
	}
	return list + ", " + word
}
