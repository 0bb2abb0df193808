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
	t.Run("agreement", tools.testAgreement)
	t.Run("drawings", tools.testDefaultDrawings)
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
		"status": {shop, "status"}, "show": {shop, "show", "checkout"},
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

// corpusProject is a project of the corpus, in a form that spectool reads.
type corpusProject struct{ format, name, root string }

func corpusProjects(t *testing.T) (projects []corpusProject) {
	t.Helper()
	origins, err := filepath.Glob(filepath.Join(testenv.Corpus(t, "."), "*", "*", "SOURCE"))
	if err != nil || len(origins) == 0 {
		t.Fatalf("the corpus has no project: %v", err)
	}
	for _, origin := range origins {
		root := filepath.Dir(origin)
		project := corpusProject{format: filepath.Base(filepath.Dir(root)), name: filepath.Base(root), root: root}
		if options, isDocuments := documentOptions[project.name]; isDocuments {
			project.root = filepath.Join(t.TempDir(), project.name)
			if err := os.CopyFS(project.root, os.DirFS(root)); err != nil {
				t.Fatal(err)
			}
			testenv.WriteFile(t, filepath.Join(project.root, "spectool.yaml"), []byte("sources:\n  documents: "+options+"\n"))
		}
		projects = append(projects, project)
	}
	return projects
}

// testCorpusPages checks that each page opens on text that can be read, and that a few clicks reach every node.
func (tools installation) testCorpusPages(t *testing.T) {
	pages := t.TempDir()
	for _, project := range corpusProjects(t) {
		questions := []string{"render", "cycles", "plan"}
		if project.format == "codegraph" || project.format == "rpg" {
			questions = questions[:2] // They have no work to plan.
		}
		for _, question := range questions {
			page := filepath.Join(pages, project.format+"-"+project.name+"-"+question+".html")
			testenv.WriteFile(t, page, tools.run(t, project.root, question, "-f", "html"))
		}
	}
	t.Logf("%s", browse(t, "html-survey.mjs", pages))
}
