package status

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
)

// Code sums up the source files.
type Code struct {
	// Files counts them all.
	Files int `json:"files"`
	// Folders are the largest few.
	Folders []Folder `json:"folders"`
	// Unscanned says what the scan passed over.
	Unscanned []string `json:"unscanned,omitzero"`
	// AtRoot counts the files that lie in no folder.
	AtRoot int `json:"-"`
	// Entry is the folder for a newcomer to look at first, if there is one.
	Entry string `json:"-"`
}

// Folder is a folder of code.
type Folder struct {
	ID string `json:"id"`
	// Files counts the source files below it.
	Files int `json:"files"`
}

func codeOf(graph *core.Graph) Code {
	main := graph.MainFolders()
	largest := list.First(main.Folders, maxRows)
	code := Code{Files: main.AllFiles, AtRoot: main.AtRoot}
	code.Folders = list.Map(largest, func(v core.Vertex) Folder { return Folder{ID: main.ID(v), Files: main.Files(v)} })
	if len(largest) > 0 {
		code.Entry = main.ID(mostImported(graph, main, largest))
	}
	return code
}

// mostImported returns the folder that other code imports most, since the largest often holds
// tests or examples. If none is imported, it returns the largest that has no tests.
func mostImported(graph *core.Graph, main core.MainFolders, folders []core.Vertex) core.Vertex {
	hasNoTests := func(folder core.Vertex) bool {
		return !slices.ContainsFunc(main.Members(folder), func(v core.Vertex) bool { return graph.Node(v).Test })
	}
	best := folders[max(slices.IndexFunc(folders, hasNoTests), 0)]
	most := 0
	for _, folder := range folders {
		imports := 0
		for _, arc := range main.In(folder) {
			imports += len(main.Merged(arc))
		}
		if imports > most {
			best = folder
			most = imports
		}
	}
	return best
}
