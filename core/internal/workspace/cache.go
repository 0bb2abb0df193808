package workspace

import (
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/spectool/spectool/core"
)

// The bounds of a cache. The newest graph is kept whatever its size.
const (
	maxCachedGraphs   = 32
	maxCachedElements = 1_000_000
)

// Cache keeps recent graphs in memory, and checks every file behind one before
// each reuse. The zero value is empty and safe for concurrent use.
type Cache struct {
	mutex sync.Mutex
	// entries has the most recently used last.
	entries []*cached
}

type cached struct {
	key    string
	graph  *core.Graph
	paths  []string
	stamps []stamp
}

func (c *Cache) lookUp(key string) *core.Graph {
	c.mutex.Lock()
	at := slices.IndexFunc(c.entries, func(entry *cached) bool { return entry.key == key })
	if at < 0 {
		c.mutex.Unlock()
		return nil
	}
	entry := c.entries[at]
	c.entries = append(slices.Delete(c.entries, at, at+1), entry)
	c.mutex.Unlock()

	for i, path := range entry.paths {
		if stampOf(path) != entry.stamps[i] {
			return nil
		}
	}
	return entry.graph
}

// store keeps a graph, unless a file changed so near the load that the source
// may have read it before the change.
func (c *Cache) store(key string, graph *core.Graph, paths []string, loadStarted time.Time) {
	entry := &cached{key: key, graph: graph, paths: paths, stamps: make([]stamp, len(paths))}
	for i, path := range paths {
		entry.stamps[i] = stampOf(path)
		// What is absent may have just gone, which its folder's time would show.
		witness := entry.stamps[i]
		for ; !witness.exists && filepath.Dir(path) != path; witness = stampOf(path) {
			path = filepath.Dir(path)
		}
		if !witness.settledBefore(loadStarted) {
			return
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.entries = append(slices.DeleteFunc(c.entries, func(old *cached) bool { return old.key == key }), entry)
	elements := 0
	for at, kept := range slices.Backward(c.entries) {
		elements += int(kept.graph.Len()) + len(kept.graph.Arcs())
		if newer := len(c.entries) - 1 - at; newer >= maxCachedGraphs || newer > 0 && elements > maxCachedElements {
			c.entries = slices.Delete(c.entries, 0, at+1)
			break
		}
	}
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
