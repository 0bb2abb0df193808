package plugins

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/plugins/internal/host"
)

const (
	// A plugin that fails to describe itself is left alone for this many times as
	// long as its failure took. So a quick fault is soon seen to be mended, and
	// a hang seldom holds up a command.
	retryFactor   = 200
	minRetryDelay = 10 * time.Second
	maxRetryDelay = time.Hour
	// sameCommand keeps a command that lists plugins, and then names one, from waiting for it twice.
	sameCommand = 2 * time.Second

	maxConcurrentDescribes = 16
)

var errInProject = errors.New("lies inside a project, and so is never run")

// external is an executable that discovery found.
type external struct {
	executable discovery.Executable
	// obstacle, if not empty, says why it is never started.
	obstacle string
	shadowed bool
	// describing is a lock that a cancelled call can stop waiting for.
	describing chan struct{}

	mutex   sync.Mutex
	hosted  *host.Plugin     // once it has described itself
	failure discovery.Record // if it has failed to
	askedAt time.Time        // when this registry's last attempt ended
	retired bool
}

// state returns the working plugin, or else the reason that there is none.
func (e *external) state() (hosted *host.Plugin, problem string) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	switch {
	case e.hosted != nil:
		return e.hosted, ""
	case e.obstacle != "":
		return nil, e.obstacle
	case e.failure.Problem != "":
		return nil, e.failure.Problem
	default:
		return nil, e.executable.Title() + " was interrupted before it had described itself"
	}
}

func (e *external) failed() bool {
	hosted, _ := e.state()
	return hosted == nil
}

func (e *external) needsDescribing() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.hosted == nil && time.Since(e.askedAt) > sameCommand
}

func (e *external) listed() Plugin {
	var description discovery.Description
	hosted, problem := e.state()
	if hosted != nil {
		description = hosted.Description()
	}
	listing := externalListing(e.executable, description)
	listing.Problem = problem
	listing.Shadowed = e.shadowed
	return listing
}

func (e *external) retire() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.retired = true; e.hosted != nil {
		e.hosted.Retire()
	}
}

// current returns the external plugins. It searches for them on first use.
func (r *Registry) current() []*external {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.searched {
		r.search()
	}
	return r.externals
}

// search looks for executables again. The registry's mutex must be held.
func (r *Registry) search() {
	if found := discovery.Search(&r.cache); !slices.Equal(found, r.found) {
		r.found = found
		r.assignNames()
	}
	r.searched = true
	r.cache.Save()
}

// assignNames decides which plugin gets each name. A plugin that is as it was keeps its process.
// The registry's mutex must be held.
func (r *Registry) assignNames() {
	type identity struct{ kind, name string }
	owners := map[identity]string{}
	for _, builtin := range r.builtins() {
		owners[identity{builtin.Kind, builtin.Name}] = "the built-in one"
	}
	var arranged []*external
	for _, executable := range r.found {
		// One file may be found twice, as through /bin and /usr/bin.
		repeated := slices.ContainsFunc(arranged, func(e *external) bool {
			return e.executable.Target == executable.Target && filepath.Base(e.executable.Path) == filepath.Base(executable.Path)
		})
		if repeated || r.fence.Bars(executable) {
			continue
		}
		next := &external{executable: executable, obstacle: executable.Problem, describing: make(chan struct{}, 1)}
		key := identity{executable.Kind, executable.Name}
		if owner, taken := owners[key]; taken {
			next.shadowed = true
			next.obstacle = fmt.Sprintf("%s at %s is not used, because %s has the same name", executable.Title(), executable.Path, owner)
		} else if next.obstacle == "" {
			owners[key] = executable.Path
		}
		unchanged := func(e *external) bool { return e.executable == executable && e.obstacle == next.obstacle }
		if index := slices.IndexFunc(r.externals, unchanged); index >= 0 {
			next = r.externals[index]
		}
		arranged = append(arranged, next)
	}
	for _, old := range r.externals {
		if !slices.Contains(arranged, old) {
			old.retire()
		}
	}
	if r.searched && !slices.Equal(arranged, r.externals) {
		r.changed.Store(true)
	}
	r.externals = arranged
}

// described returns the externals of some kinds, or of all. It first starts those
// of which the cache knows too little.
func (r *Registry) described(ctx context.Context, kinds ...string) []*external {
	wanted := func(e *external) bool { return isAmong(e.executable.Kind, kinds) }
	// A plugin that is barred meanwhile may free its name for another.
	for r.describeInward(ctx, wanted, wanted) {
	}
	return slices.DeleteFunc(slices.Clone(r.current()), func(e *external) bool { return !wanted(e) })
}

// learnProjectsAround asks the sources that could show a plugin to lie in a project.
func (r *Registry) learnProjectsAround(ctx context.Context, kind, name string) {
	named := func(e *external) bool { return e.executable.Kind == kind && e.executable.Name == name }
	r.describeInward(ctx, named, func(*external) bool { return false })
}

// describeInward describes the externals that ask picks, and the sources that lie
// further from the projects than one that guard picks. The furthest come first, as
// their markers may show that a nearer one is inside a project. It reports whether
// one was.
func (r *Registry) describeInward(ctx context.Context, guard, ask func(*external) bool) (barred bool) {
	defer r.cache.Save()
	byNearness := map[int][]*external{}
	nearest := 0
	for _, external := range r.current() {
		nearness := r.fence.Nearness(external.executable)
		if byNearness[nearness] = append(byNearness[nearness], external); guard(external) {
			nearest = max(nearest, nearness)
		}
	}
	for _, nearness := range slices.Sorted(maps.Keys(byNearness)) {
		var group errgroup.Group
		group.SetLimit(maxConcurrentDescribes)
		for _, external := range byNearness[nearness] {
			needed := ask(external) || nearness < nearest && external.executable.Kind == discovery.KindSource
			if needed && external.obstacle == "" && !r.recall(external) {
				group.Go(func() error {
					r.describe(ctx, external, false)
					return nil
				})
			}
		}
		_ = group.Wait()
		barred = nearness < nearest && r.learnMarkers(byNearness[nearness]) || barred
	}
	return barred
}

// learnMarkers reports whether the externals' markers have barred a plugin.
func (r *Registry) learnMarkers(externals []*external) (barred bool) {
	var markers []string
	for _, external := range externals {
		markers = append(markers, external.listed().Markers...)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	before := len(r.externals)
	if r.fence.Learn(markers) {
		r.assignNames()
	}
	return len(r.externals) < before
}

// recall reports whether a description, or a failure that still stands, is known.
func (r *Registry) recall(e *external) bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.hosted == nil && e.failure.Problem == "" {
		record, known := r.cache.Record(e.executable)
		if !known {
			return false
		}
		r.adopt(e, record)
	}
	return e.hosted != nil || !e.failure.Due(r.pool.DescribeSeconds(false))
}

// describe starts the plugin, unless another call has just done so.
func (r *Registry) describe(ctx context.Context, e *external, byName bool) {
	select {
	case e.describing <- struct{}{}:
		defer func() { <-e.describing }()
	case <-ctx.Done():
		return
	}
	if !e.needsDescribing() || r.fence.Bars(e.executable) {
		return
	}
	start := time.Now()
	description, err := r.pool.Describe(ctx, e.executable, byName)
	record := discovery.Record{Description: description}
	if err != nil {
		if ctx.Err() != nil || r.pool.Closed() {
			return
		}
		delay := min(max(retryFactor*time.Since(start), minRetryDelay), maxRetryDelay)
		record = discovery.Record{Problem: err.Error(), RetryAt: time.Now().Add(delay).Unix(), Seconds: r.pool.DescribeSeconds(byName)}
	}
	r.cache.SetRecord(e.executable, record)

	e.mutex.Lock()
	defer e.mutex.Unlock()
	if err == nil && e.failure.Problem != "" {
		r.changed.Store(true)
	}
	e.askedAt = time.Now()
	r.adopt(e, record)
}

// adopt takes a description, or a failure to give one. The external's mutex must be held.
func (r *Registry) adopt(e *external, record discovery.Record) {
	if e.hosted != nil {
		return
	}
	if record.Problem != "" {
		e.failure = record
		return
	}
	e.hosted = r.pool.Plugin(e.executable, record.Description, host.Hooks{
		Permit: func() error {
			if r.fence.Bars(e.executable) {
				return errInProject
			}
			return nil
		},
		Started: func(description discovery.Description) {
			if r.cache.SetRecord(e.executable, discovery.Record{Description: description}) {
				r.changed.Store(true)
				r.cache.Save()
			}
		},
	})
	if e.retired {
		e.hosted.Retire()
	}
}
