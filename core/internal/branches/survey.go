package branches

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/memo"
	"github.com/spectool/spectool/core/query"
)

// Loader has git read the branches and worktrees while the caller loads the graph.
type Loader struct {
	layout  *query.Layout
	options Options
	// list finds the refs and the uncommitted edits, and compare each branch's commits and files. Neither needs the graph.
	list, compare func()
	repositories  []*repository
	survey        *Survey
	running       sync.WaitGroup
	cancel        context.CancelFunc
}

// Start starts git. The caller must close the loader.
func Start(ctx context.Context, layout *query.Layout, options Options) *Loader {
	ctx, cancel := context.WithCancel(ctx)
	options.Active = cmp.Or(options.Active, defaultActive)
	l := &Loader{layout: layout, options: options, survey: &Survey{}, cancel: cancel}
	l.list = sync.OnceFunc(func() { l.repositories, l.survey.Err = listRepositories(ctx, layout, options) })
	l.compare = sync.OnceFunc(func() {
		l.list()
		for _, one := range l.repositories {
			l.survey.fail(one.compare(ctx, l.survey))
		}
	})
	if layout.KeepsGraphs { // The last survey may still hold.
		l.running.Go(l.list)
	} else {
		l.running.Go(l.compare)
	}
	return l
}

// Close ends git, if it still runs.
func (l *Loader) Close() {
	l.cancel()
	l.running.Wait()
	for _, one := range l.repositories {
		if one.scratch != nil {
			one.scratch.Close()
		}
	}
}

// Survey waits for git, and ties the branches to a graph that was loaded with [Content]. It may be called once, and fails
// only if ctx does. While the graph is kept, it is the same survey until a branch or a worktree changes.
func (l *Loader) Survey(ctx context.Context, session *query.Session, graph *core.Graph) (*Survey, error) {
	l.running.Wait()
	survey := l.survey
	state := fmt.Sprint(survey.Err, list.Map(l.repositories, (*repository).fingerprint))
	return memo.Latest(l.layout, graph, l.options, state, func(inputs *memo.Inputs) (*Survey, error) {
		l.compare()
		survey.graph = graph
		finder := sync.OnceValue(func() *specFinder { return newSpecFinder(ctx, session, graph) })
		for _, one := range l.repositories {
			if one.mainLine != nil || len(one.compared) > 0 {
				one.addTo(ctx, survey, finder())
			}
		}
		slices.SortStableFunc(survey.Branches, func(a, b *Branch) int {
			return cmp.Or(list.FirstIf(a.IsOwn, b.IsOwn), list.FirstIf(a.hasWork(), b.hasWork()), b.LastChanged.Compare(a.LastChanged),
				core.CompareIDs(a.Name, b.Name))
		})
		survey.sortCollisions()
		inputs.Incomplete = survey.Unsure
		return survey, ctx.Err()
	})
}

func (s *Survey) fail(err error) {
	if err != nil {
		s.Err = cmp.Or(s.Err, err)
		s.doubt("The branches could not all be read, because %v.", err)
	}
}

// compare does all that needs no graph, and no merge.
func (r *repository) compare(ctx context.Context, survey *Survey) (err error) {
	survey.Base = joinWords(survey.Base, r.label+r.base.Name)
	active := r.activeBranches(survey)
	mainLine := r.mainLineAhead(ctx)
	if len(active) == 0 && mainLine == nil {
		return nil
	}
	if r.scratch, err = r.top.NewScratch(); err != nil {
		return err
	}
	r.mainLine = mainLine
	if len(active) == 0 {
		return nil
	}
	compared, err := r.compareWithBase(ctx, survey, active)
	if err == nil {
		r.compared = compared
		r.findLandings(ctx)
	}
	return err
}

// addTo adds the branches that were compared, with their specs and collisions.
func (r *repository) addTo(ctx context.Context, survey *Survey, finder *specFinder) {
	if r.mainLine != nil {
		finder.addSpecs(ctx, survey, r, []*Branch{r.mainLine})
		survey.ahead = append(survey.ahead, r.mainLine)
	}
	live := r.compared
	if r.options.Scope == TakenWork {
		findStacks(nil, r.compared)
		r.addFiles(live)
		live = list.Filter(live, func(b *Branch) bool { return b.isLocal || !b.isSquashed && finder.mayTakeWork(ctx, b) })
	}
	live = r.withoutMerged(ctx, survey, live)
	findStacks(live, r.compared)
	r.findOutrunStacks(ctx, live)
	r.addFiles(live)
	finder.addSpecs(ctx, survey, r, live)
	live = r.withoutUnrelated(survey, live)
	survey.Branches = append(survey.Branches, live...)
	r.addCollisions(ctx, survey, live)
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
