package workspace

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// job is one source to run on one project.
type job struct {
	project *project
	// plan is set if the source is to read a subfolder of the project.
	plan   *nestedPlan
	source sdk.Source
	want   sdk.Content
	// trackedOnly leaves out the state that git does not track.
	trackedOnly bool
	deleted     []string
	// fallback runs if the source finds nothing. It may be nil.
	fallback sdk.Source
}

// home returns the project or the nested plan whose folder the source reads.
func (j job) home() *project {
	if j.plan != nil {
		return j.plan.project
	}
	return j.project
}

// jobs chooses the sources that meet a need, in order of precedence.
func (w *Workspace) jobs(ctx context.Context, need query.Need) []job {
	inProcess := w.inProcess()
	var jobs []job
	for _, member := range w.projects {
		own := w.jobsFor(ctx, member, need)
		// As unsigned, the -1 of an external source is the largest.
		slices.SortStableFunc(own, func(a, b job) int {
			return cmp.Or(list.OneIf(a.plan != nil)-list.OneIf(b.plan != nil),
				cmp.Compare(uint(indexOf(inProcess, nameOf(a.source))), uint(indexOf(inProcess, nameOf(b.source)))))
		})
		for _, next := range own {
			next.project = member
			next.want = need.Content
			next.deleted = need.Deleted[member.Name]
			next.trackedOnly = need.TrackedOnly || w.selection.TrackedOnly
			if need.PlannedTasks && next.source.Describe().PlansTasks {
				next.want |= sdk.ContentTasks
			}
			jobs = append(jobs, next)
		}
	}
	return jobs
}

func (w *Workspace) jobsFor(ctx context.Context, member *project, need query.Need) []job {
	if need.Code == query.ScanOnly {
		return w.liveJobs(ctx, nil)
	}
	const kinds = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode
	var stored sdk.Source
	var own []job
	for _, source := range member.sources {
		switch freshness := source.Describe().Freshness; {
		case !provides(source).Any(cmp.Or(need.Content&kinds, need.Content)):
		case w.named != nil || freshness == "":
			own = append(own, job{source: source})
		case freshness == sdk.Stored && stored == nil:
			stored = source
		}
	}
	for _, plan := range member.nested {
		for _, source := range plan.sources {
			if provides(source).Any(cmp.Or(need.Content&kinds, need.Content)) {
				own = append(own, job{source: source, plan: plan})
			}
		}
	}
	switch {
	case w.named != nil, !need.Content.Any(sdk.ContentCode), need.Code == query.ScanIfMapped && stored == nil && len(own) > 0:
		return own
	default:
		return append(own, w.liveJobs(ctx, stored)...)
	}
}

// liveJobs scans the code. stored, which may be nil, stands in if the first scan finds nothing.
func (w *Workspace) liveJobs(ctx context.Context, stored sdk.Source) (jobs []job) {
	sources := w.inProcess()
	if w.named == nil {
		sources = w.Sources(ctx)
	}
	for _, source := range sources {
		if source.Describe().Freshness == sdk.Live {
			jobs = append(jobs, job{source: source, fallback: stored})
			stored = nil
		}
	}
	if stored != nil {
		return []job{{source: stored}}
	}
	return jobs
}

// optionsFor sets tracked-only in any source that declares it, unless the user did.
func (j job) optionsFor(source sdk.SourceInfo) map[string]string {
	const trackedOnly = "tracked-only"
	if !j.trackedOnly || !declares(source, trackedOnly) {
		return j.home().options[source.Name]
	}
	options := map[string]string{trackedOnly: "true"}
	maps.Copy(options, j.home().options[source.Name])
	return options
}

func declares(source sdk.SourceInfo, name string) bool {
	return slices.ContainsFunc(source.Options, func(option sdk.Option) bool { return option.Name == name })
}

// namedError is an error whose text says which plugin it is about.
type namedError interface {
	error
	Plugin() string
}

// run has one source read one project.
func (w *Workspace) run(ctx context.Context, next job) (reply *sdk.LoadReply, err error) {
	info := next.source.Describe()
	defer func() {
		if cause := recover(); cause != nil {
			reply = nil
			err = query.Errorf(query.Internal, "the source %s crashed: %v", info.Name, cause)
		}
	}()
	request := &sdk.LoadRequest{
		Root: next.home().Root, Want: next.want, Input: w.selection.Input, Options: next.optionsFor(info),
		Limits: w.Limits, Confine: w.Confine, Deleted: next.deleted, Progress: w.Progress,
	}
	if next.plan != nil {
		request.Deleted = next.plan.ownPaths(next.deleted)
		request.Outer = next.plan.wayUp()
	}
	reply, err = sdk.Load(ctx, next.source, request)
	_, named := errors.AsType[namedError](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case named:
		return nil, query.Errorf(query.SourceFailed, "%v", err)
	case err != nil:
		return nil, query.Errorf(query.SourceFailed, "source %s: %v", info.Name, err)
	case next.plan != nil:
		reply = next.plan.rebase(reply)
	}
	return reply, w.checkConfined(next.project, info.Name, reply)
}

// checkConfined withholds the reply of an external source that reads files its
// own way and went outside the confinement.
func (w *Workspace) checkConfined(member *project, source string, reply *sdk.LoadReply) error {
	if len(w.Confine) == 0 || indexOf(w.inProcess(), source) >= 0 {
		return nil
	}
	for _, path := range reply.Read {
		absolute := join(member.Root, path)
		if _, err := os.Stat(absolute); err == nil && !w.allows(absolute) {
			return query.Errorf(query.BadPath, "source %s: %s is outside the folders that may be read", source, path)
		}
	}
	return nil
}
