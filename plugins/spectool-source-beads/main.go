// Command spectool-source-beads is the spectool plugin that reads the issues
// that beads exports.
package main

import "github.com/spectool/spectool/sdk/serve"

func main() { serve.Source(source{}) }
