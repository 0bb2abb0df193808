package mcpserver

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
)

const configFile = "spectool.yaml"

// projectSigns show that a folder is a project even though no source finds specs in it.
var projectSigns = []string{
	".git", ".hg", ".jj", ".svn", configFile, "src", "Cargo.toml", "CMakeLists.txt", "Gemfile", "Package.swift", "build.gradle",
	"build.gradle.kts", "composer.json", "go.mod", "package.json", "pom.xml", "pubspec.yaml", "pyproject.toml", "setup.py",
}

// bounds are the folders in which a call may read and write, as absolute paths free of links.
type bounds []string

func (b bounds) contain(path string) bool {
	path = safefile.RealPath(path)
	return slices.ContainsFunc(b, func(folder string) bool { return safefile.Within(folder, path) })
}

// with adds the folders that are not inside yet.
func (b bounds) with(folders ...string) bounds {
	b = slices.Clone(b)
	for _, folder := range folders {
		if !b.contain(folder) {
			b = append(b, safefile.RealPath(folder))
		}
	}
	return b
}

// withWorktrees adds each folder's place in the other worktrees of its repository.
func (b bounds) withWorktrees() bounds {
	all := b
	for _, folder := range b {
		all = all.with(inOtherWorktrees(folder)...)
	}
	return all
}

// refusal is the same for every path outside, whether or not that exists.
func (b bounds) refusal(path string) error {
	flags := "--root " + strings.Join(append(slices.Clone(b), path), " --root ")
	return query.Errorf(query.BadPath, "%s is outside the folders that this server may read: %s", path, strings.Join(b, ", ")).
		Try("Use a path inside them, or ask the user to start the server as `spectool mcp " + flags + "`.")
}

func notAProject(folder string) error {
	return query.Errorf(query.NoSource, "%s is not a project: it has no specs, repository, manifest or %s", folder, configFile).
		Try("Give a project's folder as project_path, or ask the user to start the server with `--root " + folder + "`.")
}

// resolveRoots returns the bounds that --root gives.
func resolveRoots(workingDir string, typed []string) (roots bounds, _ error) {
	for _, folder := range typed {
		root := safefile.RealPath((&query.Layout{WorkingDir: workingDir}).Absolute(folder))
		if folder == "" || !isFolder(root) {
			return nil, query.Errorf(query.Usage, "--root %q is not a folder", folder)
		}
		roots = append(roots, root)
	}
	return roots, nil
}

// boundsAround returns the project that a folder lies in, with its workspace. It returns
// nothing if the folder is in no project.
func boundsAround(ctx context.Context, asker engine.Engine, folder string) bounds {
	root, isMarked := enclosingProject(ctx, asker, folder)
	for above := root; !isMarked && !safefile.HoldsHome(above); above = filepath.Dir(above) {
		if isMarked = slices.ContainsFunc(projectSigns, func(sign string) bool { return exists(filepath.Join(above, sign)) }); isMarked {
			root = above
		}
	}
	if !isMarked || safefile.HoldsHome(root) {
		return nil
	}
	return withWorkspace(ctx, asker, root)
}

// withWorkspace returns a project's root, the projects that its config lists, and those
// of any config above it that lists it.
func withWorkspace(ctx context.Context, asker engine.Engine, root string) bounds {
	root = safefile.RealPath(root)
	found := bounds{root}
	for folder := root; folder == root || !safefile.HoldsHome(folder); folder = filepath.Dir(folder) {
		if exists(filepath.Join(folder, configFile)) {
			if opened, err := asker.Open(ctx, engine.Selection{Folders: []string{folder}, RootsOnly: true}); err == nil {
				if layout := opened.Layout(); slices.Contains(layout.Roots(), root) {
					// The config is the project's own, and must not open the whole home folder.
					found = found.with(slices.DeleteFunc(layout.Roots(), safefile.HoldsHome)...)
				}
			}
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
