// Package stamp tells whether files have changed, without reading them.
package stamp

import (
	"path/filepath"
	"time"
)

// Set is how some files and folders stood at one moment. The zero value has none.
type Set struct {
	paths  []string
	stamps []stamp
}

// Take stamps some absolute paths that were read after a moment. isSafe is false if one changed
// so near that moment that it may have been read before the change.
func Take(paths []string, readAfter time.Time) (set Set, isSafe bool) {
	set = Set{paths: paths, stamps: make([]stamp, len(paths))}
	for i, path := range paths {
		set.stamps[i] = stampOf(path)
		// What is absent may have just gone, which its folder's time would show.
		witness := set.stamps[i]
		for ; !witness.exists && filepath.Dir(path) != path; witness = stampOf(path) {
			path = filepath.Dir(path)
		}
		if !witness.settledBefore(readAfter) {
			return Set{}, false
		}
	}
	return set, true
}

// Holds reports whether none of the paths has changed.
func (s Set) Holds() bool {
	for i, path := range s.paths {
		if stampOf(path) != s.stamps[i] {
			return false
		}
	}
	return true
}

// stamp is what the file system tells of a path without reading it.
type stamp struct {
	exists   bool
	size     int64
	identity uint64
	// The times are in nanoseconds. No program can set changed back.
	modified, changed int64
}

// settledBefore reports whether any change after the moment must give another
// stamp, although file times advance in ticks.
func (s stamp) settledBefore(moment time.Time) bool {
	tick := 50 * time.Millisecond
	if s.changed%int64(time.Second) == 0 { // a file system that keeps whole seconds
		tick = 3 * time.Second
	}
	return s.changed < moment.Add(-tick).UnixNano()
}
