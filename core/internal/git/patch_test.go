package git

import (
	"reflect"
	"testing"

	"github.com/spectool/spectool/core/internal/git/gittest"
)

func TestPatchesGiveTheLinesThatChanged(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	project.Write("app/é b.go", "one\n-- two\nthree\nfour\nfive\n")
	project.Write("app/old.go", "moved\n")
	first := project.Commit("first")
	project.Write("app/é b.go", "one\nthree\n++ FOUR\nfive\n")
	project.Git("mv", "app/old.go", "app/new.go")
	want := map[string]*Patch{
		"é b.go": {Added: []Line{{3, "++ FOUR"}}, Removed: []Line{{1, "-- two"}, {2, "four"}}},
		"new.go": {},
	}
	check := func(to string) {
		got, err := open(t, project.Root, "app").Patches(t.Context(), first, to, []string{"é b.go", "old.go", "new.go"})
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("to %q: got %v and %v, %v", to, got["é b.go"], got["new.go"], err)
		}
	}
	check("")
	check(project.Commit("second"))
}
