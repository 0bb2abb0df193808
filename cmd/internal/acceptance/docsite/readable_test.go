package docsite_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

type diagram struct{ page, source string }

// diagramsIn returns a site's diagrams, but of the specs' many only those with the most edges.
func diagramsIn(t *testing.T, site string) []diagram {
	t.Helper()
	const busiest = 4
	fence := regexp.MustCompile("(?s)```mermaid\n(.*?)```")
	var found, ofSpecs []diagram
	err := filepath.WalkDir(site, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range fence.FindAllSubmatch(text, -1) {
			if one := (diagram{path, string(match[1])}); strings.HasPrefix(entry.Name(), "spec-") {
				ofSpecs = append(ofSpecs, one)
			} else {
				found = append(found, one)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.SortStableFunc(ofSpecs, func(a, b diagram) int { return strings.Count(b.source, " -") - strings.Count(a.source, " -") })
	return append(found, ofSpecs[:min(len(ofSpecs), busiest)]...)
}

func TestDiagramsAreReadableInAColumn(t *testing.T) {
	testenv.Slow(t, "starts a browser")
	browser := testenv.Program(t, "chromium")
	projects := []string{t.TempDir()}
	writeAwkwardProject(t, projects[0])
	for _, format := range []string{"leanspec", "flow", "speckit", "openspec", "taskmaster", "kiro", "gsd", "codegraph", "rpg"} {
		folders, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, format), "*", "SOURCE"))
		for _, source := range folders {
			projects = append(projects, filepath.Dir(source))
		}
	}
	var diagrams []diagram
	var sources []string
	for _, project := range projects {
		site := filepath.Join(t.TempDir(), filepath.Base(project))
		spectool(t, project, "docs", "build", "--out", site)
		for _, one := range diagramsIn(t, site) {
			diagrams = append(diagrams, one)
			sources = append(sources, one.source)
		}
	}
	input, err := json.Marshal(sources)
	if err != nil {
		t.Fatal(err)
	}
	script := testenv.Node(t, "docsite-widths.mjs", browser)
	script.Stdin = bytes.NewReader(input)
	script.Stderr = os.Stderr
	output, err := script.Output()
	var sizes []float64
	if err != nil || json.Unmarshal(output, &sizes) != nil || len(sizes) != len(diagrams) || len(sizes) < 100 {
		t.Fatalf("%d sizes for %d diagrams: %v", len(sizes), len(diagrams), err)
	}
	for i, size := range sizes {
		if size < 10 {
			t.Errorf("%s has text of %.1f pixels in:\n%s", diagrams[i].page, size, diagrams[i].source)
		}
	}
	t.Logf("the smallest text in %d diagrams of %d projects has %.1f pixels", len(sizes), len(projects), slices.Min(sizes))
}

// The recipe is taken from the manual, so that it is the one that users follow.
func TestTheMkDocsRecipeGivesASiteWithARoot(t *testing.T) {
	testenv.Slow(t, "builds a site with MkDocs")
	manual, err := os.ReadFile(filepath.Join(testenv.Checkout(t), "docs", "docs-sites.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, recipe, _ := strings.Cut(string(manual), "\n## MkDocs\n")
	settings := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(recipe)
	command := regexp.MustCompile("(?m)^spectool (docs build .*)$").FindStringSubmatch(recipe)
	root := testenv.CopyExample(t, t.TempDir())
	testenv.WriteFile(t, filepath.Join(root, "mkdocs.yml"), settings[1])
	spectool(t, root, strings.Fields(command[1])...)
	page, err := os.ReadFile(filepath.Join(runMkDocs(t, root), "index.html"))
	if err != nil || !bytes.Contains(page, []byte("language-mermaid")) {
		t.Errorf("the site's root has no diagram: %v", err)
	}
}
