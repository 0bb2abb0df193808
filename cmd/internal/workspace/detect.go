package workspace

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/config"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// findRoot returns the nearest folder upward that has a config or that a source
// recognises, not past the git root; else the git root or the working folder.
func (h *Host) findRoot(ctx context.Context) string {
	candidates, fallback := h.ancestors()
	h.DistrustSurroundings()
	if at := nearestProject(candidates, h.Registry.Sources(ctx)); at >= 0 {
		return h.ownerOfSpecs(ctx, candidates[at:])
	}
	return fallback
}

// ownerOfSpecs returns the first of the folders, unless that is only where one
// above it keeps its specs: "docs" looks like a project if they are in "docs/specs".
func (h *Host) ownerOfSpecs(ctx context.Context, folders []string) string {
	configured := func(folder string) bool {
		return slices.ContainsFunc([]string{config.File, ".lean-spec", "leanspec.adapter.yaml", "leanspec.provider.yaml"}, func(name string) bool {
			return hasMarker(folder, []string{name})
		})
	}
	at := slices.IndexFunc(folders, configured)
	if at <= 0 || !hasMarker(folders[0], []string{"specs"}) {
		return folders[0]
	}
	above, err := h.Open(ctx, Selection{Folders: folders[at : at+1], Sources: []string{leanSpec}})
	if err != nil || len(above.Config.Projects) > 0 {
		return folders[0]
	}
	reply, err := above.Run(ctx, above.Projects[0], above.named[0], sdk.ContentSpecs)
	if err != nil || len(reply.Nodes) == 0 || !safefile.Within(realPath(folders[0]), join(above.Base, reply.Nodes[0].File)) {
		return folders[0]
	}
	return folders[at]
}

// DistrustSurroundings bars plugins that lie in the project around the working
// folder, as far as that can be told without asking any plugin.
func (h *Host) DistrustSurroundings() {
	candidates, fallback := h.ancestors()
	h.Registry.Exclude(fallback)
	if len(candidates) > 1 && fallback == h.WorkingDir {
		if at := nearestProject(candidates, plugins.BuiltinSources()); at > 0 {
			h.Registry.Exclude(candidates[at])
		}
	}
}

// ancestors lists the working folder and those above it, up to the git root.
func (h *Host) ancestors() (folders []string, gitRootOrWorkingDir string) {
	for folder := h.WorkingDir; len(h.Confine) == 0 || h.allows(realPath(folder)); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folders, folder
		}
		if filepath.Dir(folder) == folder {
			break
		}
	}
	return folders, h.WorkingDir
}

func nearestProject(folders []string, sources []sdk.Source) int {
	return slices.IndexFunc(folders, func(folder string) bool {
		return hasMarker(folder, []string{config.File}) ||
			slices.ContainsFunc(sources, func(source sdk.Source) bool { return recognises(source, folder) })
	})
}

func recognises(source sdk.Source, root string) bool {
	return slices.ContainsFunc(source.Describe().Markers, func(marker string) bool {
		return hasMarker(root, strings.Split(strings.Trim(marker, "/"), "/"))
	})
}

// hasMarker stops at the first match, since a folder may hold very many specs.
func hasMarker(folder string, segments []string) bool {
	const batch = 64
	for len(segments) > 0 && !strings.ContainsAny(segments[0], "*?[") {
		folder, segments = filepath.Join(folder, segments[0]), segments[1:]
	}
	info, err := os.Stat(folder)
	if err != nil || len(segments) == 0 || !info.IsDir() {
		return err == nil && len(segments) == 0
	}
	listing, err := os.Open(folder)
	if err != nil {
		return false
	}
	defer func() { _ = listing.Close() }()
	pattern := strings.ToLower(segments[0])
	for {
		names, err := listing.Readdirnames(batch)
		for _, name := range names {
			if matched, _ := path.Match(pattern, strings.ToLower(name)); matched && hasMarker(filepath.Join(folder, name), segments[1:]) {
				return true
			}
		}
		if err != nil {
			return false
		}
	}
}
