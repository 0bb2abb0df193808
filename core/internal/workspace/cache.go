package workspace

import (
	"slices"
	"sync"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/stamp"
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
	key   string
	graph *core.Graph
	files stamp.Set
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

	if !entry.files.Holds() {
		return nil
	}
	return entry.graph
}

// store keeps a graph, unless a file changed so near the load that the source
// may have read it before the change.
func (c *Cache) store(key string, graph *core.Graph, paths []string, loadStarted time.Time) {
	files, isSafe := stamp.Take(paths, loadStarted)
	if !isSafe {
		return
	}
	entry := &cached{key: key, graph: graph, files: files}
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
