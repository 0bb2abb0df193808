package footprint

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// BenchmarkHistoryBound reports what a footprint costs after 100,000 commits, as a multiple of its cost after 10,000.
// Only the last 2,000 are read, so it should be near 1.
func BenchmarkHistoryBound(b *testing.B) {
	var files []string
	for i := range 500 {
		files = append(files, fmt.Sprintf("src/area%d/file%d.ts", i%20, i))
	}
	w := newWorld(files...)
	for i := range 200 {
		w.spec(fmt.Sprint("task-", i), sdk.StateOpen, "Change an area", "")
	}
	roots := []string{longHistory(b, files, 10_000), longHistory(b, files, 100_000)}
	spent := [2]time.Duration{}
	for b.Loop() {
		for i, root := range roots {
			start := time.Now()
			graph := w.graph()
			layout := &query.Layout{Projects: []query.Project{{Name: "p", Root: root}}}
			history, err := attribution.NewLoader(b.Context(), layout).Index(b.Context(), graph)
			if err != nil {
				b.Fatal(err)
			}
			if x := New(&query.Layout{}, graph, history, nil); len(x.Files(vertex(b, x, "task-7"), 10)) != 10 {
				b.Fatal("no footprint")
			}
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "100k/10k")
}

func longHistory(b *testing.B, files []string, commits int) string {
	b.Helper()
	var stream strings.Builder
	for i := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\n", 1_000_000_000+i)
		fmt.Fprintf(&stream, "data <<END\ntask-%d: work\nEND\n", i%200)
		for _, step := range []int{1, 7, 31} {
			fmt.Fprintf(&stream, "M 644 inline %s\ndata <<END\n%d\nEND\n", files[i*step%len(files)], i)
		}
	}
	root := gittest.New(b).Root
	command := exec.CommandContext(b.Context(), "git", "-C", root, "fast-import", "--quiet")
	command.Stdin = strings.NewReader(stream.String())
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return root
}
