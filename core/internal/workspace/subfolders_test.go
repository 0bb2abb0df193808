package workspace

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/pattern"
)

func searchIn(t *testing.T, files fstest.MapFS) (found []string, listed listings) {
	t.Helper()
	search := folderSearch{
		listings: listings{}, root: t.TempDir(),
		settings: config.Plans{Ignore: []pattern.Pattern{"old"}}, isOtherProject: func(string) bool { return false },
	}.withMarkers([]string{"openspec/x", "docs/tool/plans", "tasks/tasks.json"})
	if err := os.CopyFS(search.root, files); err != nil {
		t.Fatal(err)
	}
	return search.run(), search.listings
}

func TestWhichSubfoldersMayHoldAPlan(t *testing.T) {
	own := []string{
		"api", "contest", "docs", "api/admin", "packages/tasks", "packages/web",
		"web/ui", "org/team/tool", "packages/@shop/cart", "web/apps/mobile",
	}
	others := []string{
		"node_modules/lib", "vendor/lib", "templates/app", "app-template", "examples/shop", "example-app", "test/fixtures", "test-fixtures",
		".claude/worktrees", "{{name}}", "old/api", "clone", "web/ui/deep", "api/openspec/inner", "docs/tool",
	}
	files := fstest.MapFS{"clone/.git": {}, "docs/tool/plans": {}, "web/index.ts": {}, "web/ui/index.ts": {}, "org/team/README.md": {}}
	for _, folder := range slices.Concat(own, others) {
		files[folder+"/openspec/x"] = &fstest.MapFile{}
	}
	found, _ := searchIn(t, files)
	found = slices.DeleteFunc(found, func(folder string) bool { return folder == "packages" }) // Its "tasks" only starts a marker.
	if !slices.Equal(found, own) {
		t.Errorf("found %q\nwant %q", found, own)
	}
}

func TestTheSearchDoesNotWalkALargeTree(t *testing.T) {
	files := fstest.MapFS{}
	for number := range 100 {
		files[fmt.Sprintf("src/part%d/a.ts", number)] = &fstest.MapFile{}
		files[fmt.Sprintf("lib/core/part%d/a.ts", number)] = &fstest.MapFile{}
	}
	if _, listed := searchIn(t, files); len(listed) != 4 {
		t.Errorf("%d folders were listed, want the root, src, lib and lib/core", len(listed))
	}
}
