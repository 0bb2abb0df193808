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

// growthPercent lets a heap double, but grow by no more than 64 MB or a sixteenth, whichever is greater.
func growthPercent(liveBytes uint64) int {
	const room = 64 << 20
	return int(min(100, max(100/16, 100*room/max(liveBytes, 1))))
}
