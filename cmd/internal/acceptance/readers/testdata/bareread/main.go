// Command bareread reads the JSON files of a folder and does nothing with them.
// With no argument it only starts and stops.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) < 2 {
		return
	}
	entries, err := os.ReadDir(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			if _, err := os.ReadFile(filepath.Join(os.Args[1], entry.Name())); err != nil {
				log.Fatal(err)
			}
		}
	}
}
