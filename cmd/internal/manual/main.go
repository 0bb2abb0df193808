// Command manual writes spectool's man pages and shell completions into a
// folder, for a release archive.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"github.com/spectool/spectool/cmd/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: manual DIR")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "manual:", err)
		os.Exit(1)
	}
}

func write(folder string) error {
	pages := filepath.Join(folder, "man")
	completions := filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(pages, 0o777), os.MkdirAll(completions, 0o777)); err != nil {
		return err
	}
	root := cli.Command()
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "spectool", Manual: "spectool manual"}, pages),
		root.GenBashCompletionFileV2(filepath.Join(completions, "spectool.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_spectool")),
		root.GenFishCompletionFile(filepath.Join(completions, "spectool.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "spectool.ps1")),
	)
}
