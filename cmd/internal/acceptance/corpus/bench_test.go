package corpus_test

import (
	"io"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/renderers/text"
	"github.com/spectool/spectool/sdk"
)

// BenchmarkPlan is for profiles. The bench command measures the targets.
func BenchmarkPlan(b *testing.B) {
	asker := engine.Engine{Sources: plugins.BuiltinSources(), Renderers: []sdk.Renderer{text.New()}}
	for _, project := range projects {
		b.Run(project.folder, func(b *testing.B) {
			b.ReportAllocs()
			for selection := project.selection(b); b.Loop(); {
				run(b, asker, selection, engine.Call{Question: "plan"}, "text", io.Discard)
			}
		})
	}
}
