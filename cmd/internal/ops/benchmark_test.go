package ops

import (
	"testing"

	"github.com/spectool/spectool/cmd/internal/bench/generate"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

func BenchmarkLoadAndQueryHundredSpecs(b *testing.B) {
	project, root := generate.Project{Source: "leanspec", Shape: generate.Layered, Size: 100}, b.TempDir()
	if err := project.Write(root, func(string) {}); err != nil {
		b.Fatal(err)
	}
	host := &workspace.Host{Registry: plugins.Open(plugins.Config{}), WorkingDir: root}
	defer host.Registry.Close()
	b.ReportAllocs()
	for b.Loop() {
		opened, err := host.Open(b.Context(), workspace.Selection{Folders: []string{root}, Sources: []string{project.Source}})
		if err != nil {
			b.Fatal(err)
		}
		answer, err := (&Session{Workspace: opened}).Deps(b.Context(), DepsRequest{Ref: "10", Mode: Impact, Depth: DefaultDepth})
		if err != nil {
			b.Fatal(err)
		}
		answer.Result(sdk.ViewDocument)
	}
}
