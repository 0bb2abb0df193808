package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"
)

// CopyExample copies the example project to a folder, and returns that folder.
func CopyExample(tb testing.TB, folder string) string {
	tb.Helper()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(Checkout(tb), "docs", "example"))); err != nil {
		tb.Fatal(err)
	}
	return folder
}

// EachCommand visits a command and all below it.
func EachCommand(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, child := range command.Commands() {
		EachCommand(child, visit)
	}
}
