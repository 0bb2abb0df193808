// Package sdktest checks that a source or a renderer keeps the contract of
// package sdk. "spectool plugins verify" runs the same checks on an executable.
//
//	func TestConformance(t *testing.T) {
//		sdktest.Source(t, mySource{}, sdktest.Sample{Dir: "testdata/sample"})
//	}
package sdktest

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/contract"
)

// TB is the part of testing.TB that this package uses. It keeps package testing
// out of programs that run the checks.
type TB interface {
	Helper()
	Errorf(format string, arguments ...any)
	Fatalf(format string, arguments ...any)
	Context() context.Context
	TempDir() string
}

// Check is the outcome of one conformance check.
type Check struct {
	Name string
	// Problem is empty if the check passed.
	Problem string
	// Note names a likely mistake that spectool makes harmless. The check passes.
	Note string
}

// note is the outcome of a check that passes with a remark.
type note string

func (n note) Error() string { return string(n) }

// Source fails the test for each check of [CheckSource] that fails.
func Source(t TB, source sdk.Source, sample Sample) {
	t.Helper()
	checks, err := CheckSource(t.Context(), source, sample)
	report(t, checks, err)
}

// Renderer fails the test for each check of [CheckRenderer] that fails.
func Renderer(t TB, renderer sdk.Renderer) {
	t.Helper()
	checks, err := CheckRenderer(t.Context(), renderer)
	report(t, checks, err)
}

// Load writes files, a map of slash-separated names to contents, to a temporary
// project and asks the source for everything in it. An error or an invalid
// reply ends the test.
func Load(t TB, source sdk.Source, files map[string]string) *sdk.LoadReply {
	t.Helper()
	root := t.TempDir()
	if err := writeFiles(root, files); err != nil {
		t.Fatalf("%v", err)
	}
	reply, err := load(t.Context(), source, &sdk.LoadRequest{Root: root, Want: everything})
	if err != nil {
		t.Fatalf("Load: %v", err)
	}
	return reply
}

func report(t TB, checks []Check, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
	for _, check := range checks {
		if check.Problem != "" {
			t.Errorf("%s: %s", check.Name, check.Problem)
		}
	}
}

type step struct {
	name string
	run  func(context.Context) error
	// vital says that the later steps mean nothing if this one fails.
	vital bool
}

func runSteps(ctx context.Context, steps []step) ([]Check, error) {
	var checks []Check
	for _, step := range steps {
		check := Check{Name: step.name}
		err := step.run(ctx)
		if ctx.Err() != nil {
			return checks, ctx.Err()
		}
		if remark, isNote := errors.AsType[note](err); isNote {
			check.Note = string(remark)
			err = nil
		} else if err != nil {
			check.Problem = err.Error()
		}
		checks = append(checks, check)
		if err != nil && step.vital {
			break
		}
	}
	return checks, nil
}

// callTimeout outlasts the host's own limit for a call, whose message says more.
const callTimeout = 40 * time.Second

// guarded calls the plugin, and makes a fault of a panic or a hang.
func guarded[Reply any](call func() (Reply, error)) (Reply, error) {
	type outcome struct {
		reply Reply
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if recovered := recover(); recovered != nil {
				done <- outcome{err: contract.Panic(recovered)}
			}
		}()
		reply, err := call()
		done <- outcome{reply, err}
	}()
	select {
	case result := <-done:
		return result.reply, result.err
	case <-time.After(callTimeout):
		var none Reply
		return none, contract.Faultf("did not return within %v", callTimeout)
	}
}

func isFault(err error) bool { return errors.Is(err, contract.ErrFault) }

// concurrently runs a check several times at once, and returns one failure.
func concurrently(check func() error) error {
	failures := make([]error, 4)
	var group sync.WaitGroup
	for index := range failures {
		group.Go(func() { failures[index] = check() })
	}
	group.Wait()
	return cmp.Or(failures...)
}

// interrupted runs a check with contexts that end at various points of the
// call. The check may fail, but only with an error that the plugin returned.
func interrupted(ctx context.Context, check func(context.Context) error) error {
	for _, delay := range []time.Duration{0, 200 * time.Microsecond, 2 * time.Millisecond} {
		brief, cancel := context.WithCancel(ctx)
		if delay == 0 {
			cancel()
		}
		timer := time.AfterFunc(delay, cancel)
		err := check(brief)
		timer.Stop()
		cancel()
		if isFault(err) {
			return contract.Faultf("when cancelled: %w", err)
		}
	}
	if err := check(ctx); err != nil {
		return contract.Faultf("after a cancelled call: %w", err)
	}
	return nil
}

// checkDescription does not ask for a version, since a built-in has that of spectool.
func checkDescription(description string) error {
	if description == "" {
		return errors.New("the description is empty")
	}
	return nil
}
