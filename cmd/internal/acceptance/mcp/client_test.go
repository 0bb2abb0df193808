//go:build unix

package mcp_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// args is a call's arguments.
type args = map[string]any

type toolResult struct {
	Content []struct{ Text string }
	// Structured is nil if there is none.
	Structured json.RawMessage `json:"structuredContent"`
	IsError    bool
}

func (r toolResult) text() string {
	if len(r.Content) == 0 {
		return ""
	}
	return r.Content[0].Text
}

type toolDefinition struct {
	Name, Description string
	Annotations       map[string]bool
	InputSchema       struct {
		Properties map[string]struct{ Enum []string }
		Required   []string
	}
	OutputSchema *struct{ Properties map[string]json.RawMessage }
}

type message struct {
	Version string `json:"jsonrpc"`
	ID      int64
	Method  string
	Result  json.RawMessage
	Error   *struct{ Code int }
}

// client speaks the protocol line by line, and fails its test on any other output.
type client struct {
	testing.TB
	process     *exec.Cmd
	in          io.WriteCloser
	lastID      atomic.Int64
	waiting     sync.Map
	listChanges atomic.Int64
	ended       chan struct{}
	// close ends the input, and waits for the server to end with exitCode.
	close    func()
	exitCode int
}

// serve starts a server process in a folder.
func (m *machine) serve(folder string, flags ...string) *client {
	m.Helper()
	process := exec.Command(m.spectool, append([]string{"mcp"}, flags...)...)
	var complaints bytes.Buffer
	process.Dir = folder
	process.Stderr = &complaints
	in, err := process.StdinPipe()
	must(m, err)
	out, err := process.StdoutPipe()
	must(m, err)
	must(m, process.Start())
	c := connect(m, in, out, func(exitCode int) {
		if err := process.Wait(); process.ProcessState.ExitCode() != exitCode || complaints.Len() > 0 {
			m.Errorf("the server ended with %v, and said: %s", err, &complaints)
		}
	})
	c.process = process
	return c
}

func connect(tb testing.TB, in io.WriteCloser, out io.Reader, wait func(exitCode int)) *client {
	tb.Helper()
	c := &client{TB: tb, in: in, ended: make(chan struct{})}
	go c.read(out)
	c.close = sync.OnceFunc(func() {
		_ = in.Close()
		<-c.ended
		wait(c.exitCode)
	})
	tb.Cleanup(c.close)
	c.request("initialize", args{"protocolVersion": "2025-11-25", "capabilities": args{}, "clientInfo": args{"name": "test", "version": "1"}})
	c.write(args{"method": "notifications/initialized"})
	return c
}

func (c *client) read(out io.Reader) {
	defer close(c.ended)
	lines := bufio.NewScanner(out)
	for lines.Buffer(nil, 16<<20); lines.Scan(); {
		var received message
		if err := json.Unmarshal(lines.Bytes(), &received); err != nil || received.Version != "2.0" {
			c.Errorf("not a message: %s", lines.Bytes())
		} else if received.Method == "notifications/tools/list_changed" {
			c.listChanges.Add(1)
		} else if answered, found := c.waiting.LoadAndDelete(received.ID); found {
			answered.(chan message) <- received
		} else {
			c.Errorf("a message that nothing asked for: %s", lines.Bytes())
		}
	}
}

func (c *client) write(fields args) {
	fields["jsonrpc"] = "2.0"
	line, _ := json.Marshal(fields)
	if _, err := c.in.Write(append(line, '\n')); err != nil {
		c.Error(err)
	}
}

// send does not wait for the answer.
func (c *client) send(method string, params args) (id int64, answered chan message) {
	id = c.lastID.Add(1)
	answered = make(chan message, 1)
	c.waiting.Store(id, answered)
	c.write(args{"id": id, "method": method, "params": params})
	return id, answered
}

func (c *client) request(method string, params args) message {
	_, answered := c.send(method, params)
	select {
	case response := <-answered:
		return response
	case <-c.ended:
	case <-time.After(time.Minute):
	}
	c.Errorf("no answer to %s %v", method, params)
	return message{}
}

func (c *client) call(tool string, arguments args) toolResult {
	return decoded[toolResult](c, string(c.request("tools/call", args{"name": tool, "arguments": arguments}).Result))
}

// expect makes a call whose text must hold each of the wanted pieces.
func (c *client) expect(tool string, arguments args, wanted ...string) string {
	c.Helper()
	result := c.call(tool, arguments)
	for _, piece := range wanted {
		if !strings.Contains(result.text(), piece) {
			c.Errorf("%s %v lacks %q:\n%s", tool, arguments, piece, result.text())
		}
	}
	if result.IsError {
		c.Errorf("%s %v failed: %s", tool, arguments, result.text())
	}
	return result.text()
}

type failure struct {
	Error, Message  string
	Type            string `json:"error_type"`
	Retryable       *bool
	SuggestedAction string `json:"suggested_action"`
}

// refused makes a call that must fail with an error of a type, whose message or
// advice holds the wanted piece.
func (c *client) refused(tool string, arguments args, errorType, wanted string) failure {
	c.Helper()
	result := c.call(tool, arguments)
	got := decoded[failure](c, result.text())
	complete := got.Error != "" && got.Message != "" && got.Retryable != nil && got.SuggestedAction != ""
	if !result.IsError || result.Structured != nil || !complete || got.Type != errorType ||
		!strings.Contains(got.Message+got.SuggestedAction, wanted) {
		c.Errorf("%s %.200s: want %s with %q, got:\n%s", tool, fmt.Sprint(arguments), errorType, wanted, result.text())
	}
	return got
}

func (c *client) tools() []toolDefinition {
	return decoded[struct{ Tools []toolDefinition }](c, string(c.request("tools/list", args{}).Result)).Tools
}

func toolNames(tools []toolDefinition) string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return strings.Join(names, " ")
}

func decoded[Value any](tb testing.TB, text string) (value Value) {
	tb.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		tb.Errorf("%v in: %.500s", err, text)
	}
	return value
}
