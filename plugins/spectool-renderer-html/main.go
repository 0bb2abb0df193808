// Command spectool-renderer-html is the spectool plugin that writes any answer as
// one interactive, self-contained web page.
package main

import "github.com/spectool/spectool/sdk/serve"

func main() { serve.Renderer(renderer{}) }
