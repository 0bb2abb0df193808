package mcpserver

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/spectool/spectool/core/engine"
)

func initialize(version, capabilities string) string {
	return `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"` + version + `","capabilities":` + capabilities + `}}`
}

// conversation is a server that is read from line by line.
type conversation struct {
	*testing.T
	in  io.Writer
	out *bufio.Scanner
}

func converse(t *testing.T, config Config, greeting string) conversation {
	t.Helper()
	requests, in := io.Pipe()
	out, responses := io.Pipe()
	var server sync.WaitGroup
	server.Go(func() { _ = responses.CloseWithError(Serve(t.Context(), config, requests, responses)) })
	t.Cleanup(func() {
		_ = in.Close()
		_ = out.Close()
		server.Wait()
	})
	c := conversation{T: t, in: in, out: bufio.NewScanner(out)}
	c.say(greeting, `"serverInfo"`)
	return c
}

// say sends a line, and unless nothing is wanted reads one that must hold each piece.
func (c conversation) say(line string, wanted ...string) string {
	c.Helper()
	if _, err := fmt.Fprintln(c.in, line); err != nil || len(wanted) > 0 && !c.out.Scan() {
		c.Fatalf("no answer to %s: %v", line, cmp.Or(err, c.out.Err()))
	}
	for _, piece := range wanted {
		if !strings.Contains(c.out.Text(), piece) {
			c.Errorf("%s: want %s in %s", line, piece, c.out.Text())
		}
	}
	return c.out.Text()
}

func callWith(name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, name, arguments)
}

func TestTheClientsRootsGiveTheProjectUntilTheyChange(t *testing.T) {
	config := newConfig(t)
	project := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(config.Engine.WorkingDir), "/")}).String()
	config.Engine.WorkingDir = t.TempDir()
	c := converse(t, config, initialize("2025-11-25", `{"roots":{"listChanged":true}}`))
	c.say(callLine(1, "next"), `"method":"roots/list"`)
	c.say(`{"jsonrpc":"2.0","id":"roots-1","result":{"roots":[{"uri":"https://example.com"},{"uri":"`+project+`/specs"}]}}`, "001-only")
	c.say(callLine(2, "plan"), "001-only")
	c.say(`{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}`)
	c.say(callLine(3, "next"), `"id":"roots-2"`)
	c.say(`{"jsonrpc":"2.0","id":"roots-2","error":{"code":-32601,"message":"no"}}`, "GRAPH_NOT_FOUND")
}

func TestANamedProjectOutranksTheRoots(t *testing.T) {
	config := newConfig(t)
	config.Selection.Folders = []string{"."}
	converse(t, config, initialize("2025-11-25", `{"roots":{}}`)).say(callLine(1, "next"), "001-only")
}

func TestProjectPathMayBeAFolderInside(t *testing.T) {
	config := newConfig(t)
	inside := strconv.Quote(filepath.Join(config.Engine.WorkingDir, "specs", "001-only"))
	config.Engine.WorkingDir = t.TempDir()
	converse(t, config, initialize("2025-11-25", "{}")).say(callWith("deps", `{"specPath":"1","project_path":`+inside+`}`),
		"specs/001-only/README.md")
}

func TestBatchesAreAnsweredOnlyWhereTheProtocolHasThem(t *testing.T) {
	batch := "[" + callLine(1, "next") + `,{"jsonrpc":"2.0","method":"notifications/initialized"},{"jsonrpc":"2.0","id":2,"method":"ping"}]`
	var responses []response
	answer := converse(t, newConfig(t), initialize("2025-03-26", "{}")).say(batch, "001-only")
	if err := json.Unmarshal([]byte(answer), &responses); err != nil || len(responses) != 2 {
		t.Errorf("%v: %s", err, answer)
	}
	if refusal := converse(t, newConfig(t), initialize("2025-06-18", "{}")).say(batch, "-32600"); strings.Contains(refusal, `"id"`) {
		t.Errorf("an error with no request has an id: %s", refusal)
	}
}

func TestAModeMayComeAsASwitch(t *testing.T) {
	c := converse(t, newConfig(t), initialize("2025-11-25", "{}"))
	c.say(callWith("deps", `{"specPath":"1","upstream":true,"impact":false}`), `"mode":"upstream"`)
	c.say(callWith("deps", `{"specPath":"1","upstream":true,"impact":true}`), "cannot be used together")
}

func TestAdviceIsInTheToolsTerms(t *testing.T) {
	config := newConfig(t)
	spec := "---\nstatus: planned\ndepends_on: ['api:1']\n---\n"
	if err := os.WriteFile(filepath.Join(config.Engine.WorkingDir, "specs", "001-only", "README.md"), []byte(spec), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := converse(t, config, initialize("2025-11-25", "{}")).say(callLine(1, "plan"), "spectool.yaml"); strings.Contains(got, "-C") {
		t.Errorf("it speaks of a flag: %s", got)
	}
}

func TestASpecsTextIsAResource(t *testing.T) {
	config := newConfig(t)
	spec := filepath.Join(config.Engine.WorkingDir, "specs", "team", "002-für", "README.md")
	err := errors.Join(os.MkdirAll(filepath.Dir(spec), 0o700), os.WriteFile(spec, []byte("---\nstatus: planned\n---\nIts text.\n"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	read := func(address string) string {
		return `{"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"` + address + `"}}`
	}
	c := converse(t, config, initialize("2025-11-25", "{}"))
	c.say(`{"jsonrpc":"2.0","id":1,"method":"resources/list"}`, "spec://001-only", "spec://team/002-f%C3%BCr")
	c.say(read("spec://team/002-f%C3%BCr"), "Its text.")
	c.say(read("spec://2"), "Its text.")
	c.say(read("spec://nothing"), "Spec not found", "-32002")
	c.say(`{"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"spec://nothing",`+modern(`{"roots":{}}`)+`}}`, "-32602")
}

func TestTheInstructionsLeadWithTheEverydayTools(t *testing.T) {
	tools, err := chooseTools(engine.Engine{}, []string{coreTools}, false)
	leading := regexp.MustCompile(`Call:\n- status: .*\n- next: .*\n- show: `)
	if said := instructions(tools); err != nil || len(tools) != 12 || !leading.MatchString(said) {
		t.Errorf("%v, with %d tools: %s", err, len(tools), said)
	}
}
