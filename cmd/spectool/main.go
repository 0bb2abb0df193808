// Command spectool reads specs and code into one graph, and answers what
// depends on what.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spectool/spectool/cmd/internal/cli"
)

func main() {
	// Most commands end with a small heap, and would spend a fifth of their time collecting it. So the first
	// collection waits for 64 MB. After it the heap may grow only by half, which keeps a large scan's peak low.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(1600)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 50)
	}
	os.Exit(cli.Main())
}
