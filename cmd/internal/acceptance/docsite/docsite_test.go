// Package docsite_test checks generated pages with MkDocs, MDX and Mermaid.
package docsite_test

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func spectool(t *testing.T, project string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), filepath.Join(testenv.Build(t, "./cmd/spectool"), "spectool"), "-C", ".")
	command.Args = append(command.Args, args...)
	command.Dir = project
	testenv.Output(t, command)
}

// buildMkDocs builds root/docs in strict mode, which fails on a broken link, and
// returns the site's folder.
func buildMkDocs(t *testing.T, root string) string {
	t.Helper()
	testenv.Slow(t, "builds a site with MkDocs")
	// The default theme repeats the whole navigation in each page, which is slow.
	testenv.WriteFile(t, filepath.Join(root, "theme", "main.html"), "<title>{{ page.title }}</title>{{ page.content }}")
	testenv.WriteFile(t, filepath.Join(root, "mkdocs.yml"), "site_name: Test\nplugins: []\ntheme: {name: null, custom_dir: theme}\n")
	return runMkDocs(t, root)
}

func runMkDocs(t *testing.T, root string) string {
	t.Helper()
	build := exec.CommandContext(t.Context(), testenv.Program(t, "mkdocs"), "build", "--strict")
	build.Dir = root
	testenv.Output(t, build)
	return filepath.Join(root, "site")
}

type compiled struct {
	Pages, Diagrams    int
	Problems, Headings []string
}

func compileAndParse(t *testing.T, folder string) compiled {
	t.Helper()
	testenv.Slow(t, "starts a browser")
	script := testenv.Node(t, "docsite-pages.mjs", testenv.Program(t, "chromium"), folder)
	script.Stderr = os.Stderr
	output, err := script.Output()
	if err != nil {
		t.Fatal(err)
	}
	var found compiled
	if err := json.Unmarshal(output, &found); err != nil {
		t.Fatal(err)
	}
	for _, problem := range found.Problems {
		t.Error(problem)
	}
	t.Logf("%d pages, %d diagrams", found.Pages, found.Diagrams)
	return found
}

func TestRealProjects(t *testing.T) {
	root := t.TempDir()
	for _, project := range []string{"leanspec/lean-spec", "flow/gno", "rpg/rpg-encoder", "codegraph/v4.11"} {
		args := []string{"docs", "build", "--out", filepath.Join(root, "docs", project), "--source-url", "https://example.com/blob/main"}
		spectool(t, testenv.Corpus(t, project), args...)
		spectool(t, testenv.Corpus(t, project), append(args, "--check")...)
	}
	buildMkDocs(t, root)
	if found := compileAndParse(t, filepath.Join(root, "docs")); found.Pages < 304+109 || found.Diagrams < 100 {
		t.Errorf("only %d pages and %d diagrams were checked", found.Pages, found.Diagrams)
	}
}

var awkwardTitles = []string{
	"Use {braces} and <Tags> here", "</script><script>alert(1)</script>", "a | b \\| c", "`code` and ``more",
	"*bold* _it_ ~~gone~~ snake_case",
	"[link](nowhere.md) ![image](nothing.png)", "import x from 'y'", "&amp; &#60; R&D", `say "hi" \ $x$`, "ends with {#id}", "closing ##",
	"<!-- /spectool -->", "{/* spectool map */}", ":::note", "日本語 🚀", "https://example.com/a_b*c", strings.Repeat(`#"<`, 60),
}

// writeAwkwardProject has a fan past Mermaid's edges, a component past its
// characters, a cycle and a missing target.
func writeAwkwardProject(t *testing.T, root string) {
	t.Helper()
	spec := func(id, title string, needs ...string) {
		testenv.WriteFile(t, filepath.Join(root, "specs", id, "README.md"),
			"---\nstatus: planned\ndepends_on: ["+strings.Join(needs, ", ")+"]\n---\n# "+title+"\n")
	}
	var all []string
	for i, title := range awkwardTitles {
		all = append(all, fmt.Sprint(i+1))
		spec(fmt.Sprintf("%03d-same", i+1), title, fmt.Sprint((i+1)%len(awkwardTitles)+1))
	}
	spec("100-Odd (name) {x} 50%", "Odd", append(all, `"<gone>"`)...)
	for i := 200; i < 280; i++ {
		spec(fmt.Sprintf("%d-%s", i, strings.Repeat("%", 60)), strings.Repeat("%", 64), fmt.Sprint(max(i-1, 200)))
	}
	var imports strings.Builder
	for i := range 510 {
		testenv.WriteFile(t, filepath.Join(root, "src", "lib", fmt.Sprintf("part%d.ts", i)), "export const x = 1\n")
		fmt.Fprintf(&imports, "import './part%d'\n", i)
	}
	testenv.WriteFile(t, filepath.Join(root, "src", "lib", "[id].ts"), imports.String())
	testenv.WriteFile(t, filepath.Join(root, "src", "_app", "index.ts"), "import '../lib/[id]'\n")
	spectool(t, root, "map")
}

func TestAwkwardProject(t *testing.T) {
	root := t.TempDir()
	writeAwkwardProject(t, root)
	spectool(t, root, "docs", "build", "--out", "docs/graph")
	site := buildMkDocs(t, root)

	testenv.WriteFile(t, filepath.Join(root, "docs", "injected.mdx"),
		"{/* spectool plan 100 -f markdown */}\n{/* /spectool */}\n\n- Item\n\n  {/* spectool render 1 -f mermaid */}\n  {/* /spectool */}\n")
	spectool(t, root, "docs", "inject", "docs/injected.mdx")
	spectool(t, root, "docs", "inject", "docs/injected.mdx", "--check")
	found := compileAndParse(t, filepath.Join(root, "docs"))

	var listing struct{ Nodes []struct{ ID, Title string } }
	spectool(t, root, "render", "--kind", "spec", "--json", "-o", "graph.json")
	if data, err := os.ReadFile(filepath.Join(root, "graph.json")); err != nil || json.Unmarshal(data, &listing) != nil {
		t.Fatal("no listing", err)
	}
	heading := regexp.MustCompile(`^<title>[^<>]*</title><h1[^>]*>([^<>]*)</h1>`)
	for _, node := range listing.Nodes[:len(awkwardTitles)] {
		want := node.ID + ": " + node.Title
		if !slices.Contains(found.Headings, want) {
			t.Errorf("MDX shows no heading %q", want)
		}
		page, err := os.ReadFile(filepath.Join(site, "graph", "specs", "spec-"+node.ID, "index.html"))
		if shown := heading.FindSubmatch(page); err != nil || shown == nil || html.UnescapeString(string(shown[1])) != want {
			t.Errorf("MkDocs does not show %q as text: %.300s %v", want, page, err)
		}
	}
}
