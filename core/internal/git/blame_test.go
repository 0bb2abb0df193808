package git

import (
	"slices"
	"testing"

	"github.com/spectool/spectool/core/internal/git/gittest"
)

func TestBlame(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	project.Git("config", "blame.ignoreRevsFile", "absent")
	project.Write("app/a.go", "one\ntwo\nthree\nfour\n")
	first := project.Commit("first")
	project.Write("app/a.go", "one\n\ttwo\n3\nfour\n")
	second := project.Commit("second")
	project.Write("app/a.go", "one\n\ttwo\n3\n4\n")
	got, err := open(t, project.Root, "app").Blame(t.Context(), "a.go", 2, 4)
	if want := []string{first, second, ""}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
