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

// growthPercent lets a heap grow by three tenths, or by 64 MB if that is more and at most doubles it.
// From 800 MB on, where memory matters more than time, a sixteenth takes the place of the three tenths.
func growthPercent(liveBytes uint64) int {
	const leastRoom, large = 64 << 20, 800 << 20
	live := max(int64(liveBytes), 1)
	room := max(leastRoom, live/16, min(live*3/10, large-live))
	return int(min(100, 100*room/live))
}
