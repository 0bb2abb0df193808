package workspace

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// findRoot returns the nearest folder at or above start that has a config or that a
// source recognises, not past the git root; else the git root or start.
func (h *Host) findRoot(ctx context.Context, listed listings, start string) string {
	h.distrust(listed, start)
	candidates, fallback := h.ancestors(start)
	sources := h.Sources(ctx)
	markers := []string{config.File}
	for _, absent := range h.unavailable(ctx) {
		markers = append(markers, absent.Markers...)
	}
	if at := listed.nearestProject(candidates, sources, markers); at >= 0 {
		return h.ownerOfSpecs(ctx, listed, candidates[at:], sources)
	}
	return fallback
}

// ownerOfSpecs returns the first of the folders, unless that is only where one
// above it keeps its specs: "docs" looks like a project if they are in "docs/specs".
func (h *Host) ownerOfSpecs(ctx context.Context, listed listings, folders []string, sources []sdk.Source) string {
	roots := []string{config.File}
	for _, source := range sources {
		roots = append(roots, source.Describe().Roots...)
	}
	at := listed.nearestProject(folders, nil, roots)
	if at <= 0 {
		return folders[0]
	}
	above, err := h.Open(ctx, Selection{Folders: folders[at : at+1]})
	if err != nil || above.Listed {
		return folders[0]
	}
	inner := safefile.RealPath(folders[0])
	for _, source := range above.projects[0].sources {
		if !provides(source).Any(sdk.ContentSpecs) || !listed.detect(inner, source.Describe().Markers).found {
			continue
		}
		reply, err := above.run(ctx, job{project: above.projects[0], source: source, want: sdk.ContentFolders})
		if err == nil && slices.ContainsFunc(reply.Folders, func(folder string) bool {
			return safefile.Within(inner, join(above.Base, folder))
		}) {
			return folders[at]
		}
	}
	return folders[0]
}

// Distrust bars the plugins that lie in the project around a folder, as far as
// that can be told without asking any plugin.
func (h *Host) Distrust(folder string) { h.distrust(listings{}, folder) }

func (h *Host) distrust(listed listings, folder string) {
	candidates, fallback := h.ancestors(folder)
	h.exclude(fallback)
	if len(candidates) > 1 && fallback == folder {
		if at := listed.nearestProject(candidates, h.inProcess(), []string{config.File}); at > 0 {
			h.exclude(candidates[at])
		}
	}
	if at := listed.nearestProject(candidates, nil, []string{config.File}); at >= 0 {
		layout := query.Layout{Limits: h.Limits, Confine: h.Confine}
		// A fault in the config is reported when the project is opened.
		if found, err := config.Read(layout.Reader(candidates[at]), h.Limits, config.File); err == nil {
			for _, member := range found.Projects {
				h.exclude(memberFolder(candidates[at], member))
			}
		}
	}
}

func memberFolder(root string, listed config.Setting) string {
	return join(root, strings.ReplaceAll(listed.Value, `\`, "/"))
}

// ancestors lists a folder and those above it, up to the git root.
func (h *Host) ancestors(start string) (folders []string, gitRootOrStart string) {
	for folder := start; h.allows(safefile.RealPath(folder)); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
		if isRepository(folder) {
			return folders, folder
		}
		if filepath.Dir(folder) == folder {
			break
		}
	}
	return folders, start
}

// nearestProject returns the index of the first folder that has one of the markers, or one of the
// sources' markers, or -1. A marker that cannot be looked into counts as being there.
func (l listings) nearestProject(folders []string, sources []sdk.Source, markers []string) int {
	for _, source := range sources {
		markers = slices.Concat(markers, source.Describe().Markers)
	}
	return slices.IndexFunc(folders, func(folder string) bool {
		result := l.detect(folder, markers)
		return result.found || result.blocked != nil && result.blocked.Path != "."
	})
}
