package html_test

import (
	"encoding/json"
	"path/filepath"
	"testing"
	"time"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// timing is in milliseconds.
type timing struct {
	Selector        string
	Wall, Processor float64
}

// BenchmarkLargePage measures pages of 10,000 nodes: the time to write one against
// that of `render --json`, and in a browser the time to open it and the slowest click.
func BenchmarkLargePage(b *testing.B) {
	tools := install(b, "renderer-html")
	for _, each := range []struct {
		name     string
		generate func(testing.TB, int) string
		args     []string
	}{
		{"specs", generateSpecs, []string{"render"}},
		{"code", generateCode, []string{"render", "--kind", "file"}},
	} {
		b.Run(each.name, func(b *testing.B) {
			project := each.generate(b, 10_000)
			pages := b.TempDir()
			timed := func(format string) ([]byte, time.Duration) {
				start := time.Now()
				return tools.run(b, project, append(each.args, "-f", format)...), time.Since(start)
			}
			page, _ := timed("html")
			var forJSON, forPage time.Duration
			for b.Loop() {
				_, one := timed("json")
				_, other := timed("html")
				forJSON += one
				forPage += other
			}
			testenv.WriteFile(b, filepath.Join(pages, "large.html"), page)
			var measured struct {
				Opening timing
				Clicks  []timing
			}
			if err := json.Unmarshal(browse(b, "html-timing.mjs", pages), &measured); err != nil {
				b.Fatal(err)
			}
			var slowest timing
			for _, click := range measured.Clicks {
				slowest.Wall = max(slowest.Wall, click.Wall)
				slowest.Processor = max(slowest.Processor, click.Processor)
			}
			b.Logf("%v", measured.Clicks)
			b.ReportMetric(float64(forJSON.Milliseconds())/float64(b.N), "json-ms")
			b.ReportMetric(float64(forPage.Milliseconds())/float64(b.N), "html-ms")
			b.ReportMetric(float64(forPage)/float64(5*forJSON+time.Duration(b.N)*time.Second), "of-allowance")
			b.ReportMetric(measured.Opening.Wall, "open-ms")
			b.ReportMetric(measured.Opening.Processor, "open-cpu-ms")
			b.ReportMetric(slowest.Wall, "click-ms")
			b.ReportMetric(slowest.Processor, "click-cpu-ms")
			b.ReportMetric(float64(len(page))/1e6, "MB")
		})
	}
}
