package affected

import (
	"context"
	"errors"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/selection"
	"github.com/spectool/spectool/core/internal/snapshot"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// load reads the projects as they are after the change: at the end of a range, or else in the working tree.
// The caller must call release once it has read all that it needs of their files.
func (i *impact) load(ctx context.Context, history *attribution.Loader, changes []*change) (release func(), err error) {
	need := query.Need{Content: footprint.Content | selection.Content | sdk.ContentRequirements, Deleted: map[string][]string{}}
	for _, c := range changes {
		for _, one := range c.paths {
			if one.isGone {
				need.Deleted[c.project.Name] = append(need.Deleted[c.project.Name], one.path)
			}
		}
	}
	if slices.ContainsFunc(changes, func(c *change) bool { return !c.isCheckedOut }) {
		release, err := i.loadTip(ctx, need, changes)
		if !errors.Is(err, git.ErrHistoryMissing) {
			return release, err
		}
		i.warnMissing(err, "the working tree is read in place of the range's end", true)
	}
	i.trees = footprint.Trees(&i.session.Layout)
	i.graph, i.index, err = footprint.LoadWith(ctx, i.session, need, history)
	return func() {}, err
}

// loadTip copies the end of a range out of git.
func (i *impact) loadTip(ctx context.Context, need query.Need, changes []*change) (release func(), err error) {
	commits := map[string]string{}
	wanted := map[string][]string{}
	histories := map[string]attribution.History{}
	for _, c := range changes {
		commits[c.project.Name] = c.to
		wanted[c.project.Name] = list.Filter(c.files(), sourcefile.MayBeText)
		histories[c.project.Name] = attribution.Read(ctx, c.repository, c.to)
	}
	reader, err := snapshot.NewReader(ctx, i.session, need, repositories(changes))
	if err != nil {
		return nil, err
	}
	tip, err := reader.Open(ctx, commits, wanted)
	if err != nil {
		return nil, err
	}
	for _, c := range changes {
		c.sparse = nil
	}
	i.graph = tip.Graph
	i.trees = footprint.Trees(&tip.Layout)
	i.index = footprint.New(&tip.Layout, i.graph, attribution.New(i.graph, histories), i.trees)
	return tip.Close, nil
}

func repositories(changes []*change) map[string]*git.Repository {
	byProject := map[string]*git.Repository{}
	for _, c := range changes {
		byProject[c.project.Name] = c.repository
	}
	return byProject
}

// loadBefore reads the specs that the change edits or removes, as they were before it. It returns nil if there can be none.
func (i *impact) loadBefore(ctx context.Context, changes []*change) (*core.Graph, error) {
	commits := map[string]string{}
	mayChangeSpec := false
	i.touched = view.NewSet(i.graph)
	for _, c := range changes {
		commits[c.project.Name] = c.from
		for _, one := range list.Filter(c.paths, func(one changedPath) bool { return !sourcefile.IsCode(one.path) }) {
			owners := i.index.Owners(c.project.Name, one.path)
			mayChangeSpec = mayChangeSpec || one.isGone || len(owners) > 0
			for _, v := range owners {
				i.touched[i.index.Spec(v)] = true
			}
		}
	}
	if i.request.since == "" || !mayChangeSpec {
		return nil, nil
	}
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentBodies}
	before, err := snapshot.ReadPart(ctx, i.session, need, repositories(changes), commits, func(project, file string) bool {
		owners := i.index.Owners(project, file)
		return len(owners) != 1 || i.touched[i.index.Spec(owners[0])]
	})
	if errors.Is(err, git.ErrHistoryMissing) {
		i.warnMissing(err, "what the change does to its specs is not known", false)
		return nil, nil
	}
	return before, err
}

// warnMissing says once what a partial clone has cost.
func (i *impact) warnMissing(err error, consequence string, isUnread bool) {
	if failure, ok := errors.AsType[*git.Error](err); ok && !i.lacksBlobs {
		i.lacksBlobs = true
		i.warnings = append(i.warnings, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: snapshot.CodeNotInHistory, Unread: isUnread,
			Message: failure.Message + ", so " + consequence, Fix: "use a full clone",
		})
	}
}
