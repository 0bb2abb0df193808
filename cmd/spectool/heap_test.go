package main

import "testing"

func TestALargerHeapGrowsByASmallerShare(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 100, 32: 100, 128: 50, 500: 30, 700: 14, 800: 8, 4096: 6} {
		if got := growthPercent(megabytes << 20); got != want {
			t.Errorf("a heap of %d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
}
