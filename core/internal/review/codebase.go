package review

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/sdk"
)

// codebase answers where the names in a spec stand in the code, and in the change.
type codebase struct {
	Change
	project *attribution.Project
	// files has the scanned files that exist, by path.
	files map[string]core.Vertex
	// product are the changed paths that are not the text of a spec.
	product []string
	// byName lists the paths, gone ones too, under the name of the file and of each folder above it.
	byName    map[string][]string
	isChanged map[string]bool
}

func newCodebase(change Change) *codebase {
	c := &codebase{
		Change: change, project: change.Specs[0].Project,
		files: map[string]core.Vertex{}, byName: map[string][]string{}, isChanged: map[string]bool{},
	}
	for _, file := range change.Changed {
		c.isChanged[file] = true
		if sourcefile.IsCode(file) || len(c.project.Owners(file)) == 0 {
			c.product = append(c.product, file)
		}
	}
	exists := map[string]bool{}
	for _, file := range change.Paths {
		exists[file] = true
	}
	for _, file := range slices.Concat(change.Paths, list.Filter(change.Changed, func(file string) bool { return !exists[file] })) {
		for name := range strings.SplitSeq(file, "/") {
			c.byName[name] = append(c.byName[name], file)
		}
	}
	for _, v := range c.project.Vertices {
		if node := change.Graph.Node(v); node.Kind == sdk.KindFile && exists[node.ID] && sourcefile.IsCode(node.ID) {
			c.files[node.ID] = v
		}
	}
	return c
}

// filesAt returns the files that a path in a spec may mean: those whose path ends with it, and those in such a folder.
func (c *codebase) filesAt(written string) []string {
	return list.Filter(c.byName[path.Base(written)], func(file string) bool { return strings.Contains("/"+file+"/", "/"+written+"/") })
}

// identifiersIn returns those of some identifiers that some texts have.
func identifiersIn(identifiers []string, texts ...string) map[string]bool {
	found := map[string]bool{}
	finder := evidence.NewFinder(identifiers)
	for _, text := range texts {
		finder.Scan([]byte(text), func(identifier, _ int) { found[identifiers[identifier]] = true })
	}
	return found
}
