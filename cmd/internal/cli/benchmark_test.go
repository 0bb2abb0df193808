package cli

import (
	"testing"

	"github.com/spectool/spectool/cmd/internal/bench/generate"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

func BenchmarkLoadAndQueryHundredSpecs(b *testing.B) {
	project := generate.Project{Source: "leanspec", Shape: generate.Layered, Size: 100}
	root := b.TempDir()
	if err := project.Write(root); err != nil {
		b.Fatal(err)
	}
	registry := plugins.Open(plugins.Config{})
	defer registry.Close()
	asker := engine.Engine{Plugins: registry}
	b.ReportAllocs()
	for b.Loop() {
		opened, err := asker.Open(b.Context(), engine.Selection{Folders: []string{root}, Sources: []string{project.Source}})
		if err != nil {
			b.Fatal(err)
		}
		answer, err := opened.Ask(b.Context(),
			engine.Call{Question: "deps", Arguments: query.Arguments{"ref": sdk.String("10"), "mode": sdk.String("impact")}})
		if err != nil {
			b.Fatal(err)
		}
		answer.Document()
	}
}
