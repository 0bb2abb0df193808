package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk/textfile"
)

var errDeadLink = errors.New("it is a link that leads nowhere")

// findMarker reports whether one of the markers is in a folder. If none is,
// blocked names a path that could not be looked into, and so may hide one.
func findMarker(root string, markers []string) (found bool, blocked *fs.PathError) {
	return listings{}.findMarker(root, markers)
}

// listings holds the names in each folder that has been listed, for the searches of one moment.
type listings map[string][]string

func (l listings) findMarker(root string, markers []string) (found bool, blocked *fs.PathError) {
	search := markerSearch{listings: l}
	found = slices.ContainsFunc(markers, func(marker string) bool {
		return search.has(root, strings.Split(strings.Trim(marker, "/"), "/"), false)
	})
	if found || search.blocked == nil {
		return found, nil
	}
	return false, &fs.PathError{Op: "read", Path: safefile.Relative(root, search.blocked.Path), Err: search.blocked.Err}
}

// markerSearch remembers the first path that it could not look into.
type markerSearch struct {
	blocked  *fs.PathError
	listings listings
}

// has stops at the first match, since a folder may hold very many specs. Below a
// pattern, a name with capitals matches in any case, as people save "readme.md" too.
func (m *markerSearch) has(folder string, segments []string, belowPattern bool) bool {
	if len(segments) == 0 {
		return true
	}
	name := segments[0]
	if !strings.ContainsAny(name, "*?[") {
		if m.exists(folder, name) {
			return m.has(filepath.Join(folder, name), segments[1:], belowPattern)
		}
		if !belowPattern || name == strings.ToLower(name) {
			return false
		}
	}
	return m.hasMatch(folder, strings.ToLower(name), segments[1:])
}

func (m *markerSearch) exists(folder, name string) bool {
	entry := filepath.Join(folder, name)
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

// hasMatch looks into every entry that matches, or in a huge folder the first and the last. Otherwise
// each format that shares a folder such as "specs" would cost a call for every spec of another.
func (m *markerSearch) hasMatch(folder, pattern string, rest []string) bool {
	const atEachEnd = 1000
	var ends []string // sorted
	for _, name := range m.list(folder) {
		if len(ends) == 2*atEachEnd && name > ends[atEachEnd-1] && name < ends[atEachEnd] {
			continue
		}
		if matched, _ := path.Match(pattern, strings.ToLower(name)); matched {
			at, _ := slices.BinarySearch(ends, name)
			if ends = slices.Insert(ends, at, name); len(ends) > 2*atEachEnd {
				ends = slices.Delete(ends, atEachEnd, atEachEnd+1)
			}
		}
	}
	return slices.ContainsFunc(ends, func(name string) bool { return m.has(filepath.Join(folder, name), rest, true) })
}

func (m *markerSearch) list(folder string) []string {
	if names, known := m.listings[folder]; known {
		return names
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() { // opening a pipe would block
		return nil
	}
	listing, err := os.Open(folder)
	if err != nil {
		m.note(folder, err)
		return nil
	}
	defer func() { _ = listing.Close() }()
	m.listings[folder], err = listing.Readdirnames(0)
	m.note(folder, err)
	return m.listings[folder]
}

// note keeps an error, unless it only says that something is absent.
func (m *markerSearch) note(path string, err error) {
	if err == nil || m.blocked != nil || textfile.Absent(err) {
		return
	}
	if access, ok := errors.AsType[*fs.PathError](err); ok {
		err = access.Err
	}
	m.blocked = &fs.PathError{Path: path, Err: err}
}
