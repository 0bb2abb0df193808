// Package memo keeps what was worked out for a graph, so that a server which keeps the graph need not work it out again.
package memo

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/stamp"
	"github.com/spectool/spectool/core/query"
)

// Inputs is where a build notes the files that its value rests on. The graph's own need not be noted.
type Inputs struct {
	paths []string
	// Incomplete says that something was missing which may be there next time, so that the value is not to be kept.
	Incomplete bool
}

// Add notes some files or folders, by their paths from a root.
func (i *Inputs) Add(root string, paths ...string) {
	for _, path := range paths {
		i.paths = append(i.paths, filepath.Join(root, path))
	}
}

// slot has the last value that was built for one key.
type slot[State comparable, Value any] struct {
	sync.Mutex
	isFilled bool
	state    State
	files    stamp.Set
	value    Value
}

// Latest returns the value that was last built for a graph and a key, if it was built in the same state and
// none of its inputs has changed. Otherwise it calls build. The value is shared, so nobody may change it.
func Latest[Key, State comparable, Value any](
	layout *query.Layout, graph *core.Graph, key Key, state State, build func(*Inputs) (Value, error),
) (Value, error) {
	last, _ := core.Memo(graph, key, func() (*slot[State, Value], error) { return &slot[State, Value]{}, nil })
	last.Lock()
	defer last.Unlock()
	if last.isFilled && last.state == state && last.files.Holds() {
		return last.value, nil
	}
	started := time.Now()
	var inputs Inputs
	value, err := build(&inputs)
	last.isFilled = err == nil && !inputs.Incomplete
	last.state = state
	last.value = value
	if last.isFilled && layout.KeepsGraphs { // Otherwise the graph ends with this call.
		last.files, last.isFilled = stamp.Take(inputs.paths, started)
	}
	return value, err
}
