package imports

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
)

var checkouts = flag.String("checkouts", "", "a folder with the projects of docs/languages.md, each at its commit")

func checkout(t *testing.T, name string) string {
	t.Helper()
	if *checkouts == "" {
		t.Skip("-checkouts names no folder")
	}
	return filepath.Join(*checkouts, name)
}

// amongCode drops the pairs with a document, a style sheet or data, which the references do not read.
func (p pairs) amongCode() pairs {
	isCode := func(file string) bool {
		return slices.Contains(strings.Fields(".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .py .pyi"), path.Ext(file))
	}
	maps.DeleteFunc(p, func(pair string, _ bool) bool {
		from, to, _ := strings.Cut(pair, "\t")
		return !isCode(from) || !isCode(to)
	})
	return p
}

func TestCheckouts(t *testing.T) {
	for _, name := range []string{"trpc", "umami", "astrowind", "elk", "opentelemetry-python"} {
		t.Run(name, func(t *testing.T) {
			root := checkout(t, name)
			truth, _ := parsed(corpus(t, name+".tsv"))
			requireAccuracy(t, scanned(t, root, 0).amongCode(), truth)
			for _, problem := range load(t, root, sdk.ContentCode|sdk.ContentUses).Diagnostics {
				// A note that names a project's shell scripts or schemas is true.
				if problem.Code != "unread-language" || problem.Severity != sdk.SeverityNote {
					t.Errorf("diagnostic: %+v", problem)
				}
			}
		})
	}
}

func TestReachInOpenTelemetry(t *testing.T) {
	const name = "opentelemetry-python"
	root := checkout(t, name)
	isTest := map[string]bool{}
	truth, _ := parsed(corpus(t, name+".tsv") + corpus(t, name+".extra.tsv"))
	err := fs.WalkDir(os.DirFS(root), ".", func(file string, _ fs.DirEntry, err error) error {
		if path.Ext(file) == ".py" {
			isTest[file] = strings.HasPrefix(path.Base(file), "test_") || strings.HasSuffix(file, "_test.py")
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	compareReach(t, root, truth, isTest)
}
