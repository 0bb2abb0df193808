package formats_test

import (
	"testing"

	"github.com/spectool/spectool/sdk"
)

// BenchmarkLoad is for profiles of the readers. The bench command measures the targets.
func BenchmarkLoad(b *testing.B) {
	for _, project := range projects {
		b.Run(project.folder, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				project.load(b, sdk.ContentSpecs|sdk.ContentTasks|sdk.ContentProgress)
			}
		})
	}
}
