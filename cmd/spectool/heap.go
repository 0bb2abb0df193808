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
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(growthPercent(live[0].Value.Uint64()))
		afterCollection()
	}, struct{}{})
}

// growthPercent lets a heap grow to the ceiling for its size, but at most threefold.
// Near or past a ceiling, where memory matters more than time, it grows by little.
func growthPercent(liveBytes uint64) int {
	const leastRoom, lowCeiling, highCeiling = 64 << 20, 320 << 20, 800 << 20
	live, ceiling := max(int64(liveBytes), 1), int64(lowCeiling)
	if live > lowCeiling+leastRoom {
		ceiling = highCeiling
	}
	return int(min(200, 100*max(ceiling-live, leastRoom, live/16)/live))
}
