package plugins

import (
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/sdk"
)

// companions are the external sources that are released with spectool. Their
// markers are repeated here, so that their absence is noticed.
func companions() []sdk.SourceInfo {
	return []sdk.SourceInfo{
		{Name: "backlog", Markers: []string{
			"backlog.config.yml", "backlog/config.yml", "backlog/config.yaml", ".backlog/config.yml", ".backlog/config.yaml",
		}},
		{Name: "beads", Markers: []string{
			".beads/issues.jsonl", ".beads/beads.jsonl", ".beads/metadata.json", ".beads/redirect", ".beads/*.jsonl",
		}},
	}
}

// Unavailable returns the sources that are broken, and those of spectool's own
// external sources that are not installed.
func (r *Registry) Unavailable(ctx context.Context) []sdk.Unavailable {
	var list []sdk.Unavailable
	installed := r.List(ctx, discovery.KindSource)
	for _, plugin := range installed {
		if plugin.Problem != "" && !plugin.Shadowed && !slices.ContainsFunc(installed, plugin.isReplacedBy) {
			list = append(list, sdk.Unavailable{
				Name: plugin.Name, Problem: plugin.Problem, Fix: "repair or remove the plugin; `spectool plugins list` says where it is",
			})
		}
	}
	for _, companion := range companions() {
		if at := slices.IndexFunc(list, func(broken sdk.Unavailable) bool { return broken.Name == companion.Name }); at >= 0 {
			list[at].Markers = companion.Markers
		} else if !slices.ContainsFunc(installed, func(plugin Plugin) bool { return plugin.Name == companion.Name }) {
			list = append(list, r.missing(companion))
		}
	}
	return list
}

func (p Plugin) isReplacedBy(other Plugin) bool { return other.Name == p.Name && other.Problem == "" }

func (r *Registry) missing(companion sdk.SourceInfo) sdk.Unavailable {
	file := "spectool-source-" + companion.Name
	problem := fmt.Sprintf("source plugin %q is not installed", companion.Name)
	if r.barred(discovery.KindSource, companion.Name) != "" {
		problem = fmt.Sprintf("source plugin %q %v", companion.Name, errInProject)
	}
	return sdk.Unavailable{
		Name: companion.Name, Markers: companion.Markers, Missing: true, Problem: problem,
		Fix: fmt.Sprintf("install %[1]s: put it beside spectool or in PATH; in a clone of spectool, run `go install ./plugins/%[1]s`", file),
	}
}

// barred returns the path of a plugin that was found, but is not among the externals.
func (r *Registry) barred(kind, name string) string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, executable := range r.found {
		if executable.Kind == kind && executable.Name == name {
			return executable.Path
		}
	}
	return ""
}
