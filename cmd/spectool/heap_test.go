package main

import "testing"

func TestAHeapGrowsByLessAsItNearsACeiling(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 200, 32: 200, 160: 100, 320: 20, 400: 100, 700: 14, 800: 8, 4096: 6} {
		if got := growthPercent(megabytes<<20, 1); got != want {
			t.Errorf("a heap of %d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
}

func TestLongWorkGetsTheHighCeiling(t *testing.T) {
	if got := growthPercent(320<<20, 20); got != 150 {
		t.Errorf("a heap of 320 MB may grow by %d%%, want 150%%", got)
	}
}
