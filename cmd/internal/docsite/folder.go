package docsite

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// writers is how many pages are written at once. Each waits for the disk, and a
// file system commits those that wait together.
const writers = 64

// Folder is where a site is kept.
type Folder struct {
	// Path is absolute and free of links. Name is how messages call it.
	Path, Name string
	Limits     sdk.Limits
}

// Changes lists, by sorted path, what a folder lacks or has too much.
type Changes struct {
	Written, Removed []string
	Unchanged        int
}

// Update makes the folder hold a site's pages and no others of ours. With
// checkOnly, it only finds what would change.
func (f Folder) Update(ctx context.Context, site *Site, checkOnly bool) (Changes, error) {
	found, leftovers, err := f.list(ctx)
	if err != nil {
		return Changes{}, err
	}
	// Refuse before anything is written. Only a foreign file makes that cost a pass.
	if checkOnly || found.hasForeign() {
		changes, err := f.compare(ctx, site, found, func(Page) {})
		if checkOnly || err != nil {
			return changes, err
		}
	}
	writing, writingCtx := errgroup.WithContext(ctx)
	writing.SetLimit(writers)
	changes, err := f.compare(writingCtx, site, found, func(page Page) { writing.Go(func() error { return f.write(page) }) })
	if err = cmp.Or(writing.Wait(), err); err != nil {
		return Changes{}, err
	}
	// A temporary file that has outlasted this whole build is no other build's work in hand.
	return changes, f.remove(slices.Concat(leftovers, changes.Removed))
}

func (found inventory) hasForeign() bool {
	for _, file := range found {
		if !file.ours {
			return true
		}
	}
	return false
}

func (f Folder) compare(ctx context.Context, site *Site, found inventory, stale func(Page)) (Changes, error) {
	var changes Changes
	var inTheWay []string
	var mutex sync.Mutex
	err := site.Pages(ctx, func(page Page) error {
		old := found[page.Path]
		foreign := old != nil && !old.ours
		same := old != nil && old.ours && old.sum == sha256.Sum256(page.Text)
		if !same && !foreign {
			stale(page)
		}
		mutex.Lock()
		defer mutex.Unlock()
		if old != nil {
			old.wanted = true
		}
		switch {
		case foreign:
			inTheWay = append(inTheWay, old.path)
		case same:
			changes.Unchanged++
		default:
			changes.Written = append(changes.Written, page.Path)
		}
		return nil
	})
	if len(inTheWay) > 0 {
		return Changes{}, query.Errorf(query.BadPath, "%s is not a page that spectool wrote, so it is not replaced",
			path.Join(f.Name, slices.Min(inTheWay))).
			Try("Move it, or give --out a folder of its own.")
	}
	for _, file := range found {
		if file.ours && !file.wanted {
			changes.Removed = append(changes.Removed, file.path)
		}
	}
	slices.Sort(changes.Written)
	slices.Sort(changes.Removed)
	return changes, err
}

func (f Folder) absolute(page string) string { return filepath.Join(f.Path, filepath.FromSlash(page)) }

func (f Folder) write(page Page) error {
	target := f.absolute(page.Path)
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	return safefile.Write(target, []string{f.Path}, page.Text)
}

func (f Folder) remove(pages []string) error {
	folders := map[string]bool{}
	for _, page := range pages {
		if err := os.Remove(f.absolute(page)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		folders[path.Dir(page)] = true
	}
	for _, folder := range [...]string{specFolder, areaFolder} {
		if folders[folder] {
			_ = os.Remove(f.absolute(folder)) // only if that left it empty
		}
	}
	return nil
}
