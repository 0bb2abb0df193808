package mcpserver

import (
	"context"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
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
	var folders []string
	for _, root := range response.Result.Roots {
		if address, err := url.Parse(root.URI); err == nil && address.Scheme == "file" {
			folder := filepath.FromSlash(address.Path)
			if !filepath.IsAbs(folder) { // Windows has "/C:/work"
				folder = strings.TrimPrefix(folder, string(filepath.Separator))
			}
			folders = append(folders, filepath.Clean(folder))
		}
	}
	c.finish(listing, folders)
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
