package textfile_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func TestAReaderAnswersAlikeAfterManyPaths(t *testing.T) {
	top := project(t, map[string]string{"app/specs/a.md": "inside", "beside.md": "outside"})
	reader := textfile.NewReader(&sdk.LoadRequest{Root: filepath.Join(top, "app")})
	describe := func() (facts string) {
		absolute := filepath.ToSlash(filepath.Join(top, "beside.md"))
		for _, path := range []string{"", ".", "specs", "specs/a.md", "specs/a.md/below", "gone", "../beside.md", absolute} {
			text, textErr := reader.Text(path, sdk.LimitDataBytes)
			entries, dirErr := reader.Dir(path)
			_, statErr := reader.Stat(path)
			facts += fmt.Sprintln(path, string(text), textErr, dirErr, statErr, reader.HardLinks(path))
			for _, entry := range entries {
				_, err := entry.Info()
				facts += fmt.Sprintln(entry.Name(), err)
			}
		}
		return facts
	}
	first := describe()
	for range 10 {
		if later := describe(); later != first {
			t.Fatalf("got\n%s\nwant\n%s", later, first)
		}
	}
	if links := reader.HardLinks("specs/a.md"); links != 1 && runtime.GOOS != "windows" {
		t.Errorf("a file has %d links, want 1", links)
	}
}
