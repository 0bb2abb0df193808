// Package parallel spreads a source's per-file work over the processors.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every index below count, and stops early if ctx ends.
// Every worker has a Scratch of its own, which starts as the zero value and is
// kept between its calls. A panic in work is raised again in the caller.
func Each[Scratch any](ctx context.Context, count int, work func(scratch *Scratch, index int)) error {
	var (
		next    atomic.Int64
		others  sync.WaitGroup
		reraise atomic.Pointer[func()]
	)
	drain := func() {
		defer func() {
			if cause := recover(); cause != nil {
				raise := func() { panic(cause) }
				reraise.Store(&raise)
			}
		}()
		var scratch Scratch
		for ctx.Err() == nil {
			index := int(next.Add(1)) - 1
			if index >= count {
				return
			}
			work(&scratch, index)
		}
	}
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
	if raise := reraise.Load(); raise != nil {
		(*raise)()
	}
	return ctx.Err()
}
