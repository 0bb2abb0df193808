package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Load reads and links what is needed. What could not be read becomes a finding.
// It is an error only if nothing else answered, and for a gate not even then.
func (w *Workspace) Load(ctx context.Context, need query.Need, gate bool) (*core.Graph, error) {
	jobs := w.jobs(ctx, need)
	key := w.cacheKey(jobs)
	if graph := w.lookUp(key); graph != nil {
		return graph, nil
	}
	started := time.Now()
	found, err := w.runJobs(ctx, jobs)
	switch {
	case err != nil:
		return nil, err
	case found.nodes > w.Limits.Of(sdk.LimitNodes):
		return nil, query.Errorf(query.SourceFailed, "the graph of %s is %v", w.Projects[0].Name, w.Limits.Exceeded(sdk.LimitNodes))
	case found.failure != nil && !found.answered && (!gate || w.FromInput):
		return nil, found.failure
	case found.failure == nil && found.nodes == 0 && !w.expects(need.Content):
		return nil, w.nothingFound(ctx, need.Content)
	}
	if err := w.checkSpecsDir(&found); err != nil {
		return nil, err
	}
	w.noteEmptySources(&found)
	for _, member := range w.projects {
		w.noteUnreadPlans(ctx, member, &found)
	}
	graph := core.Link(found.parts)
	if w.mayKeep(found) {
		w.Cache.store(key, graph, found.read, started)
	}
	return graph, nil
}

// Read is Load without the linking.
func (w *Workspace) Read(ctx context.Context, need query.Need) ([]core.Part, error) {
	if len(need.Copies) > 0 {
		copied, err := w.onCopies(ctx, need.Copies)
		if err != nil {
			return nil, err
		}
		found, err := copied.runJobs(ctx, copied.jobs(ctx, need))
		return found.parts, err
	}
	jobs := w.jobs(ctx, need)
	key := "parts " + w.cacheKey(jobs)
	if graph := w.lookUp(key); graph != nil {
		return list.Map(graph.Parts(), func(part *core.Part) core.Part { return *part }), nil
	}
	started := time.Now()
	found, err := w.runJobs(ctx, jobs)
	if err == nil && w.mayKeep(found) {
		w.Cache.store(key, core.Link(found.parts), found.read, started)
	}
	return found.parts, err
}

// Recall calls read unless the cache has the graph of a revision. Such a graph rests on no file, so it is never outdated.
func (w *Workspace) Recall(ctx context.Context, need query.Need, revision string, read func() (*core.Graph, error)) (*core.Graph, error) {
	key := fmt.Sprintf("revision %q %#v %s", revision, w.selection, w.cacheKey(w.jobs(ctx, need)))
	if graph := w.lookUp(key); graph != nil {
		return graph, nil
	}
	graph, err := read()
	if err == nil && w.KeepsGraphs && len(graph.Unread()) == 0 {
		w.Cache.store(key, graph, nil, time.Now())
	}
	return graph, err
}

func (w *Workspace) lookUp(key string) *core.Graph {
	if !w.KeepsGraphs {
		return nil
	}
	return w.Cache.lookUp(key)
}

func (w *Workspace) mayKeep(found reading) bool {
	return w.KeepsGraphs && !found.uncacheable && found.failure == nil
}

// expects reports whether a source of some content had its files to read, so
// that finding none is an answer and not a mistaken folder or name.
func (w *Workspace) expects(content sdk.Content) bool {
	content &= sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode
	return slices.ContainsFunc(w.projects, func(member *project) bool { return member.expected.Any(content) })
}

// reading is what some jobs found.
type reading struct {
	parts []core.Part
	nodes int
	// failure is the last reason that a source did not answer.
	failure  error
	answered bool
	// empty holds the jobs that were to find specs, and gave neither a node nor a warning.
	empty []job
	// read has the absolute paths that the sources read, unless one did not say and made it uncacheable.
	read        []string
	uncacheable bool
}

// runJobs runs the sources one after another, as each uses every processor.
func (w *Workspace) runJobs(ctx context.Context, jobs []job) (reading, error) {
	var found reading
	for at := 0; at < len(jobs); at++ {
		next := jobs[at]
		info := next.source.Describe()
		if next.plan != nil && next.plan.isReadBy(info.Name, next.project, found.parts) {
			continue
		}
		reply, err := w.run(ctx, next)
		if ctx.Err() != nil {
			return reading{}, ctx.Err()
		}
		if err != nil {
			reply = &sdk.LoadReply{Diagnostics: []sdk.Diagnostic{sourceFailed(info.Name, err)}}
		}
		if w.Cache != nil {
			found.read = append(found.read, list.Map(reply.Read, func(path string) string { return join(next.project.Root, path) })...)
		}
		found.uncacheable = found.uncacheable || len(reply.Read) == 0
		if next.plan != nil && slices.Contains(next.plan.unproven, info.Name) && !provesFormat(reply) {
			continue
		}
		found.failure = cmp.Or(err, found.failure)
		if next.want.Any(sdk.ContentSpecs) && provides(next.source).Any(sdk.ContentSpecs) && isSilent(reply) {
			found.empty = append(found.empty, next)
		}
		found.nodes += len(reply.Nodes)
		found.answered = found.answered || err == nil && (len(reply.Nodes) > 0 || info.Freshness != sdk.Live)
		found.parts = append(found.parts, w.part(next.project, next.plan, info, reply))
		if len(reply.Nodes) == 0 && next.fallback != nil {
			next.source = next.fallback
			next.fallback = nil
			jobs = slices.Insert(jobs, at+1, next)
		}
	}
	found.answered = found.answered && (found.failure == nil || w.named == nil)
	for _, member := range w.projects { // Even one with nothing to read counts as loaded.
		unread := slices.DeleteFunc(slices.Clone(member.unread), func(problem sdk.Diagnostic) bool { return found.reports(member, problem.File) })
		if len(unread) > 0 && found.failure == nil {
			found.failure = unreadError(unread[0])
		}
		found.parts = append(found.parts, w.part(member, nil, sdk.SourceInfo{}, &sdk.LoadReply{Diagnostics: unread}))
	}
	return found, nil
}

func isSilent(reply *sdk.LoadReply) bool {
	isWarning := func(found sdk.Diagnostic) bool { return found.Severity != sdk.SeverityNote }
	return len(reply.Nodes) == 0 && !slices.ContainsFunc(reply.Diagnostics, isWarning)
}

// reports tells whether a source has itself said that a path could not be read.
func (r *reading) reports(member *project, file string) bool {
	return file != "" && slices.ContainsFunc(r.parts, func(part core.Part) bool {
		return part.Project == member.Name && slices.ContainsFunc(part.Reply.Diagnostics, func(said sdk.Diagnostic) bool {
			return core.IsUnread(said) && (said.File == file || strings.HasPrefix(said.File, file+"/"))
		})
	})
}

func sourceFailed(name string, err error) sdk.Diagnostic {
	return sdk.Diagnostic{
		Severity: sdk.SeverityError, Code: query.CodeSourceFailed, Subject: name, Unread: true,
		Message: "the answer is incomplete: " + err.Error(), Fix: "repair the source " + name,
		Advice: new(query.Step("repair the source "+name+", or leave it out with ", "", "", "source")),
	}
}

func unreadError(problem sdk.Diagnostic) error {
	message := strings.TrimPrefix(problem.File+": "+problem.Message, ": ")
	return query.Errorf(query.SourceFailed, "%s", message).Try("To go on, " + problem.Fix + ".")
}

func (w *Workspace) part(member *project, plan *nestedPlan, source sdk.SourceInfo, reply *sdk.LoadReply) core.Part {
	part := core.Part{
		Project: member.Name, Qualified: len(w.projects) > 1, Folder: member.Folder,
		Source: source.Name, Freshness: source.Freshness, PlansTasks: source.PlansTasks, Reply: reply,
	}
	if plan != nil {
		part.Plan = plan.Name
		part.PlanFolder = plan.folder
	}
	member.setScope(&part, plan)
	return part
}

func (w *Workspace) cacheKey(jobs []job) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%q %q", w.Confine, w.selection.In)
	for _, member := range w.projects {
		fmt.Fprintf(&key, " %q %q %q %q %v", member.Name, member.Root, member.Folder, member.options, member.unread)
	}
	for _, next := range jobs {
		fmt.Fprintf(&key, " %q %q %d %q", next.project.Name, nameOf(next.source), next.want, next.deleted)
		fmt.Fprint(&key, next.fallback != nil, next.trackedOnly)
		fmt.Fprintf(&key, " %q %q %q", next.home().Name, next.home().Root, next.home().options)
	}
	return key.String()
}
