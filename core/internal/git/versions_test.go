package git

import (
	"maps"
	"testing"

	"github.com/spectool/spectool/core/internal/git/gittest"
)

func TestVersionsPassesOverWhatIsNoFile(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	first := project.Commit("first", "app/a b.go", "app/lib/c.go")
	second := project.Commit("second", "app/a b.go")
	versions := []Version{{first, "no such.go"}, {first, "a b.go"}, {first, "lib"}, {first, "x\ny"}, {"", "a b.go"}, {second, "a b.go"}}
	got := map[int]string{}
	keep := func(index int, content []byte) { got[index] = string(content) }
	err := open(t, project.Root, "app").Versions(t.Context(), versions, keep)
	if want := map[int]string{1: "// app/a b.go, version 0\n", 5: "// app/a b.go, version 1\n"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	blobless := open(t, project.Clone("--filter=blob:none").Root, "app")
	wantError(t, blobless.Versions(t.Context(), versions, keep), ErrHistoryMissing)
}
