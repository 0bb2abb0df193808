package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// request is a question of the tests' own, which they then find in every front end.
type request struct {
	prefix   string
	finished bool
	// meanwhile, if not nil, runs while the question is answered.
	meanwhile func()
}

type output struct {
	Count int `json:"count"`
}

func tally(readOnly bool, meanwhile func()) *query.Question {
	return &query.Question{
		Name: "tally", Summary: "Count the specs", ReadOnly: readOnly, Output: reflect.TypeFor[output](),
		New: func() query.Request { return &request{meanwhile: meanwhile} },
	}
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "prefix", Arg: "PREFIX", Required: true, Value: query.String(&r.prefix), Doc: "the start of their ids"},
		{Name: "with-finished", Value: query.Bool(&r.finished), Doc: "count finished specs too"},
	}
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	graph, err := session.Load(ctx, query.Need{Content: sdk.ContentSpecs})
	if err != nil {
		return nil, err
	}
	if r.meanwhile != nil {
		r.meanwhile()
	}
	var counted output
	for v := range graph.Len() {
		if strings.HasPrefix(graph.ID(v), r.prefix) && (r.finished || graph.Plan().Unfinished(v)) {
			counted.Count++
		}
	}
	answer := session.NewAnswer(graph, nil)
	answer.Document = func() sdk.Object { return query.Encode(counted) }
	answer.Report = func() []sdk.Section {
		return []sdk.Section{
			report.Sentence(report.Plain(report.Count(counted.Count, "spec") + "; " + session.Flag("with-finished") + " adds more.")),
		}
	}
	return answer, nil
}

const page = "<!-- spectool tally 0 -->\n<!-- /spectool -->\n"

func newProject(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{
		"specs/01-a/README.md": {Data: []byte("---\nstatus: complete\n---\n")},
		"specs/02-b/README.md": {Data: []byte("---\nstatus: planned\n---\n")},
		"page.md":              {Data: []byte(page)},
	}); err != nil {
		t.Fatal(err)
	}
	return root
}

func expect(t *testing.T, root string, question *query.Question, line, input string, wantExit int, pieces ...string) {
	t.Helper()
	var out strings.Builder
	exit := cli.Run(t.Context(), strings.Fields(line), root, cli.Streams{In: strings.NewReader(input), Out: &out, Err: &out}, question)
	if exit != wantExit || slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(out.String(), piece) }) {
		t.Errorf("%s: exit %d, want %d and %q in:\n%.3000s", line, exit, wantExit, pieces, &out)
	}
}

const (
	listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	callTally = `{"jsonrpc":"2.0","id":1,"method":"tools/call",` +
		`"params":{"name":"tally","arguments":{"prefix":"0","with_finished":true,"output":"text"}}}`
)

func TestOneValueGivesACommandHelpAToolAndAMarker(t *testing.T) {
	root := newProject(t)
	question := tally(true, nil)
	expect(t, root, question, "tally 0", "", 0, "1 spec; --with-finished adds more.")
	expect(t, root, question, "tally 0 --with-finished --json", "", 0, `"count": 2`)
	expect(t, root, question, "tally", "", 2, "spectool tally needs PREFIX")
	expect(t, root, question, "tally 0 1", "", 2, `"1" is one argument too many`)
	expect(t, root, question, "--help", "", 0, "Count the specs")
	expect(t, root, question, "tally --help", "", 0, "spectool tally PREFIX", "count finished specs too")
	expect(t, root, question, "__complete tally 0 --with", "", 0, "--with-finished")
	expect(t, root, question, "mcp --tools tally", listTools, 0, `"required":["prefix"]`, `"count":{"type":"integer"}`, `"readOnlyHint":true`)
	expect(t, root, question, "mcp --read-only", callTally, 0, "2 specs; with_finished=true adds more.", `"count":2`)
	expect(t, root, question, "docs inject page.md", "", 0, "Wrote 1 file")
	if text, _ := os.ReadFile(filepath.Join(root, "page.md")); !strings.Contains(string(text), "1 spec;") {
		t.Errorf("the marker holds:\n%s", text)
	}
}

func TestAQuestionThatDoesNotSayReadOnlyIsTreatedAsWriting(t *testing.T) {
	root := newProject(t)
	question := tally(false, nil)
	expect(t, root, question, "docs inject page.md", "", 1, "a marker cannot run tally")
	expect(t, root, question, "mcp --read-only", callTally, 0, `"error"`)
	expect(t, root, question, "mcp --tools tally", listTools, 0, `"readOnlyHint":false`)
}

func TestALineSavedWhileDocsInjectRunsSurvives(t *testing.T) {
	root := newProject(t)
	file := filepath.Join(root, "page.md")
	expect(t, root, tally(true, func() {
		_ = os.WriteFile(file, []byte(page+"A new line.\n"), 0o600)
	}), "docs inject page.md", "", 1, "page.md changed")
	if text, _ := os.ReadFile(file); string(text) != page+"A new line.\n" {
		t.Errorf("the file holds:\n%s", text)
	}
}
