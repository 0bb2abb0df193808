package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/spectool/spectool/sources/codegraph"
)

// repeatOnChange runs once, and again whenever something changes in a folder
// that a run passed to watch. It ends without an error when ctx does.
func (a *app) repeatOnChange(ctx context.Context, run func(watch func(path string)) error) error {
	a.started = true
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = watcher.Close() }()
	for isFirst := true; ctx.Err() == nil; isFirst = false {
		before := len(watcher.WatchList())
		var watchErr error
		err := run(func(path string) {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				if err := watcher.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
					watchErr = fmt.Errorf("cannot watch %s: %w", path, err)
				}
			}
		})
		switch {
		case watchErr != nil:
			return watchErr
		case err == nil || errors.Is(err, errGate) || ctx.Err() != nil:
		case isFirst:
			return err
		default:
			_, _ = fmt.Fprintln(a.Err, "Error: "+harmless(err.Error()))
		}
		// A file that changed in a new folder before its watch began sent no event.
		awaitQuiet(ctx, watcher, len(watcher.WatchList()) > before)
	}
	return nil
}

// awaitQuiet returns once changes have come and then paused, as editors and git
// write in bursts.
func awaitQuiet(ctx context.Context, watcher *fsnotify.Watcher, changed bool) {
	const pause, longestBurst = 100 * time.Millisecond, 2 * time.Second
	var quiet, overdue <-chan time.Time
	for {
		if changed {
			quiet = time.After(pause)
			if overdue == nil {
				overdue = time.After(longestBurst)
			}
		}
		select {
		case event := <-watcher.Events:
			name := filepath.Base(event.Name)
			changed = event.Op != fsnotify.Chmod && name != codegraph.MapFile && !strings.HasPrefix(name, ".spectool-")
		case <-watcher.Errors:
			changed = true // events were lost
		case <-quiet:
			return
		case <-overdue:
			return
		case <-ctx.Done():
			return
		}
	}
}
