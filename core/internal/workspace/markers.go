package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/textfile"
)

var errDeadLink = errors.New("it is a link that leads nowhere")

// atEachEnd is how many of the first entries that match a pattern, and of the last, a glance looks into.
const atEachEnd = 12

// markerSearch is one search for any of some markers.
type markerSearch struct {
	*tree
	// quick looks only into the first and the last of many entries that match a pattern.
	quick bool
	// taken, if not nil, holds folders that are not looked into.
	taken *takenFolders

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
func (t *tree) search(markers []string, taken *takenFolders) markerSearch {
	return markerSearch{tree: t, taken: taken}.run(markers)
}

// find searches only if a glance leaves it open.
func (t *tree) find(markers []string) markerSearch {
	result := t.glance(markers)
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
	if m.taken != nil {
		listed.entries = m.taken.others(folder, listed.entries)
	}
	return slices.ContainsFunc(m.matching(listed.entries, lower), func(name string) bool {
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

// matching returns the names to look into.
func (m *markerSearch) matching(entries []fs.DirEntry, pattern string) (found []string) {
	consider := func(name string) {
		if matched, _ := path.Match(pattern, strings.ToLower(name)); matched {
			found = append(found, name)
		}
	}
	for ; len(entries) > 0 && (!m.quick || len(found) < atEachEnd); entries = entries[1:] {
		consider(entries[0].Name())
	}
	for ; len(entries) > 0 && len(found) < 2*atEachEnd; entries = entries[:len(entries)-1] {
		consider(entries[len(entries)-1].Name())
	}
	m.cutShort = m.cutShort || len(entries) > 0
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
