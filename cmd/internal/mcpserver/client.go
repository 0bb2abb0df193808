package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// rootsTimeout is how long a call waits for the client to list its roots.
const rootsTimeout = 5 * time.Second

// client is what the server knows of its client.
type client struct {
	mutex sync.Mutex
	// ask sends a request. It is nil unless the client has roots.
	ask          func(id string)
	takesBatches bool
	listing      *rootListing
	asked        int
}

// rootListing is one request for the roots. done closes once it is answered or given up.
type rootListing struct {
	id      string
	done    chan struct{}
	folders []string
}

// initialize records what the client says of itself in its initialize request.
func (c *client) initialize(line []byte, ask func(id string)) {
	var request struct {
		Params mcp.InitializeParams `json:"params"`
	}
	if json.Unmarshal(line, &request) != nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.takesBatches = request.Params.ProtocolVersion == "2025-03-26" // the one version that has them
	if request.Params.Capabilities.Roots != nil {
		c.ask = ask
	}
}

// roots returns the client's folders, asking only once until they change.
func (c *client) roots(ctx context.Context) []string {
	c.mutex.Lock()
	ask := c.ask
	isNew := c.ask != nil && c.listing == nil
	if isNew {
		c.asked++
		c.listing = &rootListing{id: "roots-" + strconv.Itoa(c.asked), done: make(chan struct{})}
	}
	listing := c.listing
	c.mutex.Unlock()
	if listing == nil {
		return nil
	}
	if isNew {
		ask(listing.id)
		time.AfterFunc(rootsTimeout, func() { c.finish(listing, nil) })
	}
	select {
	case <-listing.done:
		return listing.folders
	case <-ctx.Done():
		return nil
	}
}

func (c *client) finish(listing *rootListing, folders []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	select {
	case <-listing.done:
	default:
		listing.folders = folders
		close(listing.done)
	}
}

// receive takes a response, which can only be to a request for the roots.
func (c *client) receive(line []byte) {
	var response struct {
		ID     string              `json:"id"`
		Result mcp.ListRootsResult `json:"result"`
	}
	c.mutex.Lock()
	listing := c.listing
	c.mutex.Unlock()
	if json.Unmarshal(line, &response) != nil || listing == nil || listing.id != response.ID {
		return
	}
	c.finish(listing, foldersOf(response.Result))
}

func foldersOf(listed mcp.ListRootsResult) (folders []string) {
	for _, root := range listed.Roots {
		if address, err := url.Parse(root.URI); err == nil && address.Scheme == "file" {
			folder := filepath.FromSlash(address.Path)
			if !filepath.IsAbs(folder) { // Windows has "/C:/work"
				folder = strings.TrimPrefix(folder, string(filepath.Separator))
			}
			folders = append(folders, filepath.Clean(folder))
		}
	}
	return folders
}

// forget makes the next call ask again. Calls that are waiting go on without the roots.
func (c *client) forget(permanently bool) {
	c.mutex.Lock()
	listing := c.listing
	if permanently {
		c.ask = nil
	} else {
		c.listing = nil
	}
	c.mutex.Unlock()
	if listing != nil {
		c.finish(listing, nil)
	}
}

func (c *client) allowsBatches() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.takesBatches
}

// rootsInput names the request for the roots under protocol 2026-07-28. That has no requests from
// the server: a result asks for input, and the client repeats its call with the answer.
const rootsInput = "roots"

var errNeedsRoots = errors.New("the call needs the client's roots")

// offersRoots reports whether a request under protocol 2026-07-28 says that its client has roots.
func offersRoots(ctx context.Context) bool {
	info := server.RequestProtocolInfoFromContext(ctx)
	return info != nil && info.Modern && info.ClientCapabilities != nil && info.ClientCapabilities.Roots != nil
}
