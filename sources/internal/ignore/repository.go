package ignore

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// repository is a work tree, as git's own files describe it. Reading them costs
// less than starting git, and works where git is not installed.
type repository struct {
	reader *textfile.Reader
	root   string
	outer  *repository
	// gitFolder has the index, and commonFolder what all work trees share. Both
	// are absolute, or empty outside any repository.
	gitFolder, commonFolder string
	// A path from the root becomes one from the top by losing start bytes and gaining lead.
	start int
	lead  string
	settings

	once    sync.Once
	tracked []string
	failure error
}

func (r *repository) open(top string) *repository {
	top = path.Join(r.root, top)
	opened := &repository{reader: r.reader, root: r.root, outer: r, gitFolder: path.Join(top, ".git")}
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
	if opened.excludesFile != "" {
		opened.excludesFile = absolute(top, opened.excludesFile)
	}
	return opened
}

func absolute(folder, written string) string {
	if filepath.IsAbs(written) {
		return path.Clean(filepath.ToSlash(written))
	}
	return path.Join(folder, written)
}

func (r *repository) fromTop(target string) string { return r.lead + target[r.start:] }

// excludes returns the rules outside the work tree. Without them more is scanned, and nothing lost.
func (r *repository) excludes() []byte {
	var global []byte
	if r.excludesFile != "" {
		global, _ = read(r.reader, r.excludesFile)
	}
	local, _ := read(r.reader, path.Join(r.commonFolder, "info/exclude"))
	return slices.Concat(global, []byte("\n"), local)
}

func (r *repository) tracks(fromTop string) (bool, error) {
	if r.gitFolder == "" {
		return false, nil
	}
	r.once.Do(func() {
		shared := r.readIndex("index")
		if shared != nil {
			r.readIndex("sharedindex." + hex.EncodeToString(shared))
			slices.Sort(r.tracked)
		}
	})
	if _, found := slices.BinarySearch(r.tracked, fromTop); found {
		return true, nil
	}
	next, _ := slices.BinarySearch(r.tracked, fromTop+"/")
	return next < len(r.tracked) && strings.HasPrefix(r.tracked[next], fromTop+"/"), r.failure
}

func (r *repository) readIndex(name string) (shared []byte) {
	data, err := r.reader.Bytes(path.Join(r.gitFolder, name), sdk.LimitDataBytes, nil)
	if err == nil {
		var paths []string
		paths, shared, err = parseIndex(data, r.hashSize)
		r.tracked = append(r.tracked, paths...)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		r.failure = err
	}
	return shared
}
