package plugins

import (
	"context"
	"errors"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/plugins/internal/host"
	"github.com/spectool/spectool/plugins/internal/scaffold"
	"github.com/spectool/spectool/sdk/sdktest"
)

// Scaffold writes the Go module of a new "source" or "renderer", or a Python "script",
// to dir, and returns the paths of its files. It never overwrites one. An empty dir means
// spectool-KIND-NAME. A module builds against sdkCheckout, the root of a clone
// of spectool; if that is empty, one is sought upward from the working folder.
func Scaffold(kind, name, dir, sdkCheckout string) (files []string, err error) {
	return scaffold.Write(kind, name, dir, sdkCheckout)
}

// Check is the outcome of one conformance check.
type Check = sdktest.Check

// Verify runs the executable at path, wherever it lies, through the checks of
// package sdktest. Most checks of a source need sample, a small project in its
// format, and are left out without one. An error means that the checks could not
// run; a plugin that does not start fails the first check.
func Verify(ctx context.Context, path, sample string) (Plugin, []Check, error) {
	executable, err := discovery.At(path)
	if err != nil {
		return Plugin{}, nil, err
	}
	if sample != "" && executable.Kind != discovery.KindSource {
		return Plugin{}, nil, errors.New("only a source takes a sample project, and this is a renderer")
	}
	pool := host.NewPool(nil, new(discovery.Fence).SearchPath)
	defer pool.Close()

	var description discovery.Description
	start := Check{Name: "start and handshake", Problem: executable.Problem}
	if start.Problem == "" {
		if description, err = pool.Describe(ctx, executable, true); err != nil {
			start.Problem = err.Error()
		}
	}
	listing := externalListing(executable, description)
	checks := []Check{start}
	if listing.Problem = start.Problem; start.Problem != "" {
		return listing, checks, ctx.Err()
	}

	var outcomes []sdktest.Check
	if hosted := pool.Plugin(executable, description, host.Hooks{}); executable.Kind == discovery.KindSource {
		outcomes, err = sdktest.CheckSource(ctx, host.Source{Plugin: hosted}, sdktest.Sample{Dir: sample})
	} else {
		outcomes, err = sdktest.CheckRenderer(ctx, host.Renderer{Plugin: hosted})
	}
	return listing, append(checks, outcomes...), err
}
