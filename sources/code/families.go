package code

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/javascript"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// scanner reads one family of languages, in two steps.
type scanner interface {
	// Scan reads one file. Calls for different files run concurrently.
	Scan(file *project.File, text *scan.Text)
	// Resolve sets the file's links. Calls come one at a time, after every Scan.
	Resolve(file *project.File)
}

type family uint8

const (
	noFamily family = iota
	javascriptFamily
)

func familyOf(name string) family {
	switch path.Ext(name) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		if strings.HasSuffix(name, ".min.js") {
			return noFamily
		}
		return javascriptFamily
	}
	return noFamily
}

// newScanners starts a scanner for each family that the project has files of.
func newScanners(tree *project.Project) map[family]scanner {
	scanners := map[family]scanner{}
	for _, file := range tree.Files {
		kind := familyOf(file.Path)
		if scanners[kind] != nil {
			continue
		}
		switch kind {
		case javascriptFamily:
			scanners[kind] = javascript.New(tree)
		}
	}
	return scanners
}
