//go:build unix

package release_test

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/cmd/internal/testenv"
)

// A use is a shell line that starts with the arguments of spectool, and a text that it prints.
type use struct{ line, want string }

// uses run in this order, in the project that [installedProject] makes.
var uses = []use{
	{"status", "025-cart"},
	{"next", "020-payments"},
	{"show 25", "src/cart/cart.ts"},
	{"drift", "1 looks built"},
	{"affected --since main", "adds the spec 090-gift-cards"},
	{"check", "warning"},
	{"diff main", "090-gift-cards"},
	{"branches", "gift-cards"},
	{"plan", "050-checkout"},
	{"deps 50", "025-cart"},
	{"search sendResetLink", "src/accounts/session.ts"},
	{"render --format dot | dot -Tsvg", "One&#45;page checkout"},
	{"why refunds accounts", "in 3 steps"},
	{"cycles", "src/billing/charge.ts"},
	{"graph --json", "060-refunds"},
	{"symbols src/cart/cart.ts", "total"},
	{"map && cat llm-code-graph.md", "priceOf"},
	{"reflect ENV 'Prices are in cents.'", "Added"},
	{"reflections", "Prices are in cents."},
	{"docs build --out site && cat site/index.md", "020-payments"},
	{"docs inject page.md && cat page.md", "050-checkout"},
	{"plugins list", "backlog"},
	{"plugins info beads", ".beads"},
	{"plugins new source todo --script --dir todo", "spectool-script-todo"},
	{"plugins verify todo/spectool-script-todo --sample todo/sample", "ok   determinism"},
	{"version", "spectool"},
	{"completion bash", "__complete"},
	{"mcp --tools core < calls.jsonl", "020-payments"},
	{"plan --format html", "</html>"},
	{"plan --format svg", "</svg>"},
	{"plan --format png | head -c 4", "PNG"},
	{"next --source beads -C trackers", "Sell vouchers"},
	{"next --source backlog -C trackers", "Print receipts"},
}

const mcpCalls = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
	`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"next","arguments":{}}}
`

// installedProject makes the example into a repository with work that looks built, a branch, and two more trackers.
func installedProject(t *testing.T) string {
	t.Helper()
	project := testenv.CopyExample(t, filepath.Join(t.TempDir(), "my shop"))
	testenv.Commit(t, project, "Start the shop")
	testenv.Write(t, project, map[string]string{"src/accounts/session.ts": "export function sendResetLink() {}\n"})
	testenv.Commit(t, project, "Add password reset (spec 038)")
	run(t, project, "git", "switch", "--quiet", "--create", "gift-cards")
	testenv.Write(t, project, map[string]string{"specs/090-gift-cards/README.md": "---\nstatus: planned\n---\n# Gift cards\n"})
	testenv.Commit(t, project, "Plan gift cards")
	return testenv.Write(t, project, map[string]string{
		"page.md":                      "<!-- spectool plan -->\n<!-- /spectool -->\n",
		"calls.jsonl":                  mcpCalls,
		"trackers/.beads/issues.jsonl": `{"id":"shop-1","title":"Sell vouchers","status":"open","issue_type":"task"}` + "\n",
		"trackers/backlog/config.yml":  "project_name: shop\n",
		"trackers/backlog/tasks/task-1 - Print-receipts.md": "---\nid: task-1\ntitle: Print receipts\nstatus: To Do\n---\n",
	})
}

// checkInstalled removes the clone first, so that nothing can depend on it.
func checkInstalled(t *testing.T, folder, clone, commit string) {
	t.Helper()
	testenv.Program(t, "dot")
	testenv.Program(t, "python3")
	testenv.Must(t, os.RemoveAll(clone))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	project := installedProject(t)
	for _, one := range append(uses, use{"version --json", commit}) {
		if got := run(t, project, "sh", "-c", `"$0" `+one.line, filepath.Join(folder, "spectool")); !strings.Contains(got, one.want) {
			t.Errorf("spectool %s lacks %q:\n%.500s", one.line, one.want, got)
		}
	}
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, command := range parent.Commands() {
		if command.HasSubCommands() {
			names = append(names, commandNames(command)...)
		} else if !command.Hidden {
			names = append(names, command.CommandPath())
		}
	}
	return names
}

func TestTheUsesCoverEveryCommandAndPlugin(t *testing.T) {
	wanted := commandNames(cli.Command())
	flags := map[string]string{"source": "--source", "renderer": "--format"}
	for _, plugin := range testenv.OurPlugins(t) {
		kind, name, _ := strings.Cut(strings.TrimPrefix(path.Base(plugin), "spectool-"), "-")
		wanted = append(wanted, flags[kind]+" "+name)
	}
	for _, words := range wanted {
		if !slices.ContainsFunc(uses, func(one use) bool { return strings.Contains("spectool "+one.line+" ", words+" ") }) {
			t.Errorf("no use has %q", words)
		}
	}
}
