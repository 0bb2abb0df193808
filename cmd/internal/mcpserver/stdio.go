package mcpserver

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

const (
	maxLineBytes = 8 << 20
	// Past maxPending unanswered requests, the client has to wait to send more.
	maxPending = 4096
	// stopTimeout is how long cancelled calls have to end when the server does.
	stopTimeout = 2 * time.Second
)

// connection carries the protocol as lines of JSON. mcp-go's own stdio loop does
// not serve here: it cancels the calls in flight when the input ends, and cannot
// read a cancellation while its queue is full.
type connection struct {
	protocol *server.MCPServer
	client   *client
	// fail ends the connection.
	fail context.CancelCauseFunc

	writeMutex sync.Mutex
	out        io.Writer

	slots    chan struct{}
	requests sync.WaitGroup
	mutex    sync.Mutex
	pending  map[string]pendingRequest
}

type pendingRequest struct {
	cancel context.CancelFunc
	// endless marks a subscription, which waits to be cancelled.
	endless bool
}

// envelope is as much of a message as it takes to schedule it.
type envelope struct {
	ID     mcp.RequestId `json:"id"`
	Method mcp.MCPMethod `json:"method"`
	// One of these is set in a response.
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
}

// serveLines returns once the input has ended and every request is answered.
func serveLines(ctx context.Context, protocol *server.MCPServer, peer *client, in io.Reader, out io.Writer) error {
	session := server.NewInProcessSession("stdio", nil)
	if err := protocol.RegisterSession(ctx, session); err != nil {
		return err
	}
	defer protocol.UnregisterSession(ctx, session.SessionID())
	ctx, fail := context.WithCancelCause(protocol.WithContext(ctx, session))
	c := &connection{
		protocol: protocol, client: peer, fail: fail, out: out,
		slots: make(chan struct{}, maxPending), pending: map[string]pendingRequest{},
	}

	defer fail(nil)

	// Neither a blocked read nor a blocked write may outlast stopTimeout.
	served := make(chan struct{})
	go func() {
		defer close(served)
		var notifier sync.WaitGroup
		answered := make(chan struct{})
		notifier.Go(func() { c.forward(session.ClientNotifications(), answered) })
		c.answerAll(ctx, in)
		close(answered)
		notifier.Wait()
	}()
	select {
	case <-served:
	case <-ctx.Done():
		select {
		case <-served:
		case <-time.After(stopTimeout):
		}
	}
	return context.Cause(ctx)
}

func (c *connection) answerAll(ctx context.Context, in io.Reader) {
	lines := make(chan []byte)
	go func() {
		defer close(lines)
		if err := readLines(ctx, in, lines); err != nil {
			c.fail(fmt.Errorf("cannot read the requests: %w", err))
		}
	}()
	for open := true; open; {
		var line []byte
		select {
		case line, open = <-lines:
			c.receive(ctx, line)
		case <-ctx.Done():
			open = false
		}
	}
	c.endSubscriptions()
	c.client.forget(true)
	c.requests.Wait()
}

// readLines keeps no more of a line than it takes to see that it is too long.
func readLines(ctx context.Context, in io.Reader, lines chan<- []byte) error {
	reader := bufio.NewReaderSize(in, 64<<10)
	var line []byte
	for {
		piece, err := reader.ReadSlice('\n')
		if len(line) <= maxLineBytes {
			line = append(line, piece...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		select {
		case lines <- line:
			line = nil
		case <-ctx.Done():
			return nil
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (c *connection) forward(notifications <-chan mcp.JSONRPCNotification, stop <-chan struct{}) {
	for {
		select {
		case notification := <-notifications:
			c.send(notification)
		case <-stop:
			for len(notifications) > 0 {
				c.send(<-notifications)
			}
			return
		}
	}
}

// refusal answers a line that has no usable id.
func refusal(code int, reason string) mcp.JSONRPCMessage {
	return mcp.NewJSONRPCError(mcp.NewRequestId(nil), code, reason, nil)
}

// withoutNullID drops the id of an error that has none, since MCP allows no null there.
func withoutNullID(message mcp.JSONRPCMessage) mcp.JSONRPCMessage {
	failed, isError := message.(mcp.JSONRPCError)
	if !isError || !failed.ID.IsNil() {
		return message
	}
	return struct {
		JSONRPC string                  `json:"jsonrpc"`
		Error   mcp.JSONRPCErrorDetails `json:"error"`
	}{failed.JSONRPC, failed.Error}
}

func (c *connection) send(message mcp.JSONRPCMessage) {
	if message == nil {
		return
	}
	line, err := json.Marshal(withoutNullID(message))
	if response, isResult := message.(mcp.JSONRPCResponse); err != nil && isResult {
		line, err = json.Marshal(mcp.NewJSONRPCError(response.ID, mcp.INTERNAL_ERROR, "Cannot encode the result: "+err.Error(), nil))
	}
	if err != nil {
		return
	}
	c.writeMutex.Lock()
	defer c.writeMutex.Unlock()
	if _, err := c.out.Write(append(line, '\n')); err != nil {
		c.fail(err)
	}
}
