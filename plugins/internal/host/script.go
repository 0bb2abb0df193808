package host

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/dial"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/graph"
)

const (
	maxDescriptionBytes = 256 << 10
	// outputTimeout is longer than pipeTimeout, since a script's last bytes are a part of its reply.
	outputTimeout = 1500 * time.Millisecond
	onlyJSON      = "stdout must hold only the JSON, so print anything else to stderr"
)

// errFinished ends the life of a script that exited with status 0.
var errFinished = errors.New("finished")

// scriptCall is one run of a script.
type scriptCall struct {
	verb  string
	input []byte
	// tooLarge is the error for more than maxBytes of output.
	maxBytes int
	tooLarge error
	// parse takes the output of a run that succeeded.
	parse func(output []byte) error
}

func (p *Pool) runScript(ctx context.Context, executable discovery.Executable, call scriptCall) error {
	running, err := p.addProcess(executable)
	if err != nil {
		return err
	}
	output := &scriptOutput{call: call, nextCheck: firstCheckBytes, stop: running.end}
	command := running.command(call.verb)
	command.Stdin = bytes.NewReader(call.input)
	command.Stdout = output
	command.WaitDelay = outputTimeout
	running.start(command)
	select {
	case <-ctx.Done():
	case <-running.life.Done():
	}
	running.stop(context.Cause(ctx))
	if err = context.Cause(running.life); errors.Is(err, errFinished) {
		if err = call.parse(output.data); err == nil {
			return nil
		}
	}
	return running.withStderr(err)
}

// firstCheckBytes is the size at which a script's output is first checked for being JSON.
const firstCheckBytes = 512 << 10

// scriptOutput keeps what a script prints. It stops a script whose output is too large, or
// is already known to be no JSON. That is checked whenever the output has doubled.
type scriptOutput struct {
	call      scriptCall
	stop      func(cause error)
	data      []byte
	nextCheck int
	stopped   bool
}

func (o *scriptOutput) Write(data []byte) (int, error) {
	if o.stopped {
		return len(data), nil
	}
	var fault error
	if len(o.data)+len(data) > o.call.maxBytes {
		fault = o.call.tooLarge
	} else if o.data = append(o.data, data...); len(o.data) >= o.nextCheck {
		if start := o.data[:o.nextCheck]; !startsJSON(textfile.Decode(start)) {
			fault = o.call.parse(start)
		}
		o.nextCheck *= 2
	}
	if fault != nil {
		o.stopped = true
		o.stop(fault)
	}
	return len(data), nil
}

// startsJSON reports whether text is one JSON value, or the start of one.
func startsJSON(text []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(text))
	var value json.RawMessage
	if err := decoder.Decode(&value); err != nil {
		return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
	}
	return len(bytes.TrimSpace(text[decoder.InputOffset():])) == 0
}

func (p *Pool) describeScript(ctx context.Context, executable discovery.Executable) (info sdk.SourceInfo, err error) {
	err = p.runScript(ctx, executable, scriptCall{
		verb: "describe", maxBytes: maxDescriptionBytes, tooLarge: faultf("printed a description of over %d KiB", maxDescriptionBytes>>10),
		parse: func(output []byte) (err error) {
			if info, err = parseDescription(textfile.Decode(output)); err != nil {
				return faultf("printed no description: %w", err)
			}
			info.Name = cmp.Or(info.Name, executable.Name)
			return cmp.Or(dial.CheckSourceInfo(info), checkName(executable, info.Name))
		},
	})
	return info, err
}

func (p *Plugin) loadScript(ctx context.Context, request *sdk.LoadRequest) (reply *sdk.LoadReply, err error) {
	info := p.Description().Source
	limits := p.pool.limits
	if err := cmp.Or(p.permit(ctx), checkMarkersConfined(request, info.Markers)); err != nil {
		return nil, err
	}
	input, err := encodeRequest(request, info.Options)
	if err != nil {
		return nil, err
	}
	limited, release := withTimeLimit(ctx, limits.Of(sdk.LimitPluginSeconds))
	defer release()
	err = p.pool.runScript(limited, p.executable, scriptCall{
		verb: "load", input: input,
		maxBytes: limits.Of(sdk.LimitDataBytes), tooLarge: faultf("sent a reply %w", limits.Exceeded(sdk.LimitDataBytes)),
		parse: func(output []byte) (err error) {
			printed := &sdk.LoadRequest{Root: request.Root, Want: request.Want, Limits: limits, Input: &sdk.Input{Data: output}}
			if reply, err = graph.New().Load(ctx, printed); err != nil {
				// The outer error only adds the input's name, and this one has none.
				return noGraph(cmp.Or(errors.Unwrap(err), err), output)
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	if err := checkReplyConfined(request, reply); err != nil {
		return nil, err
	}
	return reply, nil
}

func noGraph(cause error, output []byte) error {
	if text := bytes.TrimSpace(textfile.Decode(output)); len(text) > 0 && (text[0] != '{' || text[len(text)-1] != '}') {
		return faultf("printed no graph: %w; %s", cause, onlyJSON)
	}
	return faultf("printed no graph: %w", cause)
}

// checkMarkersConfined does for a script, before it runs, a part of what package textfile does for a Go plugin.
func checkMarkersConfined(request *sdk.LoadRequest, markers []string) error {
	if len(request.Confine) == 0 {
		return nil
	}
	paths := map[string]bool{}
	for _, marker := range markers {
		if found := discovery.FindMarker(request.Root, marker); found != "" {
			relative, _ := filepath.Rel(request.Root, found)
			paths[filepath.ToSlash(relative)] = true
		}
	}
	return checkConfined(request, paths)
}

// checkReplyConfined withholds a reply that rests on a file outside the confinement.
func checkReplyConfined(request *sdk.LoadRequest, reply *sdk.LoadReply) error {
	if len(request.Confine) == 0 {
		return nil
	}
	paths := map[string]bool{}
	for _, path := range reply.Read {
		paths[path] = true
	}
	for index := range reply.Nodes {
		paths[reply.Nodes[index].File] = true
	}
	for index := range reply.Diagnostics {
		paths[reply.Diagnostics[index].File] = true
	}
	return checkConfined(request, paths)
}

func checkConfined(request *sdk.LoadRequest, paths map[string]bool) error {
	confined := textfile.NewReader(request)
	free := textfile.NewReader(&sdk.LoadRequest{Root: request.Root})
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if _, refused := confined.Stat(path); refused == nil {
			continue
		}
		if _, err := free.Stat(path); err == nil {
			return fmt.Errorf("reads %s, which is outside the folders that may be read", path)
		}
	}
	return nil
}
