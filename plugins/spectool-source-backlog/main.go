// Command spectool-source-backlog is the spectool plugin that reads the tasks
// of a Backlog.md project.
package main

import "github.com/spectool/spectool/sdk/serve"

func main() { serve.Source(source{}) }
