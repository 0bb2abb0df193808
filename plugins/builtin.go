package plugins

import (
	"github.com/spectool/spectool/renderers/dot"
	"github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/renderers/markdown"
	"github.com/spectool/spectool/renderers/mermaid"
	"github.com/spectool/spectool/renderers/sarif"
	"github.com/spectool/spectool/renderers/text"
	"github.com/spectool/spectool/renderers/toon"
	"github.com/spectool/spectool/renderers/tree"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/bmad"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/codegraph"
	"github.com/spectool/spectool/sources/conductor"
	"github.com/spectool/spectool/sources/documents"
	"github.com/spectool/spectool/sources/flow"
	"github.com/spectool/spectool/sources/graph"
	"github.com/spectool/spectool/sources/gsd"
	"github.com/spectool/spectool/sources/kiro"
	"github.com/spectool/spectool/sources/leanspec"
	"github.com/spectool/spectool/sources/openspec"
	"github.com/spectool/spectool/sources/rpg"
	"github.com/spectool/spectool/sources/speckit"
	"github.com/spectool/spectool/sources/superpowers"
	"github.com/spectool/spectool/sources/taskmaster"
)

// BuiltinSources returns the sources that need no discovery, in order of
// precedence: the first to use an id keeps it.
func BuiltinSources() []sdk.Source {
	return []sdk.Source{
		leanspec.New(),
		flow.New(),
		speckit.New(),
		openspec.New(),
		taskmaster.New(),
		kiro.New(),
		gsd.New(),
		bmad.New(),
		conductor.New(),
		superpowers.New(),
		documents.New(),
		code.New(),
		codegraph.New(),
		rpg.New(),
		graph.New(),
	}
}

func builtinRenderers() []sdk.Renderer {
	return []sdk.Renderer{
		text.New(),
		markdown.New(),
		json.New(),
		toon.New(),
		tree.New(),
		dot.New(),
		mermaid.New(),
		sarif.New(),
	}
}
