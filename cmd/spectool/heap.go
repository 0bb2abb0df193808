package main

import (
	"runtime"
	"runtime/debug"
)

// delayFirstCollection lets the heap reach 48 MB before it is first collected. Most
// commands end below that, and would spend a fifth of their time on collections of a few MB.
func delayFirstCollection() {
	const percentOf4MB = 1200
	usual := debug.SetGCPercent(percentOf4MB)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
