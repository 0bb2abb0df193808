package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
)

func (c *connection) receive(ctx context.Context, line []byte) {
	if len(line) > maxLineBytes {
		c.send(refusal(mcp.INVALID_REQUEST, fmt.Sprintf("A message may have at most %d bytes", maxLineBytes)))
		return
	}
	if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) == 0 {
		return
	}
	var batch []json.RawMessage
	if line[0] == '[' && c.client.allowsBatches() && json.Unmarshal(line, &batch) == nil && len(batch) > 0 {
		c.answerBatch(ctx, batch)
		return
	}
	c.dispatch(ctx, line, c.send)
}

// dispatch calls respond once, with nil if the message needs no response.
func (c *connection) dispatch(ctx context.Context, line []byte, respond func(mcp.JSONRPCMessage)) {
	var message envelope
	var response mcp.JSONRPCMessage
	switch err := json.Unmarshal(line, &message); {
	case err != nil && !json.Valid(line):
		response = refusal(mcp.PARSE_ERROR, "Parse error: "+err.Error())
	case err != nil:
		response = refusal(mcp.INVALID_REQUEST, "A message is one JSON-RPC object, with a string or a number as its id")
	case message.Method == "" && (message.Result != nil || message.Error != nil):
		c.client.receive(line)
	case message.Method == mcp.MethodNotificationCancelled && message.ID.IsNil():
		c.cancel(line)
	case message.Method == mcp.MethodNotificationRootsListChanged:
		c.client.forget(false)
	case message.Method == mcp.MethodInitialize:
		c.client.initialize(line, c.askForRoots)
		response = c.handle(ctx, message.ID, line)
	case message.ID.IsNil():
		response = c.handle(ctx, message.ID, line)
	default:
		c.begin(ctx, message, line, respond)
		return
	}
	respond(response)
}

func (c *connection) answerBatch(ctx context.Context, batch []json.RawMessage) {
	answered := make(chan mcp.JSONRPCMessage, len(batch))
	for _, line := range batch {
		c.dispatch(ctx, line, func(response mcp.JSONRPCMessage) { answered <- response })
	}
	c.requests.Go(func() {
		var responses []mcp.JSONRPCMessage
		for range batch {
			if response := <-answered; response != nil {
				responses = append(responses, withoutNullID(response))
			}
		}
		if len(responses) > 0 {
			c.send(responses)
		}
	})
}

func (c *connection) askForRoots(id string) {
	c.send(mcp.JSONRPCRequest{JSONRPC: mcp.JSONRPC_VERSION, ID: mcp.NewRequestId(id),
		Request: mcp.Request{Method: string(mcp.MethodListRoots)}})
}

// begin notes a request before the next line is read, so that a cancellation
// right behind it finds it.
func (c *connection) begin(connected context.Context, message envelope, line []byte, respond func(mcp.JSONRPCMessage)) {
	select {
	case c.slots <- struct{}{}:
	case <-connected.Done():
		respond(nil)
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
			respond(refusal(mcp.INVALID_REQUEST, "Request ID is already in use"))
			return
		}
		response := c.handle(ctx, message.ID, line)
		c.mutex.Lock()
		delete(c.pending, key)
		c.mutex.Unlock()
		if ctx.Err() != nil { // the protocol wants no answer to a cancelled request
			response = nil
		}
		respond(response)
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
