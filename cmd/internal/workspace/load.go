package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// The codes of the diagnostics that mark an answer as incomplete.
const (
	CodeSourceFailed sdk.Code = "source-failed"
	// CodeBrokenPlugin is for a source that cannot even say where it applies.
	CodeBrokenPlugin sdk.Code = "broken-plugin"
)

// CodePolicy chooses between live code and a stored map, where no source was named.
type CodePolicy uint8

// The policies.
const (
	// ScanFirst uses the map only where there are no source files.
	ScanFirst CodePolicy = iota
	// ScanIfMapped is ScanFirst, in projects that have a map or no other source.
	ScanIfMapped
	// MapFirst scans only where there is no map.
	MapFirst
)

// Need is what a question needs.
type Need struct {
	Content sdk.Content
	Code    CodePolicy
}

// job is one source to run on one project.
type job struct {
	project *Project
	source  sdk.Source
	// fallback runs if the source finds nothing. It may be nil.
	fallback sdk.Source
}

// Load reads and links what is needed. A source that fails leaves a
// [CodeSourceFailed] finding, unless it was named or no other answered.
func (w *Workspace) Load(ctx context.Context, need Need) (*core.Graph, error) {
	jobs, err := w.jobs(ctx, need)
	if err != nil {
		return nil, err
	}
	useCache := w.Cache != nil && w.input == nil
	var key string
	if useCache {
		key = w.cacheKey(jobs, need.Content)
		if graph := w.Cache.lookUp(key); graph != nil {
			return graph, nil
		}
	}
	started := time.Now()
	parts, read, err := w.runJobs(ctx, jobs, need.Content)
	if err != nil {
		return nil, err
	}
	nodes := 0
	for _, part := range parts {
		nodes += len(part.Reply.Nodes)
	}
	if nodes > w.Limits.Of(sdk.LimitNodes) {
		return nil, fault.New(fault.SourceFailed, "the graph of %s is %v", w.Projects[0].Name, w.Limits.Exceeded(sdk.LimitNodes))
	}
	if nodes == 0 && !w.expects(need.Content&^sdk.ContentMentions) {
		return nil, w.NothingFound(ctx, need.Content)
	}
	graph := core.Link(parts)
	if useCache && read.complete {
		w.Cache.store(key, graph, read.paths(), started)
	}
	return graph, nil
}

func (w *Workspace) jobs(ctx context.Context, need Need) ([]job, error) {
	var jobs []job
	for _, project := range w.Projects {
		var stored sdk.Source
		own := make([]job, 0, len(project.Sources)+1)
		for _, source := range project.Sources {
			switch name := source.Describe().Name; {
			case !provides(source).Any(need.Content):
			case w.named == nil && name == StoredMap:
				stored = source
			case w.named != nil || name != LiveCode:
				own = append(own, job{project: project, source: source})
			}
		}
		wantsCode := w.named == nil && need.Content.Any(sdk.ContentCode)
		switch {
		case !wantsCode, need.Code == ScanIfMapped && stored == nil && len(own) > 0:
		case need.Code == MapFirst && stored != nil:
			own = append(own, job{project: project, source: stored})
		default:
			live, err := w.Registry.Source(ctx, LiveCode)
			if err != nil {
				return nil, err
			}
			own = append(own, job{project: project, source: live, fallback: stored})
		}
		slices.SortStableFunc(own, byPrecedence)
		jobs = append(jobs, own...)
	}
	return jobs, nil
}

// runJobs runs the sources one after another, as each uses every processor.
func (w *Workspace) runJobs(ctx context.Context, jobs []job, want sdk.Content) ([]core.Part, readSet, error) {
	var parts []core.Part
	var failure error
	read := readSet{complete: true}
	answered := false
	for at := 0; at < len(jobs); at++ {
		next := jobs[at]
		name := next.source.Describe().Name
		reply, err := w.Run(ctx, next.project, next.source, want)
		if err != nil && (w.named != nil || ctx.Err() != nil) {
			return nil, read, err
		}
		if err != nil {
			failure = err
			reply = &sdk.LoadReply{Diagnostics: []sdk.Diagnostic{{
				Severity: sdk.SeverityError, Code: CodeSourceFailed, Subject: name,
				Message: "the answer is incomplete: " + err.Error(),
				Fix:     "repair the source " + name + ", or leave it out with --source",
			}}}
		}
		read.add(next.project.Root, reply.Read)
		answered = answered || err == nil && (len(reply.Nodes) > 0 || name != LiveCode)
		parts = append(parts, w.part(next.project, name, reply))
		if len(reply.Nodes) == 0 && next.fallback != nil {
			jobs = slices.Insert(jobs, at+1, job{project: next.project, source: next.fallback})
		}
	}
	if failure != nil && !answered {
		return nil, read, failure
	}
	parts = append(parts, core.Part{Project: w.Projects[0].Name, Qualified: len(w.Projects) > 1, Reply: &sdk.LoadReply{Diagnostics: w.broken}})
	for _, project := range w.Projects { // so that one with nothing to read still counts as loaded
		parts = append(parts, w.part(project, "", &sdk.LoadReply{}))
	}
	return parts, read, nil
}

func (w *Workspace) part(project *Project, source string, reply *sdk.LoadReply) core.Part {
	return core.Part{Project: project.Name, Qualified: len(w.Projects) > 1, Folder: project.Folder, Source: source, Reply: reply}
}

// Run has one source read one project.
func (w *Workspace) Run(ctx context.Context, project *Project, source sdk.Source, want sdk.Content) (reply *sdk.LoadReply, err error) {
	name := source.Describe().Name
	defer func() {
		if cause := recover(); cause != nil {
			reply, err = nil, fault.New(fault.Internal, "the source %s crashed: %v", name, cause)
		}
	}()
	reply, err = source.Load(ctx, &sdk.LoadRequest{
		Root: project.Root, Want: want, Input: w.input, Options: project.options[name],
		Limits: w.Limits, Confine: w.Confine, Deleted: project.Deleted, Progress: w.Progress,
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && strings.Contains(err.Error(), "plugin "+name):
		return nil, fault.New(fault.SourceFailed, "%v", err)
	case err != nil:
		return nil, fault.New(fault.SourceFailed, "source %s: %v", name, err)
	}
	return reply, w.checkConfined(project, name, reply)
}

// checkConfined withholds the reply of an external source that reads files its
// own way and went outside the confinement.
func (w *Workspace) checkConfined(project *Project, source string, reply *sdk.LoadReply) error {
	if len(w.Confine) == 0 || precedence(source) >= 0 {
		return nil
	}
	for _, path := range reply.Read {
		if absolute := join(project.Root, path); !w.allows(realPath(absolute)) && stampOf(absolute).exists {
			return fault.New(fault.BadPath, "source %s: %s is outside the folders that may be read", source, path)
		}
	}
	return nil
}

func (w *Workspace) cacheKey(jobs []job, want sdk.Content) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%d %q %v", want, w.Confine, w.broken)
	for _, project := range w.Projects {
		fmt.Fprintf(&key, " %q %q %q %q %q", project.Name, project.Root, project.Folder, project.options, project.Deleted)
	}
	for _, planned := range jobs {
		fmt.Fprintf(&key, " %q %q %t", planned.project.Name, planned.source.Describe().Name, planned.fallback != nil)
	}
	return key.String()
}
