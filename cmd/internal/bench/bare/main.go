// Command bare reads the first 4 KB of each DIR/*/README.md and does nothing with
// them. It is the floor under any program that answers from the same specs.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	entries, err := os.ReadDir(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	head := make([]byte, 4<<10)
	for _, entry := range entries {
		if file, err := os.Open(filepath.Join(os.Args[1], entry.Name(), "README.md")); err == nil {
			_, _ = file.Read(head)
			_ = file.Close()
		}
	}
}
