package list

import "sync"

// Share is how many items are worth a goroutine.
const Share = 8 << 10

// InShares divides the indexes below count into runs, and calls work for all of them at
// once. In a large graph each look-up waits for memory, so the processors share them.
func InShares(count int, work func(first, end int)) {
	var others sync.WaitGroup
	for first := Share; first < count; first += Share {
		others.Go(func() { work(first, min(first+Share, count)) })
	}
	work(0, min(Share, count))
	others.Wait()
}

// MapShared is [Map] on every processor, so convert must be safe for concurrent use.
func MapShared[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	InShares(len(items), func(first, end int) {
		for i := first; i < end; i++ {
			converted[i] = convert(items[i])
		}
	})
	return converted
}
