package host

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/dial"
)

var errRetired = errors.New("was stopped, because it is no longer needed")

// Plugin is an executable that starts on its first call, stays warm, and starts
// again after a failure. A script runs once for each call. It is safe for concurrent use.
type Plugin struct {
	pool       *Pool
	executable discovery.Executable
	hooks      Hooks

	description atomic.Pointer[discovery.Description]
	launching   chan struct{} // a lock that a cancelled call can stop waiting for

	mutex   sync.Mutex
	current *session
	calls   int // in flight
	retired bool
}

// Hooks let a plugin's owner take part in its calls. Either may be nil.
type Hooks struct {
	// Permit can refuse a call.
	Permit func() error
	// Started gets what a new process says of itself. A script's answer can
	// change while the script does not.
	Started func(discovery.Description)
}

// Plugin returns the handle of an executable. It does not start the process.
func (p *Pool) Plugin(executable discovery.Executable, description discovery.Description, hooks Hooks) *Plugin {
	plugin := &Plugin{pool: p, executable: executable, hooks: hooks, launching: make(chan struct{}, 1)}
	plugin.description.Store(&description)
	return plugin
}

// Description returns the latest that is known, and starts nothing.
func (p *Plugin) Description() discovery.Description { return *p.description.Load() }

// Retire stops the process once the calls in flight have ended. A later call
// still works, but leaves nothing running.
func (p *Plugin) Retire() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.retired = true
	p.count(0)
}

// count changes the number of calls in flight. The mutex must be held.
func (p *Plugin) count(change int) {
	if p.calls += change; p.calls == 0 && p.retired && p.current != nil {
		p.current.end(errRetired)
	}
}

func (p *Plugin) call(ctx context.Context, method func(context.Context, dial.Client) error) error {
	p.mutex.Lock()
	p.count(+1)
	p.mutex.Unlock()
	defer func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.count(-1)
	}()

	retry, err := p.attempt(ctx, method)
	if retry {
		_, err = p.attempt(ctx, method)
	}
	if err != nil {
		return withPluginName(ctx, p.executable, err)
	}
	return nil
}

// attempt makes one call. It asks for a retry if the process died while it served other
// calls too, since any of those may have been the cause.
// Calls change nothing, so a retry is safe.
func (p *Plugin) attempt(ctx context.Context, method func(context.Context, dial.Client) error) (retry bool, err error) {
	if err := p.permit(ctx); err != nil {
		return false, err
	}
	limited, release := withTimeLimit(ctx, p.pool.limits.Of(sdk.LimitPluginSeconds))
	defer release()
	running, err := p.session(limited)
	if err != nil {
		return false, err
	}
	running.calls.Add(1)
	running.output.beginCall()
	if err = method(limited, running.client); err == nil || ctx.Err() != nil {
		return false, err
	}
	return errors.Is(err, dial.ErrDisconnected) && running.calls.Load() > 1, running.diagnose(limited, err)
}

func (p *Plugin) permit(ctx context.Context) error {
	if ctx.Err() != nil || p.hooks.Permit == nil {
		return ctx.Err()
	}
	return p.hooks.Permit()
}

func (p *Plugin) session(ctx context.Context) (*session, error) {
	select {
	case p.launching <- struct{}{}:
		defer func() { <-p.launching }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	p.mutex.Lock()
	running := p.current
	p.mutex.Unlock()
	if running != nil && running.life.Err() == nil {
		return running, nil
	}
	running, err := p.pool.launch(ctx, p.executable)
	if err != nil {
		return nil, err
	}
	p.mutex.Lock()
	p.current = running
	p.mutex.Unlock()
	description := running.description
	p.description.Store(&description)
	if p.hooks.Started != nil {
		p.hooks.Started(description)
	}
	return running, nil
}

// Source is a plugin as an [sdk.Source].
type Source struct{ Plugin *Plugin }

// Describe returns the cached description, without starting the plugin.
func (s Source) Describe() sdk.SourceInfo { return s.Plugin.Description().Source }

// Load returns a valid graph, or an error that names the plugin.
func (s Source) Load(ctx context.Context, request *sdk.LoadRequest) (reply *sdk.LoadReply, err error) {
	if s.Plugin.executable.IsScript {
		if reply, err = s.Plugin.loadScript(ctx, request); err != nil {
			return nil, withPluginName(ctx, s.Plugin.executable, err)
		}
		return reply, nil
	}
	err = s.Plugin.call(ctx, func(ctx context.Context, client dial.Client) (err error) {
		reply, err = client.Load(ctx, request)
		return err
	})
	return reply, err
}

// Renderer is a plugin as an [sdk.Renderer].
type Renderer struct{ Plugin *Plugin }

// Describe returns the cached description, without starting the plugin.
func (r Renderer) Describe() sdk.RendererInfo { return r.Plugin.Description().Renderer }

// Render writes only once the plugin has succeeded. So a failure leaves no half
// of a drawing, and a slow reader does not use up the plugin's time.
func (r Renderer) Render(ctx context.Context, request *sdk.RenderRequest, out io.Writer) (reply *sdk.RenderReply, err error) {
	var output bytes.Buffer
	err = r.Plugin.call(ctx, func(ctx context.Context, client dial.Client) (err error) {
		output.Reset()
		reply, err = client.Render(ctx, request, &output)
		return err
	})
	if err == nil {
		_, err = output.WriteTo(out)
	}
	if err != nil {
		return nil, err
	}
	return reply, nil
}
