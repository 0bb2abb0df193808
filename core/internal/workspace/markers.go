package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

var errDeadLink = errors.New("it is a link that leads nowhere")

// listings holds the entries of each folder that was listed, by its absolute path.
// Finding the root and matching each source's markers look into the same folders.
type listings map[string]listing

type listing struct {
	entries []fs.DirEntry
	err     error
}

func (l listings) list(folder string) listing {
	found, known := l[folder]
	if !known {
		found.entries, found.err = textfile.NewReader(&sdk.LoadRequest{Root: folder}).Dir(".")
		if found.err != nil {
			if _, err := os.Stat(folder); textfile.Absent(err) { // A dead link among specs is for their source to report.
				found.err = nil
			}
		}
		l[folder] = found
	}
	return found
}

// misnamedConfigs returns the files in a folder that look like the config, and are not read.
func (l listings) misnamedConfigs(folder string) (names []string) {
	for _, entry := range l.list(folder).entries {
		if !config.IsMisnamed(entry.Name()) {
			continue
		}
		// Where the file system ignores case, "Spectool.yaml" is the config.
		own, _ := os.Stat(filepath.Join(folder, entry.Name()))
		if read, err := os.Stat(filepath.Join(folder, config.File)); err != nil || !os.SameFile(own, read) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// detection is the outcome of a search for any of some markers.
type detection struct {
	found bool
	// marker is the path that matched.
	marker string
	// blocked is the first path that could not be looked into, and so may hide a marker.
	blocked *fs.PathError
}

// detect looks for markers below a root, and stops at the first.
func (l listings) detect(root string, markers []string) detection {
	search := markerSearch{listings: l, root: root}
	search.found = slices.ContainsFunc(markers, func(marker string) bool {
		return search.matches(".", strings.Split(strings.Trim(marker, "/"), "/"), false)
	})
	return search.detection
}

type markerSearch struct {
	detection
	listings listings
	root     string
}

// matches reports whether the rest of a marker is below a folder. Below a pattern, a name
// with capitals matches in any case, since people save "readme.md" too.
func (m *markerSearch) matches(folder string, segments []string, belowPattern bool) bool {
	if len(segments) == 0 {
		m.marker = folder
		return true
	}
	name := segments[0]
	lower := strings.ToLower(name)
	if !strings.ContainsAny(name, "*?[") && (!belowPattern || name == lower) {
		return m.exists(folder, name) && m.matches(below(folder, name), segments[1:], belowPattern)
	}
	listed := m.listings.list(m.absolute(folder))
	m.noteBlocked(folder, listed.err)
	return slices.ContainsFunc(listed.entries, func(entry fs.DirEntry) bool {
		matched, _ := path.Match(lower, strings.ToLower(entry.Name()))
		return matched && m.matches(below(folder, entry.Name()), segments[1:], true)
	})
}

func below(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

func (m *markerSearch) absolute(name string) string {
	if name == "." {
		return m.root
	}
	return m.root + filepath.FromSlash("/"+name)
}

func (m *markerSearch) exists(folder, name string) bool {
	entry := below(folder, name)
	info, err := os.Lstat(m.absolute(entry))
	if err != nil {
		m.noteBlocked(folder, err)
		return false
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		if _, err = os.Stat(m.absolute(entry)); errors.Is(err, fs.ErrNotExist) {
			err = errDeadLink
		}
		m.noteBlocked(entry, err)
	}
	return err == nil
}

// noteBlocked keeps the first error, unless it only says that something is absent.
func (m *markerSearch) noteBlocked(path string, err error) {
	if err == nil || m.blocked != nil || textfile.Absent(err) {
		return
	}
	if access, ok := errors.AsType[*fs.PathError](err); ok {
		err = access.Err
	}
	m.blocked = &fs.PathError{Op: "read", Path: path, Err: err}
}
