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

// Source counts the specs of one source, in all projects.
type Source struct {
	Name        string `json:"name"`
	Specs       int    `json:"specs"`
	Unfinished  int    `json:"unfinished"`
	LastChanged string `json:"last_changed"`
}

// tracker is one source in one project.
type tracker struct {
	Source
	part *core.Part
	// written is the latest date that its work states.
	written sdk.Date
}

func (r *Result) findSources(ctx context.Context) {
	var trackers []*tracker
	byPart := map[*core.Part]*tracker{}
	for v := range r.Graph.Len() {
		node := r.Graph.Node(v)
		part := r.Graph.Origin(v)
		if !node.Kind.IsWork() {
			continue
		}
		if byPart[part] == nil {
			byPart[part] = &tracker{Source: Source{Name: part.Source}, part: part}
			trackers = append(trackers, byPart[part])
		}
		own := byPart[part]
		own.written = max(own.written, node.Created, node.Updated)
		own.Specs += list.OneIf(node.Kind == sdk.KindSpec)
		own.Unfinished += list.OneIf(node.Kind == sdk.KindSpec && r.Graph.Plan().Unfinished(v))
	}
	for _, project := range r.session.Projects {
		own := list.Filter(trackers, func(one *tracker) bool { return one.part.Project == project.Name })
		r.date(ctx, project, own)
		r.noteAbandoned(project, own)
	}
	for _, one := range trackers {
		at := slices.IndexFunc(r.Sources, func(known Source) bool { return known.Name == one.Name })
		if at < 0 {
			at = len(r.Sources)
			r.Sources = append(r.Sources, Source{Name: one.Name})
		}
		sum := &r.Sources[at]
		sum.Specs += one.Specs
		sum.Unfinished += one.Unfinished
		sum.LastChanged = max(sum.LastChanged, one.LastChanged)
	}
	slices.SortFunc(r.Sources, func(a, b Source) int {
		return cmp.Or(cmp.Compare(b.LastChanged, a.LastChanged), cmp.Compare(a.Name, b.Name))
	})
}

// date takes the later of the last commit and the dates in the files, which may not be committed yet.
func (r *Result) date(ctx context.Context, project query.Project, trackers []*tracker) {
	for _, one := range trackers {
		one.LastChanged = string(one.written[:min(len(one.written), len(time.DateOnly))])
	}
	if len(trackers) == 0 || r.session.FromInput {
		return
	}
	repository, err := git.Open(ctx, project.Root)
	if err != nil || len(r.session.Confine) > 0 && repository.LeadsOutside(r.session.Confine) {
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

func (r *Result) noteAbandoned(project query.Project, trackers []*tracker) {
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
		if len(r.session.Projects) > 1 {
			name += " in " + project.Name
		}
		note := fmt.Sprintf("%s looks abandoned: it last changed on %s, and %s on %s.", name, one.LastChanged, newest.Name, newest.LastChanged)
		if one.Unfinished > 0 {
			note += " It adds " + report.Count(one.Unfinished, "unfinished spec") + "."
		}
		r.Notes = append(r.Notes, note+" Leave it out with "+r.session.Flag("source="+strings.Join(kept, ","))+".")
	}
}
