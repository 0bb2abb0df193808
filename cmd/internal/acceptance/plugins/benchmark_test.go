//go:build unix

package plugins_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
)

func chainOfSpecs(count int) map[string]string {
	files := make(map[string]string, count)
	for index := range count {
		files[fmt.Sprintf("specs/%06d-step/README.md", index)] = fmt.Sprintf(
			"---\nstatus: planned\npriority: high\ntags: [core, api]\ndepends_on: [%06d-step, %06d-step]\n---\n# Step %d of the chain\n",
			max(0, index-1), index/2, index)
	}
	return files
}

// cpuTime is what this process, and its children that have ended, have used.
func cpuTime(b *testing.B) (total time.Duration) {
	b.Helper()
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// compare runs the two by turns, and reports the ratios of their median times.
func compare(b *testing.B, base, other func()) {
	b.Helper()
	base()
	other()
	var wall, cpu [2][]time.Duration
	for b.Loop() {
		for index, run := range []func(){base, other} {
			runtime.GC()
			start := time.Now()
			used := cpuTime(b)
			run()
			wall[index] = append(wall[index], time.Since(start))
			cpu[index] = append(cpu[index], cpuTime(b)-used)
		}
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	for clock, times := range map[string][2][]time.Duration{"wall": wall, "cpu": cpu} {
		b.ReportMetric(median(times[0]), clock+"-base-ms")
		b.ReportMetric(median(times[1])/median(times[0]), clock+"-ratio")
	}
}

// BenchmarkUnneededPlugins compares the time of a command on 300 specs with
// ten installed plugins to its time with none. The target is a ratio below 1.1.
func BenchmarkUnneededPlugins(b *testing.B) {
	m := newMachineWithCLI(b)
	must(b, os.Remove(m.project+"/"+standInMarker))
	m.write(chainOfSpecs(300))
	for index := range 10 {
		m.install(m.bin, fmt.Sprintf("source-idle-%d", index))
	}
	with := func(pluginPath string) func() {
		cache := b.TempDir()
		return func() {
			command := m.command("deps", "000150-step")
			command.Env = append(os.Environ(), "SPECTOOL_PLUGIN_PATH="+pluginPath, "HOME="+cache)
			must(b, command.Run())
		}
	}
	compare(b, with(""), with(m.bin))
	m.expectStarts(10)
}

// BenchmarkLargeGraph compares the time to load 100,000 specs through a
// plugin, its start included, to the time in process. The target is a ratio of
// at most 2.
func BenchmarkLargeGraph(b *testing.B) {
	const specs = 100_000
	m := newMachine(b, "source-outer-leanspec")
	m.write(chainOfSpecs(specs))
	through := func(name string) func() {
		return func() {
			registry := m.open(nil)
			defer registry.Close()
			reply, err := m.source(registry, name).Load(b.Context(), m.request())
			if err != nil || len(reply.Nodes) != specs {
				b.Fatalf("the graph is not whole: %v", err)
			}
		}
	}
	compare(b, through("leanspec"), through("outer-leanspec"))
}
