package code

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

// fuzzFiles replaces one file of a fixture at a time, so that resolving is
// fuzzed along with scanning.
func fuzzFiles(f *testing.F, sample string, isChosen func(name string) bool) {
	f.Helper()
	files := filesOf(fixtures(f)[filepath.Join("testdata", sample+".txtar")], func(text string) string { return text })
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !isChosen(name) })
	for index, name := range names {
		f.Add(uint8(index), []byte(files[name]))
	}
	root := fixture.Project(f, files)
	f.Fuzz(func(t *testing.T, index uint8, content []byte) {
		name := names[int(index)%len(names)]
		write := func(content []byte) {
			if err := os.WriteFile(filepath.Join(root, name), content, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		write(content)
		defer write([]byte(files[name]))
		load(t, &sdk.LoadRequest{Root: root, Want: everything})
	})
}

func isSource(name string) bool { return familyOf(name) != noFamily }
func anyFile(string) bool       { return true }

func FuzzJavaScript(f *testing.F) { fuzzFiles(f, "javascript", isSource) }
func FuzzPython(f *testing.F)     { fuzzFiles(f, "python", isSource) }
func FuzzGo(f *testing.F)         { fuzzFiles(f, "go", anyFile) }
func FuzzRust(f *testing.F)       { fuzzFiles(f, "rust", anyFile) }
func FuzzOthers(f *testing.F)     { fuzzFiles(f, "others", isSource) }

func FuzzManifests(f *testing.F) {
	fuzzFiles(f, "workspace", func(name string) bool { return !isSource(name) })
}
