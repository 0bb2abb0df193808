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

	"github.com/spectool/spectool/core/query"
)

// repeatOnChange runs again whenever something changes in a watched folder. It
// ends without an error when ctx does.
func (a *app) repeatOnChange(ctx context.Context, watch *query.Watch, run func() (*query.Answer, error)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = watcher.Close() }()
	for {
		before := len(watcher.WatchList())
		for _, path := range watch.Paths {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				if err := watcher.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
					return fmt.Errorf("cannot watch %s: %w", path, err)
				}
			}
		}
		// A file that changed in a new folder before its watch began sent no event.
		waitForPause(ctx, watcher, watch.Except, len(watcher.WatchList()) > before)
		if ctx.Err() != nil {
			return nil
		}
		answer, err := run()
		if answer != nil && answer.Watch != nil {
			watch = answer.Watch
		} else if err != nil && ctx.Err() == nil {
			_, _ = fmt.Fprintln(a.Err, "Error: "+withoutControls(err.Error()))
		}
	}
}

// waitForPause returns once changes have come and then paused, as editors and git
// write in bursts.
func waitForPause(ctx context.Context, watcher *fsnotify.Watcher, except string, changed bool) {
	const (
		pause        = 100 * time.Millisecond
		longestBurst = 2 * time.Second
	)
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
			changed = event.Op != fsnotify.Chmod && name != except && !strings.HasPrefix(name, ".spectool-")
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
