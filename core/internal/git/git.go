// Package git is the one package that talks to git. It only reads, and lets
// nothing in a repository's config run a program or reach the network.
//
// A [Repository] is seen from one folder. Every path that goes in or comes out
// is relative to that folder, with slashes. Only [Changes.Outside] lists anything outside it.
package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sync"
	"time"

	"github.com/spectool/spectool/core/safefile"
)

// Repository is a working tree, as of the moment that it was opened. Its methods
// may be called concurrently.
type Repository struct {
	// Root is the top of the working tree, as an absolute path.
	Root string
	// Prefix leads from Root to the folder, as in "app/". It is empty at the top.
	Prefix string
	// Head is the id of the commit that is checked out, or empty if there is none yet.
	Head    string
	Shallow bool

	gitDir string
	git    runner
}

// locationVariables choose a repository. Git sets some for its hooks, in terms
// that hold only in the hook's own folder and repository.
var locationVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
}

// Open finds the repository that holds a folder. If some folders are given as the only ones that may be read, it must lie within them.
func Open(ctx context.Context, folder string, confine ...string) (*Repository, error) {
	found, err := find(ctx, folder)
	if err == nil && len(confine) > 0 && found.leadsOutside(confine) {
		return nil, &Error{ErrOutside, "the repository lies outside the folders that may be read", ""}
	}
	return found, err
}

func find(ctx context.Context, folder string) (*Repository, error) {
	found, err := discover(ctx, newRunner(folder))
	location := callersLocation()
	if len(location) == 0 {
		return found, err
	}
	callers, callersErr := discover(ctx, newRunner("").withEnv(location...))
	if callersErr != nil {
		return found, err
	}
	root := callers.Root
	switch {
	case err == nil && found.gitDir == callers.gitDir && os.Getenv("GIT_WORK_TREE") == "":
		root = found.Root // GIT_DIR alone makes git take any folder for the top.
	case !within(callers.Root, folder), err == nil && !within(found.Root, callers.Root):
		return found, err
	}
	return discover(ctx, newRunner(folder).withEnv(location...).withEnv("GIT_DIR="+callers.gitDir, "GIT_WORK_TREE="+root))
}

// callersLocation returns the location variables that are set, made absolute.
func callersLocation() []string {
	var entries []string
	for _, name := range locationVariables {
		paths := filepath.SplitList(os.Getenv(name))
		if name != "GIT_ALTERNATE_OBJECT_DIRECTORIES" && len(paths) > 1 {
			paths = []string{os.Getenv(name)}
		}
		for i, path := range paths {
			if absolute, err := filepath.Abs(path); err == nil {
				paths[i] = absolute
			}
		}
		if len(paths) > 0 {
			entries = append(entries, name+"="+strings.Join(paths, string(filepath.ListSeparator)))
		}
	}
	return entries
}

// hangs maps a folder to the recent [hang] of git there, so that one question waits for it only once.
var hangs sync.Map

type hang struct {
	err   error
	until time.Time
}

func discover(ctx context.Context, git runner) (*Repository, error) {
	if last, found := hangs.Load(git.folder); found && time.Now().Before(last.(hang).until) {
		return nil, last.(hang).err
	}
	ctx, cancel := withDeadline(ctx, openDeadline)
	defer cancel()
	output, err := git.run(ctx, "rev-parse", "--absolute-git-dir", "--show-toplevel", "--show-prefix", "--is-shallow-repository",
		"--verify", "--quiet", "HEAD")
	if errors.Is(err, ErrTimeout) {
		hangs.Store(git.folder, hang{err, time.Now().Add(logDeadline)})
	}
	if err != nil && !errors.Is(err, errNoMatch) {
		return nil, err
	}
	lines := strings.Split(output, "\n")
	if len(lines) < 5 || !slices.Contains([]string{"true", "false"}, lines[3]) {
		return nil, &Error{ErrFailed, "git's answer about the repository's folders cannot be read", ""}
	}
	return &Repository{
		gitDir: lines[0], Root: filepath.FromSlash(lines[1]), Prefix: lines[2], Shallow: lines[3] == "true", Head: lines[4], git: git,
	}, nil
}

// Top returns the repository as seen from its root.
func (r *Repository) Top() *Repository {
	top := *r
	top.Prefix = ""
	top.git.folder = r.Root
	return &top
}

// within reports whether path is a folder that git named, or lies below it.
func within(folder, path string) bool {
	absolute, err := filepath.Abs(path)
	return err == nil && safefile.Within(folder, safefile.RealPath(absolute))
}

// leadsOutside reports whether the working tree's .git is a link or a pointer to
// a repository outside some folders, which does not know the tree as its own.
func (r *Repository) leadsOutside(folders []string) bool {
	dotGit := filepath.Join(r.Root, ".git")
	if filepath.Clean(r.gitDir) == dotGit || slices.ContainsFunc(folders, func(folder string) bool { return within(folder, r.gitDir) }) {
		return false
	}
	pointer, _ := os.ReadFile(filepath.Join(r.gitDir, "gitdir")) // Only a linked worktree has one.
	back := filepath.FromSlash(strings.TrimSpace(string(pointer)))
	return filepath.Clean(back) != dotGit && filepath.Join(r.gitDir, back) != dotGit
}
