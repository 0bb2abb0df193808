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

// scanner reads one family of languages, in steps.
type scanner interface {
	// Scan reads one file. Calls for different files run concurrently.
	Scan(file *project.File, text *scan.Text)
	// Resolve sets the file's links. Calls come one at a time, after every Scan.
	Resolve(file *project.File)
	// FindUses sets the file's uses. Calls come one at a time, after every Resolve.
	FindUses(file *project.File)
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
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro", ".mdx":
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

func newScanner(kind family, tree *project.Project) scanner {
	switch kind {
	case javascriptFamily:
		return javascript.New(tree)
	case pythonFamily:
		return python.New(tree)
	case goFamily:
		return golang.New(tree)
	case rustFamily:
		return rust.New(tree)
	default:
		return generic.New(tree)
	}
}
