// Package host runs external plugins, and keeps their crashes, hangs and bad output from harming spectool.
package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/dial"
)

const (
	// describeSeconds is shorter than a call's limit, because a command that
	// has no need of the plugin may be the one that waits.
	describeSeconds = 5
	// exitTimeout bounds the wait for a killed process, which the kernel can hold up.
	exitTimeout = 2 * time.Second
)

var errClosed = errors.New("was stopped, because spectool is closing")

// Pool owns every process that its plugins start.
type Pool struct {
	limits     sdk.Limits
	searchPath func() string

	life context.Context
	end  context.CancelCauseFunc

	mutex   sync.Mutex // orders additions to running before Close waits for it
	running sync.WaitGroup
}

// NewPool returns a pool whose plugins get searchPath() as their PATH.
func NewPool(limits sdk.Limits, searchPath func() string) *Pool {
	life, end := context.WithCancelCause(context.Background())
	return &Pool{limits: limits, searchPath: searchPath, life: life, end: end}
}

// Close kills every process, and lets no other start.
func (p *Pool) Close() {
	p.mutex.Lock()
	p.end(errClosed)
	p.mutex.Unlock()
	gone := make(chan struct{})
	go func() {
		p.running.Wait()
		close(gone)
	}()
	waitFor(gone, exitTimeout)
}

// Closed reports whether [Pool.Close] was called.
func (p *Pool) Closed() bool { return p.life.Err() != nil }

// DescribeSeconds is how long [Pool.Describe] waits, for a plugin that was asked
// for by name or for one that was only found.
func (p *Pool) DescribeSeconds(byName bool) int {
	if _, set := p.limits[sdk.LimitPluginSeconds]; set || byName {
		return p.limits.Of(sdk.LimitPluginSeconds)
	}
	return describeSeconds
}

// Describe starts a plugin, asks what it is, and stops it.
func (p *Pool) Describe(ctx context.Context, executable discovery.Executable, byName bool) (discovery.Description, error) {
	limited, release := withTimeLimit(ctx, p.DescribeSeconds(byName))
	defer release()
	if executable.IsScript {
		info, err := p.describeScript(limited, executable)
		if err != nil {
			return discovery.Description{}, withPluginName(ctx, executable, err)
		}
		return discovery.Description{Source: info}, nil
	}
	running, err := p.launch(limited, executable)
	if err != nil {
		return discovery.Description{}, withPluginName(ctx, executable, err)
	}
	running.stop(errRetired)
	return running.description, nil
}

// addProcess returns a process for the caller to start, unless the pool is closed.
func (p *Pool) addProcess(executable discovery.Executable) (*process, error) {
	environment := p.environment()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.Closed() {
		return nil, errClosed
	}
	added := newProcess(p.life, executable, environment)
	p.running.Go(func() { <-added.gone })
	return added, nil
}

func (p *Pool) environment() []string {
	// Of two entries the last counts. The blank ones would change go-plugin's handshake.
	return append(os.Environ(), "PATH="+p.searchPath(), "PLUGIN_CLIENT_CERT=", "PLUGIN_MULTIPLEX_GRPC=", "PLUGIN_UNIX_SOCKET_GROUP=")
}

// withTimeLimit sets no deadline, since gRPC would pass that on and the plugin's
// own error could then arrive first.
func withTimeLimit(ctx context.Context, seconds int) (context.Context, func()) {
	limited, cancel := context.WithCancelCause(ctx)
	const year = 365 * 24 * 60 * 60
	timer := time.AfterFunc(time.Duration(min(seconds, year))*time.Second, func() {
		cancel(faultf("did not answer: %w", &sdk.LimitError{Limit: sdk.LimitPluginSeconds, Max: seconds}))
	})
	return limited, func() {
		timer.Stop()
		cancel(nil)
	}
}

func waitFor(event <-chan struct{}, timeout time.Duration) {
	select {
	case <-event:
	case <-time.After(timeout):
	}
}

// failure is an error whose text is fit to show.
type failure struct {
	text   string
	causes []error
}

func (f *failure) Error() string   { return f.text }
func (f *failure) Unwrap() []error { return f.causes }

func faultf(format string, arguments ...any) error {
	cause := fmt.Errorf(format, arguments...)
	return &failure{text: cause.Error(), causes: []error{cause, dial.ErrFault}}
}

// withPluginName words an error for the user. A call that was cancelled is not the plugin's failure.
func withPluginName(ctx context.Context, executable discovery.Executable, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	text := executable.Title() + " " + printable(err.Error(), maxMessageBytes)
	return namedFailure{&failure{text: text, causes: []error{err}}, executable.Name}
}

// namedFailure tells a caller that its text already names the plugin.
type namedFailure struct {
	*failure
	name string
}

func (f namedFailure) Plugin() string { return f.name }
