//go:build unix

package mcp_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

const everyTool = "add_reflection affected branches check dependency-graph deps detect_cycles diff drift generate_graph " +
	"get_file_symbols get_project_graph " +
	"get_reflections list_plugins next plan render search_graph search_symbols show status trace_dependencies why"

// exchange is a call, with the command line that must print the same text, or
// else a piece that the text must hold.
type exchange struct {
	project, tool string
	arguments     args
	command       string
	holds         string
}

func exchanges() []exchange {
	all := []exchange{
		{"lean", "deps", args{"specPath": "3"}, "deps 3 --json", ""},
		{"lean", "deps", args{"specPath": "billing", "mode": "impact"}, "deps billing --impact --json", ""},
		{"lean", "deps", args{"specPath": "6", "mode": "upstream", "depth": 1}, "deps 6 --upstream -D 1 --json", ""},
		{"lean", "deps", args{"specPath": "specs/001-accounts/README.md", "mode": "downstream", "depth": 0, "code": true},
			"deps 1 --downstream -D 0 --code --json", ""},
		{"flow", "deps", args{"specPath": "fn-2"}, "deps fn-2 --json", ""},
		{"beads", "deps", args{"specPath": "bd-2", "source": "beads"}, "deps bd-2 --source beads --json", ""},
		{"code", "deps", args{"specPath": "src/cart/cart.ts"}, "deps src/cart/cart.ts --json", ""},
		{"lean", "dependency-graph", args{"includeArchived": true, "format": "edge-list"}, "graph --archived --shape edge-list --json", ""},
		{"lean", "plan", args{"target": "3"}, "plan 3 --json", ""},
		{"flow", "plan", args{"tasks": true}, "plan --tasks --json", ""},
		{"flow", "next", args{"tasks": true}, "next --tasks --json", ""},
		{"lean", "why", args{"from": "6", "to": "1"}, "why 6 1 --json", ""},
		{"lean", "why", args{"from": "2", "to": "src/session.ts"}, "why 2 src/session.ts --json", ""},
		{"lean", "affected", args{"files": []string{"src/session.ts"}}, "affected src/session.ts --json", ""},
		{"code", "affected", args{"since": "HEAD"}, "affected --since HEAD --json", ""},
		{"code", "diff", args{"from": "HEAD", "code": true}, "diff HEAD --code --json", ""},
		{"code", "branches", args{}, "branches --json", ""},
		{"lean", "drift", args{}, "drift --json", ""},
		{"lean", "status", args{}, "status --json", ""},
		{"flow", "show", args{"ref": "fn-2"}, "show fn-2 --json", "Invite"},
		{"lean", "check", args{"notes": true}, "check --notes --json", ""},
		{"lean", "render", args{"format": "json", "focus": []string{"6"}, "depth": 1, "group_by": "status"},
			"render 6 -D 1 --group-by status --json", ""},
		{"lean", "render", args{"format": "json", "archived": true, "connected": true, "reduce": true, "code": true},
			"render --archived --connected --reduce --code --json", ""},
		{"lean", "render", args{"format": "json", "open": true}, "render --open --json", ""},
		{"lean", "render", args{"format": "json", "tag": []string{"core", "money"}, "status": []string{"done"}},
			"render --tag core,money --status done --json", ""},
		{"code", "render", args{"format": "json", "kind": []string{"file"}, "area": []string{"shop"}}, "render --kind file --area shop --json",
			""},
		{"code", "render", args{"format": "dot", "collapse": 2, "direction": "BT"}, "render --collapse 2 --direction BT -f dot", ""},
		{"code", "detect_cycles", args{"area": "shop, cart", "max_cycles": 1, "sort_by": "file_count"},
			"cycles --area shop,cart --max-cycles 1 --sort-by file_count -f toon", ""},
		{"code", "detect_cycles", args{"min_cycle_length": 1, "max_cycle_length": 5, "cross_file_only": true},
			"cycles --min-cycle-length 1 --max-cycle-length 5 --cross-file-only -f toon", ""},
		{"code", "detect_cycles", args{"cross_area_only": true, "include_files": false},
			"cycles --cross-area-only --include-files=false -f toon", ""},
		{"code", "detect_cycles", args{"runtime_only": true, "all_cuts": true}, "cycles --runtime-only --all-cuts -f toon", ""},
		{"code", "detect_cycles", args{"edge_kinds": []string{"all"}, "ignore_rpgignore": true},
			"cycles --edge-kinds all --ignore-rpgignore -f toon", ""},
		{"lean", "search_graph", args{"query": "tax"}, "search tax --json", ""},
		{"code", "search_symbols", args{"query": "cart", "type": "class"}, "", `["Cart"]`},
		{"code", "get_project_graph", args{}, "", "[src/shop/banner.ts] -> [src/shop/offer.ts]"},
		{"mapped", "generate_graph", args{}, "", `"files_scanned":4`},
		{"mapped", "get_project_graph", args{}, "", "# CODE_GRAPH"},
		{"mapped", "get_file_symbols", args{"file_path": "cart.ts"}, "symbols cart.ts --json", `"source":"code"`},
		{"mapped", "trace_dependencies", args{"file_path": "src/shop/price.ts"}, "", `"blast_radius":2`},
		{"flow", "add_reflection", args{"category": "env", "lesson": "Use UTC."}, "", `"entry":"[ENV] Use UTC."`},
		{"flow", "get_reflections", args{"category": "Env"}, "reflections --category Env --json", "Use UTC."},
		{"both", "plan", args{}, "plan --json", "tracker:bd-2"},
	}
	for _, project := range []string{"lean", "flow", "beads"} {
		all = append(all, exchange{project, "dependency-graph", args{}, "graph --json", ""},
			exchange{project, "plan", args{}, "plan --json", ""}, exchange{project, "next", args{}, "next --json", ""})
	}
	for _, project := range []string{"lean", "flow", "beads", "code"} {
		all = append(all, exchange{project, "check", args{}, "check --json", ""},
			exchange{project, "list_plugins", args{}, "plugins list --json", "beads"},
			exchange{project, "detect_cycles", args{}, "cycles -f toon", ""},
			exchange{project, "detect_cycles", args{"output": "json"}, "cycles --json", ""},
			exchange{project, "render", args{}, "render -f toon", ""})
	}
	for _, output := range []string{"text", "markdown", "toon", "tree", "dot", "mermaid", "sarif"} {
		all = append(all, exchange{"lean", "deps", args{"specPath": "4", "output": output}, "deps 4 -f " + output, ""},
			exchange{"lean", "plan", args{"output": output}, "plan -f " + output, ""},
			exchange{"lean", "check", args{"output": output}, "check -f " + output, ""})
	}
	return all
}

type officialResult struct {
	toolResult
	FitsInputSchema bool
	Decoded         map[string]any
}

type officialReport struct {
	Instructions string
	Tools        []toolDefinition
	Results      []officialResult
}

func (m *machine) throughOfficialClient(calls []exchange) officialReport {
	m.Helper()
	return m.throughOfficialClientIn("elsewhere", nil, calls)
}

// throughOfficialClientIn starts the server in a folder. roots are the client's, if not nil.
func (m *machine) throughOfficialClientIn(folder string, roots []string, calls []exchange) officialReport {
	m.Helper()
	var requests []args
	for _, one := range calls {
		arguments := maps.Clone(one.arguments)
		arguments["project_path"] = filepath.Join(m.root, one.project)
		requests = append(requests, args{"name": one.tool, "arguments": arguments, "toon": strings.HasSuffix(one.command, "-f toon")})
	}
	input, err := json.Marshal(args{"command": m.spectool, "args": []string{"mcp"}, "cwd": m.write(folder), "roots": roots, "calls": requests})
	must(m, err)
	node := testenv.Node(m, "mcp-client.mjs")
	node.Stdin = bytes.NewReader(input)
	node.Stderr = os.Stderr
	output, err := node.Output()
	must(m, err)
	return decoded[officialReport](m, string(output))
}

func TestTheOfficialClientGetsWhatTheCommandLinePrints(t *testing.T) {
	beads := testenv.Build(t, "./plugins/spectool-source-beads")
	m := newMachine(t)
	t.Setenv("SPECTOOL_PLUGIN_PATH", beads)
	for project, contents := range map[string]files{
		"lean": leanSpecFiles, "flow": flowFiles, "code": codeFiles, "mapped": codeFiles, "beads": beadsFiles,
		"both": {"spectool.yaml": "version: 1\nprojects: {shop: ../lean, tracker: ../beads}\n"},
	} {
		m.write(project, contents)
	}
	testenv.Commit(t, m.write("code"), "first")
	m.write("code", files{"src/shop/offer.ts": codeFiles["src/shop/offer.ts"] + "// changed\n"})

	calls := exchanges()
	report := m.throughOfficialClient(calls)
	if got := toolNames(report.Tools); got != everyTool {
		t.Fatalf("tools: %s", got)
	}
	for _, tool := range report.Tools {
		writes := tool.Name == "add_reflection" || tool.Name == "generate_graph"
		want := map[string]bool{"readOnlyHint": !writes, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false}
		if diff := cmp.Diff(want, tool.Annotations); diff != "" {
			t.Errorf("annotations of %s: %s", tool.Name, diff)
		}
		if !slices.ContainsFunc(calls, func(one exchange) bool { return one.tool == tool.Name }) {
			t.Errorf("%s is never called", tool.Name)
		}
	}
	if !strings.Contains(report.Instructions, "- next: ") {
		t.Errorf("instructions: %s", report.Instructions)
	}
	for i, one := range calls {
		at := slices.IndexFunc(report.Tools, func(tool toolDefinition) bool { return tool.Name == one.tool })
		m.compare(one, report.Tools[at], report.Results[i])
	}
}

func (m *machine) compare(call exchange, tool toolDefinition, result officialResult) {
	if result.IsError || !result.FitsInputSchema || !strings.Contains(result.text(), call.holds) {
		m.Errorf("%v (fits its schema: %t) gave:\n%s", call, result.FitsInputSchema, result.text())
		return
	}
	printed := func(command string) string {
		output, _ := m.cli(filepath.Join(m.root, call.project),
			strings.Fields(strings.Replace(command, "--json", "--json --option compact=true", 1))...)
		return output
	}
	if call.command != "" {
		if diff := cmp.Diff(withoutTerms(printed(call.command)), withoutTerms(result.text())); diff != "" {
			m.Errorf("%v differs from the command line: %s", call, diff)
		}
	}
	if question, isTOON := strings.CutSuffix(call.command, "-f toon"); isTOON && call.tool == "detect_cycles" {
		asJSON := decoded[map[string]any](m, printed(question+"--json"))
		if _, hasRows := result.Decoded["cycles"]; hasRows != (len(call.arguments) > 0) || asJSON["summary"] == nil ||
			!cmp.Equal(asJSON["summary"], result.Decoded["summary"]) {
			m.Errorf("%v decodes as %v", call, result.Decoded)
		}
	}
	if tool.OutputSchema == nil {
		return
	}
	structured := decoded[map[string]any](m, string(result.Structured))
	for name := range structured {
		if tool.OutputSchema.Properties[name] == nil {
			m.Errorf("the output schema of %s lacks %s", call.tool, name)
		}
	}
	if call.arguments["output"] == nil && !cmp.Equal(structured, decoded[map[string]any](m, result.text())) {
		m.Errorf("%v: the structured content is not the text: %s", call, result.Structured)
	} else if output := call.arguments["output"]; output == "toon" &&
		!cmp.Equal(structured, decoded[map[string]any](m, printed(strings.TrimSuffix(call.command, "-f toon")+"--json"))) {
		m.Errorf("%v: the structured content is not the whole document: %s", call, result.Structured)
	} else if output != nil && output != "toon" && (structured["text"] != result.text() || structured["diagnostics"] == nil) {
		m.Errorf("%v: the structured content lacks the text or the rows: %s", call, result.Structured)
	}
}

// withoutTerms spells a flag as its parameter, since each front end words advice its own way.
func withoutTerms(text string) string {
	flag := regexp.MustCompile(`--[a-z-]+`)
	text = flag.ReplaceAllStringFunc(text, func(name string) string { return strings.ReplaceAll(name[2:], "-", "_") })
	text = strings.NewReplacer("=true", "", "=", " ").Replace(text)
	return strings.NewReplacer("includeArchived", "archived", "`spectool cycles`", "detect_cycles").Replace(text)
}

func TestTheOfficialClientTakesCutAnswersAndFailures(t *testing.T) {
	m := newMachine(t)
	m.write("large", largeProject(600))
	results := m.throughOfficialClient([]exchange{
		{project: "large", tool: "plan", arguments: args{}},
		{project: "large", tool: "plan", arguments: args{"output": "toon", "offset": 5}, command: "-f toon"},
		{project: "large", tool: "deps", arguments: args{"specPath": "nothing"}},
	}).Results
	if !strings.Contains(string(results[0].Structured), `"next_offset"`) ||
		!cmp.Equal(decoded[map[string]any](t, string(results[0].Structured)), decoded[map[string]any](t, results[0].text())) {
		t.Errorf("the structured content of a cut answer is not its text: %.500s", results[0].Structured)
	}
	if results[1].Decoded["truncated"] == nil || !results[2].IsError {
		t.Errorf("cut TOON: %.300s\nfailure: %s", results[1].text(), results[2].text())
	}
}

func TestTheOfficialClientStaysInItsRootsOrWhereTheServerStarts(t *testing.T) {
	m := newMachine(t)
	m.write("lean", leanSpecFiles)
	flow := m.write("flow", flowFiles)
	calls := []exchange{{project: "lean", tool: "next", arguments: args{}}, {project: "flow", tool: "next", arguments: args{}}}
	for refused, roots := range [][]string{{flow}, nil} {
		for i, result := range m.throughOfficialClientIn("lean", roots, calls).Results {
			if result.IsError != (i == refused) || result.IsError != strings.Contains(result.text(), "--root") {
				t.Errorf("with the roots %v, %s gave %s", roots, calls[i].project, result.text())
			}
		}
	}
}
