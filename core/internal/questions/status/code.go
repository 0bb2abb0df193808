package status

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk/safetext"
)

type code struct {
	Files   int      `json:"files"`
	Folders []folder `json:"folders"`
	// Unscanned says what the scan passed over.
	Unscanned []string `json:"unscanned,omitzero"`

	graph *core.Graph
	// atRoot counts the files that lie in no folder.
	atRoot int
}

type folder struct {
	ID    string `json:"id"`
	Files int    `json:"files"`
}

// codeOf lists the largest folders. One that holds most of the code, as "src" may, gives way to those in it.
func codeOf(graph *core.Graph) code {
	var files []string
	for v := range graph.Len() {
		// Where a source gives only symbols, they stand for their files.
		if node := graph.Node(v); node.IsCode() {
			files = append(files, strings.TrimSuffix(graph.ID(v), node.ID)+node.File)
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	const maxOpened = 8
	folders := foldersIn("", files)
	atRoot := len(files) - covered(folders)
	for range maxOpened {
		if len(folders) == 0 || folders[0].Files*2 <= len(files) {
			break
		}
		inner := foldersIn(folders[0].ID+"/", files)
		if covered(inner)*2 <= folders[0].Files {
			break
		}
		folders = largestFirst(append(inner, folders[1:]...))
	}
	return code{Files: len(files), Folders: folders[:min(len(folders), maxRows)], graph: graph, atRoot: atRoot}
}

// mostImported returns the listed folder that other code imports most, since the largest often holds tests or examples.
// If none is imported, it is the largest that has no tests.
func (c code) mostImported() string {
	best, most := c.Folders[max(slices.IndexFunc(c.Folders, c.hasNoTests), 0)].ID, 0
	for _, one := range c.Folders {
		prefix, imports := one.ID+"/", 0
		for _, arc := range c.graph.Arcs() {
			entersFolder := strings.HasPrefix(c.graph.ID(arc.To), prefix) && !strings.HasPrefix(c.graph.ID(arc.From), prefix)
			imports += list.OneIf(entersFolder && core.Dependencies(arc))
		}
		if imports > most {
			best, most = one.ID, imports
		}
	}
	return best
}

func (c code) hasNoTests(one folder) bool {
	return !slices.ContainsFunc(view.All(c.graph), func(v core.Vertex) bool {
		return c.graph.Node(v).Test && strings.HasPrefix(c.graph.ID(v), one.ID+"/")
	})
}

func (o *overview) gapSentences() []string {
	const maxBytes = 160
	return list.Map(o.gaps.Sentences(o.session), func(gap string) string { return safetext.Truncate(gap, maxBytes) })
}

func covered(folders []folder) (files int) {
	for _, one := range folders {
		files += one.Files
	}
	return files
}

// foldersIn counts sorted files by the folder that follows a prefix.
func foldersIn(prefix string, files []string) (folders []folder) {
	for _, file := range files {
		rest, within := strings.CutPrefix(file, prefix)
		name, _, isNested := strings.Cut(rest, "/")
		if !within || !isNested {
			continue
		}
		if id := file[:len(prefix)+len(name)]; len(folders) == 0 || folders[len(folders)-1].ID != id {
			folders = append(folders, folder{ID: id})
		}
		folders[len(folders)-1].Files++
	}
	return largestFirst(folders)
}

func largestFirst(folders []folder) []folder {
	slices.SortFunc(folders, func(a, b folder) int { return cmp.Or(cmp.Compare(b.Files, a.Files), cmp.Compare(a.ID, b.ID)) })
	return folders
}
