package mcpserver

import (
	"bufio"
	"bytes"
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
	longestLine = 8 << 20
	// Past mostPending unanswered requests, the client has to wait to send more.
	mostPending = 4096
	// graceToStop is how long cancelled calls have to end when the server does.
	graceToStop = 2 * time.Second
)

// connection carries the protocol as lines of JSON. mcp-go's own stdio loop does
// not serve here: it cancels the calls in flight when the input ends, and cannot
// read a cancellation while its queue is full.
type connection struct {
	protocol *server.MCPServer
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
}

// serveLines returns once the input has ended and every request is answered.
func serveLines(ctx context.Context, protocol *server.MCPServer, in io.Reader, out io.Writer) error {
	session := server.NewInProcessSession("stdio", nil)
	if err := protocol.RegisterSession(ctx, session); err != nil {
		return err
	}
	defer protocol.UnregisterSession(ctx, session.SessionID())
	ctx, fail := context.WithCancelCause(protocol.WithContext(ctx, session))
	c := &connection{protocol: protocol, fail: fail, out: out, slots: make(chan struct{}, mostPending), pending: map[string]pendingRequest{}}

	defer fail(nil)

	// Neither a blocked read nor a blocked write may outlast the grace below.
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
		case <-time.After(graceToStop):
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
	c.requests.Wait()
}

// readLines keeps no more of a line than it takes to see that it is too long.
func readLines(ctx context.Context, in io.Reader, lines chan<- []byte) error {
	reader := bufio.NewReaderSize(in, 64<<10)
	var line []byte
	for {
		piece, err := reader.ReadSlice('\n')
		if len(line) <= longestLine {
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

func (c *connection) receive(ctx context.Context, line []byte) {
	if len(line) > longestLine {
		c.refuse(mcp.INVALID_REQUEST, fmt.Sprintf("A message may have at most %d bytes", longestLine))
		return
	}
	if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) == 0 {
		return
	}
	var message envelope
	switch err := json.Unmarshal(line, &message); {
	case err != nil && !json.Valid(line):
		c.refuse(mcp.PARSE_ERROR, "Parse error: "+err.Error())
	case err != nil:
		c.refuse(mcp.INVALID_REQUEST, "A message is one JSON-RPC object, with a string or a number as its id")
	case message.Method == mcp.MethodNotificationCancelled && message.ID.IsNil():
		c.cancel(line)
	case message.ID.IsNil() || message.Method == mcp.MethodInitialize:
		c.send(c.handle(ctx, message.ID, line))
	default:
		c.begin(ctx, message, line)
	}
}

// begin notes a request before the next line is read, so that a cancellation
// right behind it finds it.
func (c *connection) begin(connected context.Context, message envelope, line []byte) {
	select {
	case c.slots <- struct{}{}:
	case <-connected.Done():
		return
	}
	ctx, cancel := context.WithCancel(connected)
	key := message.ID.String()
	c.mutex.Lock()
	_, taken := c.pending[key]
	if !taken {
		c.pending[key] = pendingRequest{cancel: cancel, endless: message.Method == mcp.MethodSubscriptionsListen}
	}
	c.mutex.Unlock()

	c.requests.Go(func() {
		defer func() { <-c.slots }()
		defer cancel()
		if taken {
			c.refuse(mcp.INVALID_REQUEST, "Request ID is already in use")
			return
		}
		response := c.handle(ctx, message.ID, line)
		c.mutex.Lock()
		delete(c.pending, key)
		c.mutex.Unlock()
		if ctx.Err() == nil { // the protocol wants no answer to a cancelled request
			c.send(response)
		}
	})
}

func (c *connection) handle(ctx context.Context, id mcp.RequestId, line []byte) (response mcp.JSONRPCMessage) {
	defer func() {
		if cause := recover(); cause != nil {
			response = mcp.NewJSONRPCError(id, mcp.INTERNAL_ERROR, fmt.Sprint("Internal error: ", cause), nil)
		}
	}()
	return c.protocol.HandleMessage(ctx, line)
}

func (c *connection) cancel(line []byte) {
	var notice struct {
		Params struct {
			RequestID mcp.RequestId `json:"requestId"`
		} `json:"params"`
	}
	if json.Unmarshal(line, &notice) != nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if request, found := c.pending[notice.Params.RequestID.String()]; found {
		request.cancel()
	}
}

func (c *connection) endSubscriptions() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, request := range c.pending {
		if request.endless {
			request.cancel()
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

// refuse answers a line that has no usable id.
func (c *connection) refuse(code int, reason string) {
	c.send(mcp.NewJSONRPCError(mcp.NewRequestId(nil), code, reason, nil))
}

func (c *connection) send(message mcp.JSONRPCMessage) {
	if message == nil {
		return
	}
	line, err := json.Marshal(message)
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
