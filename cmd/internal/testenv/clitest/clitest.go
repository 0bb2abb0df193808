// Package clitest lists what the command line offers, for the tests that hold it against the docs and the promises.
package clitest

import (
	"testing"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// Commands returns the root command and all below it.
func Commands() []*cobra.Command {
	all := []*cobra.Command{cli.Command()}
	for at := 0; at < len(all); at++ {
		all = append(all, all[at].Commands()...)
	}
	return all
}

// Builtins returns a registry without the plugins in PATH, and every diagnostic code that a command can then give.
func Builtins(t *testing.T) (*plugins.Registry, []sdk.Code) {
	t.Helper()
	t.Setenv("PATH", "")
	registry := plugins.Open(plugins.Config{})
	t.Cleanup(registry.Close)
	empty, err := (&engine.Engine{Plugins: registry, Questions: cli.Questions()}).Empty()
	testenv.Must(t, err)
	codes, _ := empty.Codes(t.Context())
	return registry, codes
}
