package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk/textfile"
)

var errDeadLink = errors.New("it is a link that leads nowhere")

// findMarker reports whether one of the markers is in a folder. If none is,
// blocked names a path that could not be looked into, and so may hide one.
func findMarker(root string, markers []string) (found bool, blocked *fs.PathError) {
	return new(listings).findMarker(root, markers)
}

// listings holds the folders that have been listed, for the searches of one moment.
type listings struct{ byFolder sync.Map }

type listing struct {
	names []string
	err   error
}

func (l *listings) of(folder string) listing {
	stored, _ := l.byFolder.Load(folder)
	found, known := stored.(listing)
	if known {
		return found
	}
	// The dot refuses all but a folder, and the flag spares the four calls in which Go would set and clear it.
	file, err := os.OpenFile(below(folder, "."), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err == nil {
		found.names, err = file.Readdirnames(0)
		_ = file.Close()
	}
	found.err = err
	l.byFolder.Store(folder, found)
	return found
}

func (l *listings) findMarker(root string, markers []string) (found bool, blocked *fs.PathError) {
	search := markerSearch{listings: l}
	found = slices.ContainsFunc(markers, func(marker string) bool {
		return search.has(root, strings.Split(strings.Trim(marker, "/"), "/"), false)
	})
	if found || search.blocked == nil {
		return found, nil
	}
	return false, &fs.PathError{Op: "read", Path: safefile.Relative(root, search.blocked.Path), Err: search.blocked.Err}
}

// markerSearch remembers the first path, by name, that it could not look into.
type markerSearch struct {
	listings *listings
	mutex    sync.Mutex
	blocked  *fs.PathError
}

// has stops at the first match. Below a pattern, a name with capitals matches in
// any case, as people save "readme.md" too.
func (m *markerSearch) has(folder string, segments []string, belowPattern bool) bool {
	if len(segments) == 0 {
		return true
	}
	name, rest := segments[0], segments[1:]
	lower := strings.ToLower(name)
	if !strings.ContainsAny(name, "*?[") && (!belowPattern || name == lower) {
		return m.exists(folder, name) && m.has(below(folder, name), rest, belowPattern)
	}
	listed := m.listings.of(folder)
	m.note(folder, listed.err)
	names := matching(listed.names, lower)
	holds := func(name string) bool { return m.has(below(folder, name), rest, true) }
	if belowPattern {
		return slices.ContainsFunc(names, holds)
	}
	return anyAtOnce(names, holds)
}

func below(folder, name string) string { return folder + string(filepath.Separator) + name }

func (m *markerSearch) exists(folder, name string) bool {
	entry := below(folder, name)
	info, err := os.Lstat(entry)
	if err != nil {
		m.note(folder, err)
		return false
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		if _, err = os.Stat(entry); errors.Is(err, fs.ErrNotExist) {
			err = errDeadLink
		}
		m.note(entry, err)
	}
	return err == nil
}

// matching returns the names that match, or of very many the first and the last. Otherwise
// each format that shares a folder such as "specs" would cost a call for every spec of another.
func matching(names []string, pattern string) (found []string) {
	const atEachEnd = 1000
	keepEnds := func() {
		slices.Sort(found)
		found = slices.Delete(found, atEachEnd, len(found)-atEachEnd)
	}
	var after, before string // nothing between these is at an end
	for _, name := range names {
		if name > after && name < before {
			continue
		}
		if matched, _ := path.Match(pattern, strings.ToLower(name)); matched {
			found = append(found, name)
		}
		if len(found) == 4*atEachEnd {
			keepEnds()
			after, before = found[atEachEnd-1], found[atEachEnd]
		}
	}
	if len(found) > 2*atEachEnd {
		keepEnds()
	}
	return found
}

// anyAtOnce is [slices.ContainsFunc] on several processors. It tries the first name
// alone, as that settles it in a project of the format that is sought.
func anyAtOnce(names []string, test func(string) bool) bool {
	const namesEach = 32
	if len(names) == 0 || test(names[0]) {
		return len(names) > 0
	}
	var (
		tried  atomic.Int64
		found  atomic.Bool
		others sync.WaitGroup
	)
	search := func() {
		for next := tried.Add(1); next < int64(len(names)) && !found.Load(); next = tried.Add(1) {
			found.CompareAndSwap(false, test(names[next]))
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(names)/namesEach) - 1 {
		others.Go(search)
	}
	search()
	others.Wait()
	return found.Load()
}

// note keeps an error, unless it only says that something is absent.
func (m *markerSearch) note(path string, err error) {
	if err == nil || textfile.Absent(err) {
		return
	}
	if access, ok := errors.AsType[*fs.PathError](err); ok {
		err = access.Err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.blocked == nil || path < m.blocked.Path {
		m.blocked = &fs.PathError{Path: path, Err: err}
	}
}
