// Package code is the source that scans a project's working tree for source
// files, their imports and their declarations.
package code

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code"
)

// New returns the source named "code".
func New() sdk.Source { return code.New() }
