// Command spectool reads specs and code into one graph, and answers what
// depends on what.
package main

import (
	"os"
	"runtime/debug"

	"github.com/spectool/spectool/cmd/internal/cli"
)

func main() {
	// By default Go spends up to a fifth of a short command on collecting a small heap. Letting the
	// heap triple saves most of that, and still keeps a plan of 100,000 specs under 600 MB.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	os.Exit(cli.Main())
}
