package view

import "github.com/spectool/spectool/sdk"

// IsCode reports whether a node is a file, or a symbol whose file is known.
func IsCode(node *sdk.Node) bool {
	return (node.Kind == sdk.KindFile || node.Kind == sdk.KindSymbol) && node.File != ""
}
