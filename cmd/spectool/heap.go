package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollections sets how far the heap may grow before it is collected, unless the user has.
//
// Most commands end below 256 MB, and would spend a fifth of their time on collections of
// a few MB. A large graph is live to the end, and by Go's default would take twice its size.
func paceCollections() {
	const firstPercentOf4MB = 6400
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(firstPercentOf4MB)
		afterCollection()
	}
}

func afterCollection() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
		metrics.Read(samples)
		debug.SetGCPercent(growthPercent(samples[0].Value.Uint64(), samples[1].Value.Uint64()))
		afterCollection()
	}, struct{}{})
}

// growthPercent lets a heap grow to a ceiling, but at most threefold, and by little once it is near or past that.
// The low ceiling gives way to the high one for a heap that outgrows it, and for work that needs many collections.
func growthPercent(liveBytes, collections uint64) int {
	const leastRoom, lowCeiling, highCeiling, many = 64 << 20, 320 << 20, 800 << 20, 6
	live, ceiling := max(int64(liveBytes), 1), int64(lowCeiling)
	if live > lowCeiling+leastRoom || collections >= many {
		ceiling = highCeiling
	}
	return int(min(200, 100*max(ceiling-live, leastRoom, live/16)/live))
}
