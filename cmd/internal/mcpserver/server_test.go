package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
)

// newConfig serves a project of one spec, with no external plugin in sight.
func newConfig(tb testing.TB) Config {
	tb.Helper()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "AppData", "LocalAppData", "PATH", "SPECTOOL_PLUGIN_PATH"} {
		tb.Setenv(name, tb.TempDir())
	}
	project := tb.TempDir()
	folder := filepath.Join(project, "specs", "001-only")
	if err := errors.Join(os.MkdirAll(folder, 0o755),
		os.WriteFile(filepath.Join(folder, "README.md"), []byte("---\nstatus: planned\n---\n# Only\n"), 0o644)); err != nil {
		tb.Fatal(err)
	}
	registry := plugins.Open(plugins.Config{})
	tb.Cleanup(registry.Close)
	return Config{Engine: engine.Engine{Plugins: registry, WorkingDir: project}, Registry: registry, Log: io.Discard}
}

type response struct {
	ID     json.RawMessage
	Method string
	Result json.RawMessage
	Error  struct{ Code int }
}

// exchange sends all the lines at once, the last without a newline.
func exchange(tb testing.TB, config Config, more []*query.Question, lines ...string) (responses []response) {
	tb.Helper()
	config.Engine.Questions = more
	running, err := start(tb.Context(), config)
	if err != nil {
		tb.Fatal(err)
	}
	var out bytes.Buffer
	if err := serveLines(tb.Context(), running.protocol, running.client, strings.NewReader(strings.Join(lines, "\n")), &out); err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(out.Bytes()) {
		var one response
		if err := json.Unmarshal(line, &one); err != nil {
			tb.Fatalf("%v: %s", err, line)
		}
		responses = append(responses, one)
	}
	return responses
}

func callLine(id int, name string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q}}`, id, name)
}

// toolThat is next, after doing something else.
func toolThat(name string, first detour) *query.Question {
	return &query.Question{Name: name, ReadOnly: true, New: func() query.Request { return first }}
}

type detour func(context.Context)

func (detour) Params() []query.Param { return nil }

func (first detour) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	first(ctx)
	return session.Ask(ctx, "next", nil, nil)
}

func TestCallsInFlightAndQueuedAtTheEndOfInputAreAnswered(t *testing.T) {
	var lines []string
	for id := range 300 {
		lines = append(lines, callLine(id, "slow"))
	}
	slow := toolThat("slow", func(context.Context) { time.Sleep(2 * time.Millisecond) })
	answered := map[string]bool{}
	for _, one := range exchange(t, newConfig(t), []*query.Question{slow}, lines...) {
		if bytes.Contains(one.Result, []byte("001-only")) {
			answered[string(one.ID)] = true
		}
	}
	if len(answered) != len(lines) {
		t.Errorf("%d of %d calls were answered", len(answered), len(lines))
	}
}

func TestAPanicIsAResult(t *testing.T) {
	config := newConfig(t)
	log := &bytes.Buffer{}
	config.Log = log
	responses := exchange(t, config, []*query.Question{toolThat("broken", func(context.Context) { panic("out of cheese") })},
		callLine(1, "broken"))
	for _, wanted := range []string{`"isError":true`, "INTERNAL_ERROR", "broken crashed: out of cheese"} {
		if !bytes.Contains(responses[0].Result, []byte(wanted)) {
			t.Errorf("%s lacks %s", responses[0].Result, wanted)
		}
	}
	if !strings.Contains(log.String(), "server_test.go") {
		t.Errorf("the log has no stack: %s", log)
	}
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	const (
		parseError     = -32700
		invalidRequest = -32600
		noSuchMethod   = -32601
		invalidParams  = -32602
	)
	config := newConfig(t)
	for line, code := range map[string]int{
		"hello": parseError, `{"jsonrpc":"2.0","id":1,`: parseError, "\xff\x00": parseError, strings.Repeat("[", 100_000): parseError,
		"[]": invalidRequest, "7": invalidRequest, "{}": invalidRequest, strings.Repeat("x", maxLineBytes+1): invalidRequest,
		`{"jsonrpc":"2.0","id":{},"method":"ping"}`:                 invalidRequest,
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":7}`: invalidRequest,
		`{"jsonrpc":"2.0","id":1,"method":"dance"}`:                 noSuchMethod,
		callLine(1, "dance"):                                        invalidParams,
	} {
		responses := exchange(t, config, nil, line, "", " \r", callLine(2, "next")+"\r")
		refused := slices.ContainsFunc(responses, func(one response) bool { return one.Error.Code == code })
		answered := slices.ContainsFunc(responses, func(one response) bool { return bytes.Contains(one.Result, []byte("001-only")) })
		if len(responses) != 2 || !refused || !answered {
			t.Errorf("%.60q gave %d responses, of which the first has the code %d", line, len(responses), responses[0].Error.Code)
		}
	}
}

func TestACancellationRightBehindItsCallFindsIt(t *testing.T) {
	endless := toolThat("endless", func(ctx context.Context) { <-ctx.Done() })
	responses := exchange(t, newConfig(t), []*query.Question{endless}, callLine(1, "endless"), callLine(1, "endless"),
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	if len(responses) != 1 || responses[0].ID != nil {
		t.Errorf("want only the refusal of the repeated id, got %+v", responses)
	}
}

func TestAClientWithoutAHandshakeIsServedAndItsSubscriptionEnds(t *testing.T) {
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	responses := exchange(t, newConfig(t), nil,
		`{"jsonrpc":"2.0","id":1,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true},`+meta+`}}`,
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"next",`+meta+`}}`)
	if !slices.ContainsFunc(responses, func(one response) bool {
		return bytes.Contains(one.Result, []byte("001-only")) && bytes.Contains(one.Result, []byte(`"resultType"`))
	}) {
		t.Errorf("%+v", responses)
	}
}

func TestAClosedOutputEndsTheServer(t *testing.T) {
	in, requests := io.Pipe()
	responses, out := io.Pipe()
	_ = responses.Close()
	defer func() { _ = requests.Close() }()
	go func() { _, _ = fmt.Fprintln(requests, callLine(1, "next")) }()
	if err := Serve(t.Context(), newConfig(t), in, out); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestInstructionsNameOnlyTheToolsOnOffer(t *testing.T) {
	tools, err := chooseTools(engine.Engine{}, []string{"plan"}, false)
	if said := instructions(tools); err != nil || !strings.Contains(said, "- plan: ") || strings.Contains(said, "- deps: ") {
		t.Errorf("%v: %s", err, said)
	}
}

// FuzzArguments gives any arguments to the tools that only read, confined to the
// test's project.
func FuzzArguments(f *testing.F) {
	config := newConfig(f)
	config.Roots = []string{"."}
	config.ReadOnly = true
	running, err := start(f.Context(), config)
	if err != nil {
		f.Fatal(err)
	}
	tools := running.tools
	for which := range tools {
		for _, seed := range []string{
			`{"specPath":"1","depth":1e30,"mode":"impact"}`, `{"offset":1,"limit":1}`, `{"focus":["1",null],"kind":"spec, all","format":"dot"}`,
			`{"min_cycle_length":99999999999}`, `{"from":"1","to":"."}`, `{"query":"only","output":"text"}`, `[]`,
		} {
			f.Add(uint8(which), []byte(seed))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, raw []byte) {
		result, err := running.call(t.Context(), tools[int(which)%len(tools)], mcp.CallToolParams{RawArguments: raw})
		if err != nil {
			result = failure(err)
		}
		if encoded, err := json.Marshal(result); err != nil || bytes.Contains(encoded, []byte(`error_type\":\"INTERNAL_ERROR`)) {
			t.Errorf("%v: %s", err, encoded)
		}
	})
}

// A field with no tag is in no answer, and so must be in no schema.
func TestOutputSchemasHaveOnlyKeysThatAnswersHave(t *testing.T) {
	untagged := regexp.MustCompile(`"[A-Z]\w*":`)
	for _, one := range allTools(engine.Engine{}) {
		if !one.isStructured() {
			continue
		}
		schema, err := outputSchema(one.Output)
		if keys := untagged.FindAllString(string(schema), -1); err != nil || len(keys) > 0 {
			t.Errorf("%s: %v, %v", one.name(), keys, err)
		}
	}
}
