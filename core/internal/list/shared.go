package list

import (
	"sync"
	"sync/atomic"
)

// Share is how many items are worth a goroutine.
const Share = 8 << 10

// InShares divides the indexes below count into runs, and calls work for all of them at
// once. In a large graph each look-up waits for memory, so the processors share them.
// A panic in work is raised again in the caller, so that a server can outlive it.
func InShares(count int, work func(first, end int)) {
	var (
		others  sync.WaitGroup
		reraise atomic.Pointer[func()]
	)
	for first := Share; first < count; first += Share {
		others.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					reraise.Store(new(func() { panic(cause) }))
				}
			}()
			work(first, min(first+Share, count))
		})
	}
	work(0, min(Share, count))
	others.Wait()
	if raise := reraise.Load(); raise != nil {
		(*raise)()
	}
}

// Fill sets each item on every processor, so fill must be safe for concurrent use. It returns the items.
func Fill[Item any](items []Item, fill func(index int, item *Item)) []Item {
	InShares(len(items), func(first, end int) {
		for i := first; i < end; i++ {
			fill(i, &items[i])
		}
	})
	return items
}

// MapShared is [Map] by way of [Fill].
func MapShared[From, To any](items []From, convert func(From) To) []To {
	return Fill(make([]To, len(items)), func(i int, item *To) { *item = convert(items[i]) })
}
