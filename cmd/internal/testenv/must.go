package testenv

import (
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Must ends a test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Output runs a command that must succeed, and returns its standard output.
func Output(tb testing.TB, command *exec.Cmd) []byte {
	tb.Helper()
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		tb.Fatalf("%q: %v\n%s%.5000s", command.Args, err, &complaints, output)
	}
	return output
}

// Await ends a test unless a condition comes to hold.
func Await(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("waited in vain: %s", what)
		}
	}
}
