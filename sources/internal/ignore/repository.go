package ignore

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spectool/spectool/sdk/textfile"
)

// repository is a git work tree. Git is asked for its settings and its tracked files.
// Without git, the default settings apply and no file counts as tracked.
type repository struct {
	// ctx is that of the one scan which the repository serves.
	ctx    context.Context
	reader *textfile.Reader
	// root is the project's folder, and top that of the work tree. Both are absolute.
	root, top string
	outer     *repository
	// gitFolder has the index, and commonFolder what all work trees share. Both
	// are absolute, or empty outside any repository.
	gitFolder, commonFolder string
	// A path from the root becomes one from the top by losing start bytes and gaining lead.
	start int
	lead  string

	excludesFile string
	ignoresCase  bool

	listing sync.Once
	// tracked is sorted.
	tracked []string
	failure error
}

// open returns the repository whose top is a folder of the project, or one above it.
func (r *repository) open(folder string) *repository {
	top := path.Join(r.root, folder)
	opened := &repository{ctx: r.ctx, reader: r.reader, root: r.root, top: top, outer: r, gitFolder: path.Join(top, ".git")}
	opened.commonFolder = opened.gitFolder
	if pointer, err := read(r.reader, opened.gitFolder); err == nil {
		opened.gitFolder = absolute(top, strings.TrimSpace(strings.TrimPrefix(string(pointer), "gitdir:")))
		common, _ := read(r.reader, path.Join(opened.gitFolder, "commondir"))
		opened.commonFolder = absolute(opened.gitFolder, strings.TrimSpace(string(common)))
	}
	if resolved, err := filepath.EvalSymlinks(opened.commonFolder); err == nil {
		opened.commonFolder = filepath.ToSlash(resolved)
	}
	opened.readSettings()
	return opened
}

func (r *repository) readSettings() {
	r.excludesFile = path.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), "~/.config"), "git/ignore")
	// The reader refuses a path outside the folders that may be read, and records that the reply depends on it.
	if _, err := r.reader.Stat(path.Join(r.commonFolder, "config")); err != nil {
		return
	}
	var settings []string
	settings, r.failure = r.askGit("config", "--list", "-z")
	for _, setting := range settings {
		switch key, value, hasValue := strings.Cut(setting, "\n"); key {
		case "core.excludesfile":
			r.excludesFile = value
		case "core.ignorecase":
			r.ignoresCase = !hasValue || slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
		}
	}
}

// absolute resolves a path as git does, from a folder or from the user's home.
func absolute(folder, written string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(written, "~/") {
		written = home + written[1:]
	}
	if filepath.IsAbs(written) {
		return path.Clean(filepath.ToSlash(written))
	}
	return path.Join(folder, written)
}

func (r *repository) fromTop(target string) string { return r.lead + target[r.start:] }

// excludes returns the rules that are kept outside the work tree. If they cannot be read, more files are scanned.
func (r *repository) excludes() []byte {
	global, _ := read(r.reader, absolute(r.top, r.excludesFile))
	local, _ := read(r.reader, path.Join(r.commonFolder, "info/exclude"))
	return slices.Concat(global, []byte("\n"), local)
}

// tracks reports whether git tracks a file, or any file in a folder.
func (r *repository) tracks(fromTop string) (bool, error) {
	if r.gitFolder == "" {
		return false, nil
	}
	r.listing.Do(r.listTracked)
	if _, found := slices.BinarySearch(r.tracked, fromTop); found {
		return true, nil
	}
	next, _ := slices.BinarySearch(r.tracked, fromTop+"/")
	return next < len(r.tracked) && strings.HasPrefix(r.tracked[next], fromTop+"/"), r.failure
}

func (r *repository) listTracked() {
	switch _, err := r.reader.Stat(path.Join(r.gitFolder, "index")); {
	case textfile.Absent(err):
		r.failure = nil // nothing has been added yet
	case err != nil:
		r.failure = err
	case r.failure == nil:
		r.tracked, r.failure = r.askGit("ls-files", "-z")
	}
}
