package corpus_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

func leanSpec(name string) map[string]string {
	return map[string]string{"specs/" + name + "/README.md": "---\nstatus: planned\n---\n# A spec\n"}
}

func feature(name string) map[string]string {
	return map[string]string{"specs/" + name + "/spec.md": "# A feature\n", "specs/" + name + "/tasks.md": "- [ ] T001 Begin\n"}
}

// amid writes 100 specs of one format, and one of another in the middle.
func amid(t *testing.T, usual, odd func(name string) map[string]string) engine.Selection {
	t.Helper()
	files := odd("150-odd")
	for number := range 101 {
		if number != 50 {
			maps.Copy(files, usual(fmt.Sprint(100+number, "-usual")))
		}
	}
	return engine.Selection{Folders: []string{testenv.Write(t, t.TempDir(), files)}}
}

func TestAFormatIsReadAmidTheSpecsOfAnother(t *testing.T) {
	nothing := func(name string) map[string]string { return map[string]string{"specs/" + name + "/notes.txt": ""} }
	for wanted, selection := range map[string]engine.Selection{
		"150-odd/T001": amid(t, leanSpec, feature), "150-odd": amid(t, feature, leanSpec),
	} {
		if ready := ask(t, selection, "next", nil).ready(); !slices.Contains(ready, wanted) || len(ready) < 101 {
			t.Errorf("%s is not among the %d that are ready", wanted, len(ready))
		}
		if found := ask(t, selection, "render", query.Arguments{"focus": sdk.Strings{wanted}}); len(found.Nodes) == 0 {
			t.Errorf("%s was not drawn", wanted)
		}
	}
	if ready := ask(t, amid(t, nothing, leanSpec), "next", nil).ready(); !slices.Equal(ready, []string{"150-odd"}) {
		t.Errorf("amid folders that are no specs, %v are ready", ready)
	}
}
