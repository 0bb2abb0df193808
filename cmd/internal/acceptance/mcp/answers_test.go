//go:build unix

package mcp_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

const bytesPerToken = 4

// orientation is what mcp-orient.mjs reports.
type orientation struct {
	ToolList string
	Projects []struct{ Folder, Status, Next, Show string }
}

type shownWork struct {
	ID, Body, Context string
	Progress          struct{ Done, Total int }
	Tasks             []struct{ Readiness string }
}

func TestAnAgentGetsItsWorkInThreeShortCalls(t *testing.T) {
	testenv.Slow(t, "takes the official client through every project of the corpus")
	var projects []string
	for format := range strings.FieldsSeq("leanspec flow beads backlog speckit openspec taskmaster kiro gsd") {
		found, err := filepath.Glob(filepath.Join(testenv.Corpus(t, format), "*", "SOURCE"))
		must(t, err)
		for _, file := range found {
			projects = append(projects, filepath.Dir(file))
		}
	}
	node := testenv.Node(t, "mcp-orient.mjs")
	plugins := testenv.Build(t, "./plugins/spectool-source-beads", "./plugins/spectool-source-backlog")
	m := newMachine(t)
	input, err := json.Marshal(args{"command": m.spectool, "cwd": m.write("elsewhere"), "projects": projects})
	must(t, err)
	node.Stdin = bytes.NewReader(input)
	node.Stderr = os.Stderr
	node.Env = append(os.Environ(), "SPECTOOL_PLUGIN_PATH="+plugins)
	output, err := node.Output()
	must(t, err)
	got := decoded[orientation](t, string(output))

	t.Logf("the core tools take %d tokens", len(got.ToolList)/bytesPerToken)
	if len(got.ToolList) > 3000*bytesPerToken || len(got.Projects) < 18 {
		t.Errorf("the tool list takes %d bytes, and %d projects were asked", len(got.ToolList), len(got.Projects))
	}
	for _, one := range got.Projects {
		tokens := (len(one.Status) + len(one.Next) + len(one.Show)) / bytesPerToken
		t.Logf("%s: %d tokens", filepath.Base(one.Folder), tokens)
		if tokens > 6000 || len(one.Status) > 4000 {
			t.Errorf("%s takes %d tokens, and its status %d bytes", one.Folder, tokens, len(one.Status))
		}
		if one.Show == "" {
			if !strings.Contains(one.Status, `"ready":0`) {
				t.Errorf("%s has ready work, and next gave none: %s", one.Folder, one.Next)
			}
			continue
		}
		work := decoded[shownWork](t, one.Show)
		hasOpenTask := strings.Contains(work.Body, "[ ]") ||
			slices.ContainsFunc(work.Tasks, func(task struct{ Readiness string }) bool { return task.Readiness != "" })
		// The corpus has none of flow's Markdown, and the first row on beads is an issue that has only a title.
		hasText := !slices.Contains([]string{"flow", "beads"}, filepath.Base(filepath.Dir(one.Folder)))
		if hasText && work.Body+work.Context == "" || work.Progress.Done < work.Progress.Total && !hasOpenTask {
			t.Errorf("%s: %s lacks its text or its open tasks: %s", one.Folder, work.ID, one.Show)
		}
	}
}

func TestShowIsNeverStale(t *testing.T) {
	m := newMachine(t)
	project := m.write("shop", codeFiles, files{"specs/001-cart/README.md": spec("Cart", "planned", "") + "\nFirst words.\n"})
	testenv.Output(t, exec.CommandContext(t.Context(), testenv.Program(t, "git"), "init", "-q", project))
	settle()
	server := m.serve(project)
	server.expect("show", args{"ref": "1"}, "First words.", `"commits":[]`)
	testenv.Commit(t, project, "001-cart: begin")
	server.expect("show", args{"ref": "1"}, "001-cart: begin")
	m.write("shop", files{"specs/001-cart/README.md": spec("Cart", "planned", "") + "\nOther words.\n"})
	server.expect("show", args{"ref": "1"}, "Other words.")
	m.write("shop", files{"llm-agent-project-learnings.md": "- [LOGIC] Close 001-cart last.\n"})
	server.expect("show", args{"ref": "1"}, "Close 001-cart last.")
}

// BenchmarkRepeatedShow compares a call to a running server with a fresh run of the command line, in
// the project SPECTOOL_BENCH_PROJECT and on the reference SPECTOOL_BENCH_REF. The ratio should be at most 0.25.
func BenchmarkRepeatedShow(b *testing.B) {
	const coldRuns = 5
	project := os.Getenv("SPECTOOL_BENCH_PROJECT")
	reference := os.Getenv("SPECTOOL_BENCH_REF")
	if project == "" {
		project = testenv.Corpus(b, "backlog/backlog-md")
		reference = "208"
	}
	programs := testenv.Build(b, "./cmd/spectool", "./plugins/spectool-source-backlog")
	m := newMachine(b)
	m.spectool = filepath.Join(programs, "spectool")
	b.Setenv("SPECTOOL_PLUGIN_PATH", programs)
	started := time.Now()
	for range coldRuns {
		must(b, exec.CommandContext(b.Context(), m.spectool, "-C", project, "show", reference, "--json").Run())
	}
	cold := time.Since(started) / coldRuns
	server := m.serve(project)
	server.expect("show", args{"ref": reference}, `"body"`)
	for b.Loop() {
		server.expect("show", args{"ref": reference}, `"body"`)
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/cold.Seconds(), "wall-ratio")
}

func TestAnOutdatedMapGivesWayToAScan(t *testing.T) {
	m := newMachine(t)
	server := m.serve(m.write("code", files{"src/a.ts": "export function a() {}\n", "src/b.ts": "export {}\n"}))
	server.expect("generate_graph", nil)
	m.write("code", files{"src/b.ts": "import './a'\n", "src/new.ts": "export function added() {}\n"})
	server.expect("trace_dependencies", args{"file_path": "src/a.ts"}, "src/b.ts")
	server.expect("get_project_graph", nil, "[src/b.ts] -> [src/a.ts]", "added")
	server.expect("search_symbols", args{"query": "added"}, "src/new.ts")
}
