package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/spectool/spectool/sdk/textfile"
)

var errDeadLink = errors.New("it is a link that leads nowhere")

// tree is a folder in which markers are sought. It lists each folder below it once.
type tree struct {
	root     string
	listings sync.Map
}

type listing struct {
	names []string
	err   error
}

func (t *tree) list(folder string) listing {
	stored, _ := t.listings.Load(folder)
	found, known := stored.(listing)
	if known {
		return found
	}
	// The dot refuses all but a folder, and the flag spares the four calls in which Go would set and clear it.
	file, err := os.OpenFile(t.full(folder+"/."), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err == nil {
		found.names, err = file.Readdirnames(0)
		_ = file.Close()
	}
	found.err = err
	t.listings.Store(folder, found)
	return found
}

func (t *tree) full(name string) string { return t.root + filepath.FromSlash("/"+name) }

// markerSearch is one search for any of some markers.
type markerSearch struct {
	*tree
	// quick looks only into the first and the last of many entries that match a pattern.
	quick bool
	// taken holds folders that are not looked into.
	taken map[string]bool

	found bool
	// cutShort says that a quick search passed over some entries.
	cutShort bool
	// blocked is the first path that could not be looked into, and so may hide a marker.
	blocked *fs.PathError
}

// glance is a quick search. Formats share folders such as "specs", and a whole
// search would cost each of them a call for every spec of another.
func (t *tree) glance(markers []string) markerSearch {
	return markerSearch{tree: t, quick: true}.run(markers)
}

// search looks everywhere but in the folders that are taken.
func (t *tree) search(markers []string, taken map[string]bool) markerSearch {
	return markerSearch{tree: t, taken: taken}.run(markers)
}

// findMarker searches only if a glance leaves it open.
func findMarker(root string, markers []string) markerSearch {
	result := (&tree{root: root}).glance(markers)
	if !result.found && result.cutShort {
		return result.search(markers, nil)
	}
	return result
}

func (m markerSearch) run(markers []string) markerSearch {
	m.found = slices.ContainsFunc(markers, func(marker string) bool {
		return m.has(".", strings.Split(strings.Trim(marker, "/"), "/"), false)
	})
	return m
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
	listed := m.list(folder)
	m.note(folder, listed.err)
	return slices.ContainsFunc(m.matching(folder, listed.names, lower), func(name string) bool {
		return m.has(below(folder, name), rest, true)
	})
}

func below(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

func (m *markerSearch) exists(folder, name string) bool {
	entry := below(folder, name)
	info, err := os.Lstat(m.full(entry))
	if err != nil {
		m.note(folder, err)
		return false
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		if _, err = os.Stat(m.full(entry)); errors.Is(err, fs.ErrNotExist) {
			err = errDeadLink
		}
		m.note(entry, err)
	}
	return err == nil
}

// matching returns the entries to look into, sorted.
func (m *markerSearch) matching(folder string, names []string, pattern string) (found []string) {
	const atEachEnd = 12
	for _, name := range names {
		if m.quick && len(found) == 2*atEachEnd && name > found[atEachEnd-1] && name < found[atEachEnd] {
			m.cutShort = true
			continue
		}
		if m.taken[folder+"/"+name] {
			continue
		}
		if matched, _ := path.Match(pattern, strings.ToLower(name)); matched {
			found = append(found, name)
		}
		if m.quick && len(found) >= 2*atEachEnd {
			slices.Sort(found)
			m.cutShort = m.cutShort || len(found) > 2*atEachEnd
			found = slices.Delete(found, atEachEnd, len(found)-atEachEnd)
		}
	}
	slices.Sort(found)
	return found
}

// note keeps an error, unless it only says that something is absent.
func (m *markerSearch) note(path string, err error) {
	if err == nil || m.blocked != nil || textfile.Absent(err) {
		return
	}
	if access, ok := errors.AsType[*fs.PathError](err); ok {
		err = access.Err
	}
	m.blocked = &fs.PathError{Op: "read", Path: path, Err: err}
}
