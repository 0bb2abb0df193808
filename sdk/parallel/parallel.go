// Package parallel spreads work, such as reading many files, over the processors.
package parallel

import (
	"cmp"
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
	// Workers that take turns at neighbouring items would contend for their memory.
	batch := min(1+count/1024, 64)
	drain := func() {
		defer func() {
			if cause := recover(); cause != nil {
				raise := func() { panic(cause) }
				reraise.Store(&raise)
			}
		}()
		var scratch Scratch
		for ctx.Err() == nil {
			first := int(next.Add(int64(batch))) - batch
			if first >= count {
				return
			}
			for index := first; index < min(first+batch, count); index++ {
				work(&scratch, index)
			}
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

// Do runs some steps at once, and returns the error of the first in the list that failed.
func Do(ctx context.Context, steps ...func() error) error {
	errs := make([]error, len(steps))
	err := Each(ctx, len(steps), func(_ *struct{}, i int) { errs[i] = steps[i]() })
	return cmp.Or(err, cmp.Or(errs...))
}
