package code

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/generic"
	"github.com/spectool/spectool/sources/internal/code/golang"
	"github.com/spectool/spectool/sources/internal/code/javascript"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/python"
	"github.com/spectool/spectool/sources/internal/code/rust"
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
	pythonFamily
	goFamily
	rustFamily
	genericFamily
)

func familyOf(name string) family {
	switch path.Ext(name) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		if strings.HasSuffix(name, ".min.js") {
			return noFamily
		}
		return javascriptFamily
	case ".py", ".pyi":
		return pythonFamily
	case ".go":
		return goFamily
	case ".rs":
		return rustFamily
	}
	if generic.Reads(name) {
		return genericFamily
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
		case pythonFamily:
			scanners[kind] = python.New(tree)
		case goFamily:
			scanners[kind] = golang.New(tree)
		case rustFamily:
			scanners[kind] = rust.New(tree)
		default:
			scanners[kind] = generic.New(tree)
		}
	}
	return scanners
}
