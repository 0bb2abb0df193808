package status

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/evidence"
)

// Source counts the specs of one source, in all projects.
type Source struct {
	Name string `json:"name"`
	// Specs counts its specs.
	Specs int `json:"specs"`
	// Unfinished counts those that are not finished.
	Unfinished int `json:"unfinished"`
	// LastChanged is the day of its last change, or empty if that is not known.
	LastChanged string `json:"last_changed"`
}

// addTrackers lists the sources, the liveliest first, and notes those that have stopped.
func (r *Result) addTrackers() {
	for _, tracker := range r.Findings.Trackers {
		at := slices.IndexFunc(r.Sources, func(known Source) bool { return known.Name == tracker.Source })
		if at < 0 {
			at = len(r.Sources)
			r.Sources = append(r.Sources, Source{Name: tracker.Source})
		}
		sum := &r.Sources[at]
		sum.Specs += tracker.Specs
		sum.Unfinished += tracker.Unfinished
		sum.LastChanged = max(sum.LastChanged, tracker.Day())
		if tracker.Stopped && tracker.Unfinished > 0 {
			r.Notes = append(r.Notes, r.stoppedNote(tracker))
		}
	}
	slices.SortFunc(r.Sources, func(a, b Source) int {
		return cmp.Or(cmp.Compare(b.LastChanged, a.LastChanged), cmp.Compare(a.Name, b.Name))
	})
}

func (r *Result) stoppedNote(stopped *evidence.Tracker) string {
	var live []string
	for _, other := range r.Findings.Trackers {
		if other.Project == stopped.Project && !other.Stopped {
			live = append(live, other.Source)
		}
	}
	if len(live) == 0 {
		return r.Findings.Describe(stopped)
	}
	slices.Sort(live)
	return r.Findings.Describe(stopped) + " To read only the others, use " + r.session.Flag("source="+strings.Join(live, ",")) + "."
}

// Project is a project of a workspace, or a plan in a subfolder. Its counts are of specs, but for Ready.
type Project struct {
	Name string `json:"name"`
	// Specs counts its specs.
	Specs int `json:"specs"`
	// Unfinished counts those that are not finished.
	Unfinished int `json:"unfinished"`
	// Ready counts the work that can be handed out.
	Ready int `json:"ready"`
	// Next is the id of the most pressing work that can be handed out, or empty.
	Next string `json:"next"`
	// LastChanged is the day of the last change to its plan, or empty if that is not known.
	LastChanged string `json:"last_changed"`
}

// addProjects lists the projects if there are several, those with work to hand out first.
func (r *Result) addProjects() {
	byName := map[string]*Project{}
	project := func(name string) *Project {
		if byName[name] == nil {
			byName[name] = &Project{Name: name}
		}
		return byName[name]
	}
	if len(r.session.Projects) > 1 && r.Graph.Whole() == r.Graph {
		for _, one := range r.session.Projects {
			project(one.Name)
		}
	}
	for _, tracker := range r.Findings.Trackers {
		sum := project(tracker.Project)
		sum.Specs += tracker.Specs
		sum.Unfinished += tracker.Unfinished
		sum.LastChanged = max(sum.LastChanged, tracker.Day())
	}
	if len(byName) < 2 {
		return
	}
	for _, item := range r.Next {
		sum := project(r.Graph.Origin(item.Vertex).Name())
		sum.Ready++
		sum.Next = cmp.Or(sum.Next, item.ID())
	}
	for _, one := range byName {
		r.Projects = append(r.Projects, *one)
	}
	slices.SortFunc(r.Projects, func(a, b Project) int {
		return cmp.Or(cmp.Compare(min(b.Ready, 1), min(a.Ready, 1)), cmp.Compare(a.Name, b.Name))
	})
}
