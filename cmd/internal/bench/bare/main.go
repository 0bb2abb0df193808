// Command bare reads files and does nothing with them: it is the floor under any
// program that answers from the same files.
//
//	bare heads DIR     the first 4 KB of DIR/*/README.md
//	bare list FILE     every file that FILE names, one to a line
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if err := read(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func read(mode, path string) error {
	if mode == "list" {
		list, err := os.ReadFile(path)
		for name := range strings.Lines(string(list)) {
			if _, err := os.ReadFile(strings.TrimSuffix(name, "\n")); err != nil {
				return err
			}
		}
		return err
	}
	entries, err := os.ReadDir(path)
	head := make([]byte, 4<<10)
	for _, entry := range entries {
		if file, err := os.Open(filepath.Join(path, entry.Name(), "README.md")); err == nil {
			_, _ = file.Read(head)
			_ = file.Close()
		}
	}
	return err
}
