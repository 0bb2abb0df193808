package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressInterval = 100 * time.Millisecond
	// slowWork is how long work that counts no files, such as reading history, goes on before it shows.
	slowWork  = time.Second
	clearLine = "\r\x1b[K"
)

// fileCount is how far a source has got.
type fileCount struct{ done, total int }

// showProgress keeps one line on standard error up to date until stop is called, if that is a terminal.
func (a *app) showProgress() (stop func()) {
	if _, isTerminal := terminalOf(a.Err); !isTerminal || a.quiet || os.Getenv("TERM") == "dumb" || a.input == "-" {
		return func() {}
	}
	var latest atomic.Pointer[fileCount]
	a.engine.Progress = func(done, total int) { latest.Store(&fileCount{done, total}) }
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		started := time.Now()
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for shown := ""; ; {
			select {
			case <-ticker.C:
				if line := progressLine(latest.Swap(nil), time.Since(started)); line != shown {
					shown = line
					_, _ = io.WriteString(a.Err, clearLine+line)
				}
			case <-stopped:
				if shown != "" {
					_, _ = io.WriteString(a.Err, clearLine)
				}
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
}

// progressLine takes the count that came since the last line, if any did.
func progressLine(count *fileCount, elapsed time.Duration) string {
	switch {
	case count != nil && count.done < count.total:
		return fmt.Sprintf("Reading files: %d of %d", count.done, count.total)
	case elapsed >= slowWork:
		return fmt.Sprintf("Working: %d s", int(elapsed.Seconds()))
	default:
		return ""
	}
}
