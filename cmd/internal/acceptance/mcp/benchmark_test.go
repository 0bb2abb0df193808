//go:build unix

package mcp_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func processorTime(process *exec.Cmd) time.Duration {
	return process.ProcessState.UserTime() + process.ProcessState.SystemTime()
}

// withoutAdvice leaves out of an answer what each front end words in its own way.
func withoutAdvice(tb testing.TB, answer []byte) string {
	tb.Helper()
	var compact bytes.Buffer
	must(tb, json.Compact(&compact, answer))
	return regexp.MustCompile(`"fix":"[^"]*"`).ReplaceAllString(compact.String(), "")
}

// BenchmarkRepeatedDeps compares a call to a running server with a fresh run of
// the command line. Both ratios should be at most 0.25. The server's processor
// time includes its start and its first call, so run some thousands of calls.
func BenchmarkRepeatedDeps(b *testing.B) {
	const (
		reference = "184"
		coldRuns  = 40
	)
	project := testenv.Corpus(b, "leanspec/lean-spec")
	programs := testenv.Build(b, "./cmd/spectool")
	m := newMachine(b)
	m.spectool = programs + "/spectool"

	var want []byte
	var coldProcessor time.Duration
	started := time.Now()
	for range coldRuns {
		cold := exec.CommandContext(b.Context(), m.spectool, "-C", project, "deps", reference, "--json")
		var err error
		want, err = cold.Output()
		must(b, err)
		coldProcessor += processorTime(cold)
	}
	coldWall := time.Since(started)

	server := m.serve(m.write("elsewhere"))
	ask := func() string { return server.call("deps", args{"project_path": project, "specPath": reference}).text() }
	first := ask()
	got := withoutAdvice(b, []byte(first))
	if want := withoutAdvice(b, want); got != want {
		b.Fatalf("got %s, want %s", got, want)
	}
	for b.Loop() {
		if got := ask(); got != first {
			b.Fatalf("got %s, want %s", got, first)
		}
	}
	server.close()
	ratio := func(warm, cold time.Duration) float64 {
		return (warm.Seconds() / float64(b.N)) / (cold.Seconds() / coldRuns)
	}
	b.ReportMetric(ratio(b.Elapsed(), coldWall), "wall-ratio")
	b.ReportMetric(ratio(processorTime(server.process), coldProcessor), "cpu-ratio")
	b.ReportMetric(float64(processorTime(server.process).Microseconds())/float64(b.N), "cpu-µs/call")
	b.ReportMetric(float64(coldProcessor.Microseconds())/coldRuns, "cpu-µs/cold-run")
}
