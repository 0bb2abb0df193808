// Package cli is the command line: it turns arguments into a call to the engine,
// and the answer into output and an exit code.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// The exit codes.
const (
	exitAnswered    = 0
	exitUnanswered  = 1
	exitUsage       = 2
	exitGate        = 3
	exitInterrupted = 130
)

// errGate ends a command whose gate found something, which it has already shown.
var errGate = errors.New("a gate found something")

// Streams are a run's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Main runs the process's command line and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second interrupt ends the process at once.
	defer context.AfterFunc(ctx, stop)()
	// A closed pipe must be an error and not a signal, so that plugins are stopped.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	streams := Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	workingDir, err := os.Getwd()
	if err != nil {
		return exitCode(ctx, streams, fmt.Errorf("cannot tell the working folder: %w", err))
	}
	return Run(ctx, os.Args[1:], workingDir, streams)
}

// Run runs one command line in a folder, and returns its exit code. It offers
// more questions beside its own.
func Run(ctx context.Context, args []string, workingDir string, streams Streams, more ...*query.Question) int {
	limits, err := limitsFrom(os.Getenv)
	if err != nil {
		return exitCode(ctx, streams, err)
	}
	registry := plugins.Open(plugins.Config{Limits: limits})
	defer registry.Close()
	run := newApp(streams, registry, more)
	run.engine.Limits = limits
	run.engine.WorkingDir = workingDir
	return exitCode(ctx, streams, run.execute(ctx, args))
}

// exitCode is the one place that turns an error into a message and a code.
func exitCode(ctx context.Context, streams Streams, err error) int {
	switch {
	case err == nil || isClosedPipe(err):
		return exitAnswered
	case errors.Is(err, errGate):
		return exitGate
	case ctx.Err() != nil:
		return exitInterrupted
	}
	_, _ = fmt.Fprintln(streams.Err, "Error: "+withoutControls(err.Error()))
	if query.ErrorOf(err).Kind == query.Usage {
		return exitUsage
	}
	return exitUnanswered
}

// limitsFrom reads the limits from the environment. They are not in spectool.yaml,
// because a project must not raise the limits that guard against it.
func limitsFrom(getenv func(string) string) (sdk.Limits, error) {
	limits := sdk.Limits{}
	for _, limit := range []sdk.Limit{
		sdk.LimitFrontmatterBytes, sdk.LimitSourceFileBytes, sdk.LimitDataBytes,
		sdk.LimitNesting, sdk.LimitNodes, sdk.LimitPluginSeconds,
	} {
		text := getenv(string(limit))
		if text == "" {
			continue
		}
		value, err := strconv.Atoi(text)
		if err != nil || value < 1 {
			return nil, query.Errorf(query.Usage, "%s must be a whole number above 0, not %q", limit, text)
		}
		limits[limit] = min(value, max(math.MaxInt>>31, math.MaxInt32)) // room to turn seconds into nanoseconds
	}
	return limits, nil
}
