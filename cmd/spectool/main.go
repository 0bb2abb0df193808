// Command spectool reads specs and code into one graph, and answers what
// depends on what.
package main

import (
	"os"

	"github.com/spectool/spectool/cmd/internal/cli"
)

func main() {
	paceCollections()
	os.Exit(cli.Main())
}
