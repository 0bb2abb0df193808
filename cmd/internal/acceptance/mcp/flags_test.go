//go:build unix

package mcp_test

import (
	"os"
	"strings"
	"testing"
)

func TestFailuresAreResultsThatSayWhatToDo(t *testing.T) {
	m := newMachine(t)
	project := m.write("lean", leanSpecFiles, files{"specs/007-twin/README.md": spec("Twin", "planned", "")})
	empty := m.write("empty")
	broken := m.write("broken", files{"spectool.yaml": "version: 1\ncolour: red\n"})
	server := m.serve(project, "--root", m.root)
	for _, one := range []struct {
		tool              string
		arguments         args
		errorType, wanted string
	}{
		{"deps", nil, "INVALID_INPUT", "specPath is required"},
		{"deps", args{"specPath": " "}, "INVALID_INPUT", "specPath is required"},
		{"deps", args{"specPath": 3}, "INVALID_INPUT", "specPath must be a string"},
		{"deps", args{"spec": "3"}, "INVALID_INPUT", "specPath (required)"},
		{"deps", args{"specPath": "3", "mode": "sideways"}, "INVALID_INPUT", "one of complete, upstream"},
		{"deps", args{"specPath": "3", "depth": -1}, "INVALID_INPUT", "depth cannot be negative"},
		{"deps", args{"specPath": "3", "depth": 1.5}, "INVALID_INPUT", "depth must be"},
		{"deps", args{"specPath": "3", "output": "png"}, "INVALID_INPUT", "mermaid"},
		{"deps", args{"specPath": "3", "source": "jira"}, "INVALID_INPUT", "leanspec"},
		{"deps", args{"specPath": "biling"}, "SPEC_NOT_FOUND", "002-billing"},
		{"deps", args{"specPath": strings.Repeat("x", 100_000)}, "SPEC_NOT_FOUND", "…"},
		{"deps", args{"specPath": "7"}, "AMBIGUOUS_REFERENCE", "007-twin"},
		{"next", args{"tasks": "yes"}, "INVALID_INPUT", "true or false"},
		{"next", args{"limit": -1}, "INVALID_INPUT", "limit cannot be negative"},
		{"next", args{"project_path": "lean"}, "INVALID_PATH", "absolute"},
		{"next", args{"project_path": project + "/nowhere"}, "INVALID_PATH", "not a folder"},
		{"next", args{"project_path": empty}, "GRAPH_NOT_FOUND", "another project with project_path"},
		{"next", args{"project_path": broken}, "INVALID_CONFIG", "spectool.yaml:2"},
		{"render", args{"kind": []string{"planet"}}, "INVALID_INPUT", "kind is one of"},
		{"detect_cycles", args{"edge_kinds": "improts"}, "INVALID_INPUT", "edge_kinds is one of"},
		{"affected", nil, "INVALID_INPUT", "affected with since=main"},
		{"check", args{"baseline": "accepted.json"}, "INVALID_INPUT", "no parameter"},
		{"get_file_symbols", args{"file_path": "src/none.ts"}, "FILE_NOT_IN_GRAPH", "none.ts"},
		{"get_project_graph", args{"project_path": empty}, "GRAPH_NOT_FOUND", "No graph found. Run generate_graph first."},
		{"add_reflection", args{"category": "ENV"}, "INVALID_INPUT", "lesson is required"},
	} {
		got := server.refused(one.tool, one.arguments, one.errorType, one.wanted)
		if said := got.Message + got.SuggestedAction; strings.Contains(said, " --") || strings.Contains(said, "`spectool") || len(said) > 10_000 {
			t.Errorf("%s is long, or speaks of the command line: %.500s", one.tool, said)
		}
	}
	server.expect("deps", args{"specPath": "3", "mode": nil, "project_path": nil}, "002-billing")
}

func TestTheServersProjectComesFromTheSharedFlags(t *testing.T) {
	m := newMachine(t)
	lean := m.write("lean", leanSpecFiles)
	flow := m.write("flow", flowFiles)
	m.serve(lean+"/specs/004-tax").expect("affected", args{"files": []string{"src/session.ts"}}, "001-accounts")
	m.serve(flow, "-C", "../lean").expect("next", nil, "002-billing")

	want, _ := m.cli(m.root, "-C", "lean", "-C", "flow", "check", "--json", "--option", "compact=true")
	if got := m.serve(m.root, "-C", "lean", "-C", "flow").expect("check", nil, "lean/specs"); got != want {
		t.Errorf("two projects gave %s, want %s", got, want)
	}

	odd := m.write("odd", flowFiles, files{"plans/001-odd/README.md": spec("Odd", "planned", "")})
	server := m.serve(odd, "--root", m.root, "-d", "plans", "--source", "leanspec")
	for _, arguments := range []args{nil, {"project_path": odd}} {
		if text := server.expect("next", arguments, "001-odd"); strings.Contains(text, "fn-2") {
			t.Errorf("--source is ignored: %s", text)
		}
	}
	server.expect("next", args{"source": "flow"}, "fn-2-teams")
	server.expect("next", args{"project_path": flow}, "fn-2-teams")
}

func TestReadOnlyAndToolsNarrowTheList(t *testing.T) {
	m := newMachine(t)
	project := m.write("code", codeFiles)
	readOnly := m.serve(project, "--read-only")
	if got := toolNames(readOnly.tools()); got != strings.NewReplacer("add_reflection ", "", "generate_graph ", "").Replace(everyTool) {
		t.Errorf("--read-only offers %s", got)
	}
	if response := readOnly.request("tools/call", args{"name": "generate_graph"}); response.Error == nil {
		t.Errorf("a hidden tool answered: %s", response.Result)
	}
	readOnly.expect("get_project_graph", nil, "src/cart/cart.ts")
	if entries, _ := os.ReadDir(project); len(entries) != 1 {
		t.Errorf("the project now holds %v", entries)
	}
	if got := toolNames(m.serve(project, "--tools", "plan,add_reflection,deps", "--read-only").tools()); got != "deps plan" {
		t.Errorf("--tools offers %s", got)
	}
	for flags, wanted := range map[string]string{
		"--tools deps,dpes": `no tool is named "dpes"`, "--tools=": "no tool", "--tools generate_graph --read-only": "no tool",
		"--root nowhere": "not a folder", "--root=": "not a folder", "--input -": "does not apply", "--source jira": "jira",
	} {
		if said, code := m.cli(project, strings.Fields("mcp "+flags)...); code != 2 || !strings.Contains(said, wanted) {
			t.Errorf("mcp %s: exit %d, %s", flags, code, said)
		}
	}
}

func TestRootConfinesReadsAndWrites(t *testing.T) {
	const (
		secret  = "Classified"
		lessons = "llm-agent-project-learnings.md"
		codeMap = "llm-code-graph.md"
	)
	m := newMachine(t)
	outsideFiles := files{
		"specs/001-secret/README.md": spec(secret, "planned", ""), "hidden.ts": "export function " + secret + "() {}\n",
		lessons: "- [ENV] " + secret, codeMap: "# CODE_GRAPH\n\n- " + secret + ".js (0↑ 0↓)\n",
	}
	outside := m.write("allowed-not", outsideFiles)
	allowed := m.write("allowed", flowFiles)
	second := m.write("second", leanSpecFiles)
	linked := m.write("allowed/linked", leanSpecFiles)
	for link, target := range map[string]string{
		allowed + "/door": outside, m.root + "/alias": allowed, linked + "/specs/050-link": outside + "/specs/001-secret",
		linked + "/src/hidden.ts": outside + "/hidden.ts", linked + "/" + lessons: outside + "/" + lessons,
		linked + "/" + codeMap: outside + "/" + codeMap,
	} {
		must(t, os.Symlink(target, link))
	}
	server := m.serve(outside, "--root", m.root+"/alias", "--root", "../second")
	server.expect("next", nil, "fn-2-teams")
	server.expect("next", args{"project_path": second}, "002-billing")
	server.expect("next", args{"project_path": m.root + "/alias/linked/../linked"}, "002-billing")
	for _, path := range []string{outside, allowed + "/../allowed-not", allowed + "/door", allowed + "/door/specs", outside + "/absent",
		m.root} {
		server.refused("next", args{"project_path": path}, "INVALID_PATH", "outside the folders")
		server.refused("add_reflection", args{"project_path": path, "category": "ENV", "lesson": "Escaped"}, "INVALID_PATH",
			"outside the folders")
	}

	for _, file := range []string{"door/hidden.ts", "door/absent.ts"} { // alike, whether or not it exists
		server.refused("affected", args{"files": []string{file}}, "FILE_NOT_IN_GRAPH", "File not found")
	}

	member := m.write("allowed/member", files{"spectool.yaml": "version: 1\nprojects: {far: ../../allowed-not}\n"})
	moved := m.write("allowed/moved", files{".lean-spec/config.json": `{"specsDir": "../../allowed-not/specs"}`})
	for _, project := range []string{linked, member, moved} {
		for _, one := range []exchange{
			{tool: "plan", arguments: args{}}, {tool: "check", arguments: args{}}, {tool: "render", arguments: args{"kind": "all"}},
			{tool: "get_reflections", arguments: args{}}, {tool: "get_project_graph", arguments: args{}},
			{tool: "generate_graph", arguments: args{}},
			{tool: "add_reflection", arguments: args{"category": "ENV", "lesson": "Escaped"}},
			{tool: "search_symbols", arguments: args{"query": "classif", "source": "code"}},
			{tool: "get_file_symbols", arguments: args{"file_path": "../../allowed-not/hidden.ts", "source": "code"}},
			{tool: "deps", arguments: args{"specPath": outside + "/specs/001-secret"}},
		} {
			one.arguments["project_path"] = project
			if text := server.call(one.tool, one.arguments).text(); strings.Contains(text, secret) {
				t.Errorf("%s %v read outside the roots: %s", one.tool, one.arguments, text)
			}
		}
	}
	for name, want := range outsideFiles {
		if got, err := os.ReadFile(outside + "/" + name); err != nil || string(got) != want {
			t.Errorf("%s, outside the roots, is now %q (%v)", name, got, err)
		}
	}
	if said, code := m.cli(allowed, "mcp", "--root", ".", "-C", outside); code != 1 || !strings.Contains(said, "outside the folders") {
		t.Errorf("a project outside the roots: exit %d, %s", code, said)
	}
}
