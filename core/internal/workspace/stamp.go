package workspace

import "time"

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
