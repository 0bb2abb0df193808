package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// tree is a folder in which markers are sought. It lists each folder below it once.
type tree struct {
	root     string
	listings sync.Map
}

// forest holds the trees of one opening, since finding the root and choosing its sources list the same folders.
type forest map[string]*tree

func (f forest) at(root string) *tree {
	if f[root] == nil {
		f[root] = &tree{root: root}
	}
	return f[root]
}

type listing struct {
	entries []fs.DirEntry
	err     error
	// stamp is set for a large folder, if it will show any later change.
	stamp stamp
}

func (t *tree) full(name string) string { return t.root + filepath.FromSlash("/"+name) }

func (t *tree) list(folder string) listing {
	stored, _ := t.listings.Load(folder)
	found, known := stored.(listing)
	if known {
		return found
	}
	started := time.Now()
	found.entries, found.err = textfile.NewReader(&sdk.LoadRequest{Root: t.root}).Dir(folder)
	if found.err != nil {
		if _, err := os.Stat(t.full(folder)); textfile.Absent(err) { // a dead link among specs is their source's to report
			found.err = nil
		}
	} else if len(found.entries) > 2*atEachEnd {
		if now := stampOf(t.full(folder)); now.settledBefore(started) {
			found.stamp = now
		}
	}
	t.listings.Store(folder, found)
	return found
}

// listed serves [sdk.LoadRequest.Listed].
func (t *tree) listed(folder string) []fs.DirEntry {
	stored, _ := t.listings.Load(folder)
	if found, _ := stored.(listing); found.stamp.exists && found.stamp == stampOf(t.full(folder)) {
		return slices.Clone(found.entries)
	}
	return nil
}
