package host

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/spectool/spectool/sdk/safetext"
)

const (
	floodBytes        = 64 << 20
	maxHandshakeBytes = 4 << 10
	tailBytes         = 8 << 10
	tailLines         = 6
	maxLineBytes      = 200
	maxMessageBytes   = 3000
)

// output drains a process's stdout and stderr. It keeps the first line of one
// and the end of the other.
type output struct {
	firstLine chan string
	kill      func(cause error)

	mutex     sync.Mutex
	head      []byte
	headDone  bool
	recent    []byte
	sinceCall int
}

func newOutput(kill func(cause error)) *output {
	return &output{firstLine: make(chan string, 1), kill: kill}
}

func (o *output) stdout() io.Writer { return drain{o, o.keepHead} }
func (o *output) stderr() io.Writer { return drain{o, o.keepRecent} }

type drain struct {
	output *output
	keep   func([]byte)
}

func (d drain) Write(data []byte) (int, error) {
	d.output.mutex.Lock()
	defer d.output.mutex.Unlock()
	d.keep(data)
	if d.output.sinceCall += len(data); d.output.sinceCall > floodBytes {
		d.output.kill(faultf("flooded its output with over %d MiB in one call", floodBytes>>20))
	}
	return len(data), nil
}

// beginCall resets the count of output, so that a long-running plugin may go on logging.
func (o *output) beginCall() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.sinceCall = 0
}

func (o *output) keepHead(data []byte) {
	if o.headDone {
		return
	}
	line, _, complete := bytes.Cut(data, []byte("\n"))
	if o.head = append(o.head, line...); complete || len(o.head) > maxHandshakeBytes {
		o.firstLine <- string(o.head)
		o.head = nil
		o.headDone = true
	}
}

func (o *output) keepRecent(data []byte) {
	o.recent = append(o.recent, data[max(0, len(data)-tailBytes):]...)
	o.recent = slices.Delete(o.recent, 0, max(0, len(o.recent)-tailBytes))
}

// tail returns the last lines of stderr, as one line.
func (o *output) tail() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	var lines []string
	for line := range strings.Lines(string(o.recent)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, printable(line, maxLineBytes))
		}
	}
	lines = slices.Compact(lines)
	cut := max(0, len(lines)-tailLines)
	shown := lines[cut:]
	// Go and Node print the cause first, and then a stack that would push it out.
	for _, line := range slices.Backward(lines[:cut]) {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") || strings.Contains(line, "Error: ") {
			shown = append([]string{line, "…"}, shown...)
			break
		}
	}
	return strings.Join(shown, " | ")
}

// printable shortens a plugin's text to one line that a terminal will not obey.
func printable(text string, maxBytes int) string {
	return safetext.Clean(safetext.Truncate(text, maxBytes))
}
