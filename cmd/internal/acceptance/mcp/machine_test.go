//go:build unix

// Package mcp_test runs the MCP server as a client would, beside real plugins.
package mcp_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/serve"
)

// The test binary, linked under another name, is spectool or a plugin. So the
// race detector covers the server too.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "spectool":
		os.Exit(cli.Main())
	case standInName:
		note("start")
		serve.Source(standIn{})
	default:
		m.Run()
	}
}

const (
	standInName = "spectool-source-standin"
	// standInFile marks the stand-in's projects. Its text is the title of the one
	// spec, or else "crash" or "hang".
	standInFile = "stand-in.txt"
	// journalVariable names a file to which the stand-in adds its events.
	journalVariable = "STAND_IN_JOURNAL"
)

type standIn struct{}

func (standIn) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{Name: "standin", Version: "1", Description: "A source for tests", Markers: []string{standInFile}}
}

func (standIn) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	title, err := os.ReadFile(filepath.Join(request.Root, standInFile))
	fmt.Println("chatter on standard output")
	switch string(title) {
	case "crash":
		os.Exit(3)
	case "hang":
		note("waiting")
		<-ctx.Done()
		note("stopped")
	}
	only := sdk.Node{ID: "only", Kind: sdk.KindSpec, Title: string(title), Status: "open", State: sdk.StateOpen}
	return &sdk.LoadReply{Nodes: []sdk.Node{only}, Read: []string{standInFile}}, err
}

func note(event string) {
	if journal, err := os.OpenFile(os.Getenv(journalVariable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = fmt.Fprintln(journal, event)
		_ = journal.Close()
	}
}

// machine is a user's folders, in force for one test.
type machine struct {
	testing.TB
	root, spectool, plugins string
}

var must = testenv.Must

func newMachine(tb testing.TB) *machine {
	tb.Helper()
	root, err := filepath.EvalSymlinks(tb.TempDir())
	must(tb, err)
	m := &machine{TB: tb, root: root, spectool: root + "/bin/spectool", plugins: root + "/plugins"}
	for name, value := range map[string]string{
		"HOME": root + "/home", "XDG_CACHE_HOME": "", "XDG_CONFIG_HOME": "", "SPECTOOL_PLUGIN_PATH": m.plugins,
		journalVariable: root + "/journal", "GORACE": "atexit_sleep_ms=0",
	} {
		tb.Setenv(name, value)
	}
	must(tb, os.Mkdir(m.plugins, 0o755))
	m.linkSelf(m.spectool)
	return m
}

func (m *machine) linkSelf(path string) {
	self, err := os.Executable()
	must(m, err)
	must(m, os.MkdirAll(filepath.Dir(path), 0o755))
	must(m, os.Symlink(self, path))
}

type files = map[string]string

// write makes or changes a project, and returns its root.
func (m *machine) write(project string, contents ...files) string {
	m.Helper()
	root := filepath.Join(m.root, project)
	must(m, os.MkdirAll(root, 0o755))
	for _, some := range contents {
		testenv.Write(m, root, some)
	}
	return root
}

// cli runs a command line in a folder, and returns its output and exit code.
func (m *machine) cli(folder string, args ...string) (string, int) {
	var out, complaints bytes.Buffer
	code := cli.Run(m.Context(), args, folder, cli.Streams{In: strings.NewReader(""), Out: &out, Err: &complaints})
	if out.Len() == 0 {
		return complaints.String(), code
	}
	return out.String(), code
}

func (m *machine) noted(event string) int {
	journal, _ := os.ReadFile(m.root + "/journal")
	return strings.Count(string(journal), event+"\n")
}

// settle waits until files are old enough for a graph of them to be cached.
func settle() { time.Sleep(80 * time.Millisecond) }

func spec(title, status, frontmatter string) string {
	return "---\nstatus: " + status + "\n" + frontmatter + "\n---\n# " + title + "\n"
}

var (
	leanSpecFiles = files{
		"specs/001-accounts/README.md": spec("Accounts", "complete", "tags: [core]") + "\nSee `src/session.ts`.\n",
		"specs/002-billing/README.md":  spec(`Billing "für" <all>`, "in-progress", "tags: [money]\ndepends_on: [001-accounts]"),
		"specs/003-invoices/README.md": spec("Invoices", "planned", "depends_on: [2, 1]\nrelated: [004-tax]"),
		"specs/004-tax/README.md":      spec("Tax", "planned", "depends_on: [005-rates, 009-gone]"),
		"specs/005-rates/README.md":    spec("Rates", "planned", "depends_on: [004-tax]"),
		"specs/006-fax/README.md":      spec("Fax", "archived", "depends_on: [003-invoices]"),
		"specs/007-alone/README.md":    spec("Alone", "planned", ""),
		"src/session.ts":               "export function signIn() {}\n",
	}
	flowFiles = files{
		".flow/specs/fn-1-login.json":   `{"id": "fn-1-login", "title": "Login", "status": "done"}`,
		".flow/specs/fn-2-teams.json":   `{"id": "fn-2-teams", "title": "Teams", "status": "open", "depends_on_epics": ["fn-1-login"]}`,
		".flow/tasks/fn-2-teams.1.json": `{"id": "fn-2-teams.1", "spec": "fn-2-teams", "title": "Invite", "status": "todo", "depends_on": []}`,
	}
	codeFiles = files{
		"src/cart/cart.ts": "// The cart\nimport {price} from '../shop/price'\nimport 'lodash'\nexport class Cart {}\nexport function " +
			"cartTotal() { price() }\n",
		"src/shop/price.ts": "import {cartTotal} from '../cart/cart'\nimport type {Offer} from './offer'\nexport function price() { " +
			"cartTotal() }\n",
		"src/shop/offer.ts":  "import {price} from './price'\nexport class Offer { cost = price() }\n",
		"src/shop/banner.ts": "import {Offer} from './offer'\nexport const banner = new Offer()\n",
	}
	beadsFiles = files{
		".beads/issues.jsonl": `{"id":"bd-1","title":"Schema","status":"closed"}` + "\n" +
			`{"id":"bd-2","title":"Queries","status":"open","dependencies":[{"issue_id":"bd-2","depends_on_id":"bd-1","type":"blocks"}]}` + "\n",
	}
)
