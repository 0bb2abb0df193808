// Package promises_test holds the record of all that programs may rely on. Each
// line of a file in testdata is one promise, and none may ever be removed.
package promises_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

var update = flag.Bool("update", false, "add new promises to the record")

// keeps fails for each recorded promise that no longer holds, and for each new
// one until it is recorded, so that nothing becomes a promise by accident.
func keeps(t *testing.T, record string, current []string) {
	t.Helper()
	path := filepath.Join("testdata", record)
	recorded := stillHold(t, record, current)
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(recorded, current))))
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, promise := range all {
		if !slices.Contains(recorded, promise) {
			t.Errorf("new promise, to be recorded with -update if it is meant to last: %s", promise)
		}
	}
}

// stillHold returns the promises of a record, and fails for each that is not among the current ones.
func stillHold(t *testing.T, record string, current []string) (recorded []string) {
	t.Helper()
	text := testenv.ReadFile(t, filepath.Join("testdata", record))
	recorded = strings.FieldsFunc(string(text), func(char rune) bool { return char == '\n' || char == '\r' })
	for _, promise := range recorded {
		if !slices.Contains(current, promise) {
			t.Errorf("broken promise: %s", promise)
		}
	}
	return recorded
}
