package status

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// abandonedAfter is how far one tracker must lag behind another to be pointed out.
const abandonedAfter = 90 * 24 * time.Hour

// source counts the specs of one source, in all projects.
type source struct {
	Name        string `json:"name"`
	Specs       int    `json:"specs"`
	Unfinished  int    `json:"unfinished"`
	LastChanged string `json:"last_changed"`
}

// tracker is one source in one project.
type tracker struct {
	source
	part *core.Part
	// written is the latest date that its work states.
	written sdk.Date
}

func (o *overview) findSources(ctx context.Context) {
	var trackers []*tracker
	byPart := map[*core.Part]*tracker{}
	for v := range o.Graph.Len() {
		node, part := o.Graph.Node(v), o.Graph.Origin(v)
		if !node.Kind.IsWork() {
			continue
		}
		if byPart[part] == nil {
			byPart[part] = &tracker{source: source{Name: part.Source}, part: part}
			trackers = append(trackers, byPart[part])
		}
		own := byPart[part]
		own.written = max(own.written, node.Created, node.Updated)
		own.Specs += list.OneIf(node.Kind == sdk.KindSpec)
		own.Unfinished += list.OneIf(node.Kind == sdk.KindSpec && o.Graph.Plan().Unfinished(v))
	}
	for _, project := range o.session.Projects {
		own := list.Filter(trackers, func(one *tracker) bool { return one.part.Project == project.Name })
		o.date(ctx, project, own)
		o.noteAbandoned(project, own)
	}
	for _, one := range trackers {
		at := slices.IndexFunc(o.sources, func(known source) bool { return known.Name == one.Name })
		if at < 0 {
			at, o.sources = len(o.sources), append(o.sources, source{Name: one.Name})
		}
		sum := &o.sources[at]
		sum.Specs, sum.Unfinished, sum.LastChanged = sum.Specs+one.Specs, sum.Unfinished+one.Unfinished, max(sum.LastChanged, one.LastChanged)
	}
	slices.SortFunc(o.sources, func(a, b source) int {
		return cmp.Or(cmp.Compare(b.LastChanged, a.LastChanged), cmp.Compare(a.Name, b.Name))
	})
}

// date takes the later of the last commit and the dates in the files, which may not be committed yet.
func (o *overview) date(ctx context.Context, project query.Project, trackers []*tracker) {
	for _, one := range trackers {
		one.LastChanged = string(one.written[:min(len(one.written), len(time.DateOnly))])
	}
	if len(trackers) == 0 || o.session.FromInput {
		return
	}
	repository, err := git.Open(ctx, project.Root)
	if err != nil || len(o.session.Confine) > 0 && repository.LeadsOutside(o.session.Confine) {
		return
	}
	for _, one := range trackers {
		if paths := one.paths(project.Root); len(paths) > 0 {
			if change, err := repository.LastChanged(ctx, paths...); err == nil && !change.Time.IsZero() && !change.OrEarlier {
				one.LastChanged = max(one.LastChanged, change.Time.Format(time.DateOnly))
			}
		}
	}
}

// paths returns where the tracker keeps its work within the project. Where its source does not say, that is its first files.
func (t *tracker) paths(root string) (paths []string) {
	const maxPaths = 100
	places := t.part.Reply.Folders
	if len(places) == 0 {
		places = slices.Compact(list.Map(list.First(t.part.Reply.Nodes, maxPaths), func(node sdk.Node) string { return node.File }))
	}
	for _, place := range list.First(places, maxPaths) {
		if filepath.IsAbs(place) {
			place, _ = filepath.Rel(root, place)
		}
		if filepath.IsLocal(place) {
			paths = append(paths, filepath.ToSlash(place))
		}
	}
	return paths
}

func (o *overview) noteAbandoned(project query.Project, trackers []*tracker) {
	if len(trackers) < 2 {
		return
	}
	newest := slices.MaxFunc(trackers, func(a, b *tracker) int { return cmp.Compare(a.LastChanged, b.LastChanged) })
	latest, _ := time.Parse(time.DateOnly, newest.LastChanged)
	isAbandoned := func(one *tracker) bool {
		last, err := time.Parse(time.DateOnly, one.LastChanged)
		return err == nil && latest.Sub(last) >= abandonedAfter
	}
	var kept []string
	for _, one := range trackers {
		if !isAbandoned(one) {
			kept = append(kept, one.Name)
		}
	}
	for _, one := range list.Filter(trackers, isAbandoned) {
		name := one.Name
		if len(o.session.Projects) > 1 {
			name += " in " + project.Name
		}
		note := fmt.Sprintf("%s looks abandoned: it last changed on %s, and %s on %s.", name, one.LastChanged, newest.Name, newest.LastChanged)
		if one.Unfinished > 0 {
			note += " It adds " + report.Count(one.Unfinished, "unfinished spec") + "."
		}
		o.notes = append(o.notes, note+" Leave it out with "+o.session.Flag("source="+strings.Join(kept, ","))+".")
	}
}
