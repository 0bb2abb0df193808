package html_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// TestScript runs the tests of the page's layout and model, which need no browser.
func TestScript(t *testing.T) {
	testenv.Output(t, testenv.Node(t, "html-script.mjs"))
}

func TestInstalled(t *testing.T) {
	testenv.Slow(t, "starts a browser")
	tools := install(t, "renderer-html", "renderer-svg", "renderer-png", "source-beads", "source-backlog")
	t.Run("page", tools.testPage)
	t.Run("corpus", tools.testCorpusPages)
	t.Run("cache", tools.testBadCache)
}

// testPage makes the pages that the scenarios of .ci/node/html-page.mjs use.
func (tools installation) testPage(t *testing.T) {
	pages := t.TempDir()
	shop := filepath.Join("testdata", "shop")
	code := generateCode(t, 400)
	for name, args := range map[string][]string{
		"graph": {shop, "render"}, "plan": {shop, "plan"}, "cycles": {shop, "cycles"}, "empty": {shop, "render", "--tag", "none"},
		"deps": {shop, "deps", "checkout"}, "grouped": {shop, "render", "--group-by", "source"},
		"bounded": {shop, "render", "--option", "max-size=12"},
		"code":    {code, "render", "--kind", "file"}, "code-cycles": {code, "cycles"},
	} {
		page := tools.run(t, args[0], append(args[1:], "-f", "html")...)
		if !bytes.Equal(page, tools.run(t, args[0], append(args[1:], "-f", "html")...)) {
			t.Errorf("%s: a second run gave other bytes", name)
		}
		testenv.WriteFile(t, filepath.Join(pages, name+".html"), page)
	}
	browse(t, "html-page.mjs", pages)
}

// These projects have no marker, so they are read only with options.
var documentOptions = map[string]string{
	"EIPs":            `{files: "EIPS/eip-*.md", id-key: eip, done-statuses: "final,living,withdrawn,moved"}`,
	"peps":            `{files: "peps/pep-*.rst", id-key: pep, done-statuses: "final,active,rejected,withdrawn,superseded"}`,
	"semantic-kernel": `{files: "docs/decisions/[0-9]*.md"}`,
}

// testCorpusPages checks that each page opens on text that can be read, and that a few clicks reach every node.
func (tools installation) testCorpusPages(t *testing.T) {
	pages := t.TempDir()
	origins, err := filepath.Glob(filepath.Join(testenv.Corpus(t, "."), "*", "*", "SOURCE"))
	if err != nil || len(origins) == 0 {
		t.Fatalf("the corpus has no project: %v", err)
	}
	for _, origin := range origins {
		project := filepath.Dir(origin)
		format := filepath.Base(filepath.Dir(project))
		name := filepath.Base(project)
		if options, isDocuments := documentOptions[name]; isDocuments {
			copied := filepath.Join(t.TempDir(), name)
			if err := os.CopyFS(copied, os.DirFS(project)); err != nil {
				t.Fatal(err)
			}
			testenv.WriteFile(t, filepath.Join(copied, "spectool.yaml"), []byte("sources:\n  documents: "+options+"\n"))
			project = copied
		}
		questions := []string{"render", "cycles", "plan"}
		if format == "codegraph" || format == "rpg" {
			questions = questions[:2] // They have no work to plan.
		}
		for _, question := range questions {
			testenv.WriteFile(t, filepath.Join(pages, format+"-"+name+"-"+question+".html"), tools.run(t, project, question, "-f", "html"))
		}
	}
	t.Logf("%s", browse(t, "html-survey.mjs", pages))
}
