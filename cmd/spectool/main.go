// Command spectool reads specs and code into one graph, and answers what
// depends on what.
package main

import (
	"os"
	"runtime/debug"

	"github.com/spectool/spectool/cmd/internal/cli"
)

func main() {
	// Most commands end with a heap of a few dozen MB, which Go by default collects again and again.
	// A long-lived server or a large graph still stays within a few times its live data.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	os.Exit(cli.Main())
}
