//go:build unix

package plugins_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/serve"
)

// The test binary, linked under a plugin's name, is that plugin. The name says
// how it misbehaves; "outer-NAME" serves the built-in NAME.

const (
	// journalVariable names a file to which stand-ins add "EVENT PID".
	journalVariable = "STAND_IN_JOURNAL"
	standInMarker   = "stand-in.txt"
	lastWords       = "last words"
)

func note(event string, pid int) {
	if journal, err := os.OpenFile(os.Getenv(journalVariable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = fmt.Fprintln(journal, event, pid)
		_ = journal.Close()
	}
}

func hang() { time.Sleep(time.Minute) }

func flood(stream io.Writer) {
	for block := []byte(strings.Repeat("x", 300<<10)); ; {
		_, _ = stream.Write(block)
	}
}

// startChild leaves a process that holds the plugin's stderr open.
func startChild() {
	child := exec.Command("sleep", "60")
	child.Stderr = os.Stderr
	if child.Start() == nil {
		note("child", child.Process.Pid)
	}
}

func runStandIn(kind, name string) {
	note("start", os.Getpid())
	fmt.Fprintln(os.Stderr, "\x1b[31m"+lastWords)
	switch name {
	case "exits-at-start":
		os.Exit(3)
	case "hangs-at-start":
		startChild()
		note("waiting", os.Getpid())
		hang()
	case "prints-rubbish":
		fmt.Println("\x1b[2Jwelcome")
	case "floods-at-start":
		flood(os.Stdout)
	case "other-version":
		fmt.Printf("1|2|unix|%s/socket|grpc\n", os.Getenv("PLUGIN_UNIX_SOCKET_DIR"))
		hang()
	case "never-listens":
		fmt.Printf("1|1|unix|%s/socket|grpc\n", os.Getenv("PLUGIN_UNIX_SOCKET_DIR"))
		hang()
	case "other-kind":
		kind = map[string]string{"source": "renderer", "renderer": "source"}[kind]
	case "other-name":
		name = "something-else"
	case "needs-mending":
		if os.Getenv("STAND_IN_MENDED") == "" {
			os.Exit(1)
		}
	}
	// The folder is gone by the first call.
	folder, _ := os.Stat(os.Getenv("PLUGIN_UNIX_SOCKET_DIR"))
	if kind == "source" {
		serve.Source(standInSource{name: name, socketFolder: folder})
	}
	serve.Renderer(standInRenderer{name})
}

// misbehave does what both kinds of plugin can do wrong in a call.
func misbehave(name string) error {
	switch name {
	case "crashes":
		startChild()
		os.Exit(3)
	case "panics":
		panic("boom")
	case "panics-aside":
		go panic("boom")
		hang()
	case "hangs":
		startChild()
		note("waiting", os.Getpid())
		hang()
	case "is-stopped":
		note("waiting", os.Getpid())
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		hang()
	case "floods-stdout":
		flood(os.Stdout)
	case "floods-stderr":
		flood(os.Stderr)
	case "declines":
		return errors.New("no \x1b[2Jluck")
	case "chatters":
		fmt.Println(strings.Repeat("x", 300<<10))
	}
	return nil
}

type standInSource struct {
	name         string
	socketFolder os.FileInfo
}

func (s standInSource) builtin() sdk.Source {
	name, isOuter := strings.CutPrefix(s.name, "outer-")
	if !isOuter {
		return nil
	}
	source, _ := plugins.Open(plugins.Config{}).Source(context.Background(), name)
	return source
}

func (s standInSource) Describe() sdk.SourceInfo {
	info := sdk.SourceInfo{Version: "1" + os.Getenv("STAND_IN_REVISION"), Description: "A stand-in", Markers: []string{standInMarker}}
	if builtin := s.builtin(); builtin != nil {
		info = builtin.Describe()
		info.Markers = nil
	}
	if s.name == "careless" {
		info.Provides = sdk.ContentSpecs | sdk.ContentTasks
		info.Options = []sdk.Option{{Name: "title", Default: "By default"}}
	}
	info.Name = s.name
	return info
}

func (s standInSource) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if builtin := s.builtin(); builtin != nil {
		return builtin.Load(ctx, request)
	}
	if err := errors.Join(misbehave(s.name), misbehave(request.Options["misbehave"])); err != nil {
		return nil, err
	}
	node := sdk.Node{ID: s.name + "-1", Kind: sdk.KindSpec, State: sdk.StateOpen, Title: strconv.Itoa(os.Getpid())}
	reply := &sdk.LoadReply{}
	switch s.name {
	case "empty-id":
		node.ID = ""
	case "duplicate-id":
		reply.Nodes = []sdk.Node{node}
	case "stray-edge":
		reply.Edges = []sdk.Edge{{From: "nobody", To: node.ID, Kind: sdk.DependsOn}}
	case "unknown-state":
		node.State = "closed"
	case "escaping-file":
		node.File = "../secret"
	case "absolute-file":
		node.File = filepath.Join(request.Root, standInMarker)
	case "too-many-nodes":
		for index := range faultLimits[sdk.LimitNodes] {
			reply.Nodes = append(reply.Nodes, sdk.Node{ID: strconv.Itoa(index), Kind: sdk.KindFile})
		}
	case "too-large":
		node.Title = strings.Repeat("x", faultLimits[sdk.LimitDataBytes])
	case "no-reply":
		return nil, nil
	case "reports-surroundings":
		stdin, _ := io.ReadAll(os.Stdin)
		folder, _ := os.Getwd()
		node.Title = fmt.Sprintf("stdin=%q mode=%o folder=%s", stdin, s.socketFolder.Mode().Perm(), filepath.Base(folder))
	case "careless":
		node.Title = request.Options["title"]
		reply.Nodes = []sdk.Node{{ID: "part", Kind: sdk.KindSpec, State: sdk.StateOpen}, {ID: "step", Kind: sdk.KindTask, State: sdk.StateOpen}}
		reply.Edges = []sdk.Edge{{From: "part", To: node.ID, Kind: sdk.ChildOf}, {From: "step", To: node.ID, Kind: sdk.ChildOf}}
	case "echoes":
		node.Title = string(request.Input.Data)
		request.Progress(7, 7)
	}
	reply.Nodes = append(reply.Nodes, node)
	return reply, nil
}

type standInRenderer struct{ name string }

func (r standInRenderer) builtin() sdk.Renderer {
	name, isOuter := strings.CutPrefix(r.name, "outer-")
	if !isOuter {
		return nil
	}
	renderer, _ := plugins.Open(plugins.Config{}).Renderer(context.Background(), name)
	return renderer
}

func (r standInRenderer) Describe() sdk.RendererInfo {
	info := sdk.RendererInfo{Version: "1", Description: "A stand-in"}
	if builtin := r.builtin(); builtin != nil {
		info = builtin.Describe()
	}
	info.Name = r.name
	return info
}

func (r standInRenderer) Render(ctx context.Context, request *sdk.RenderRequest, out io.Writer) (*sdk.RenderReply, error) {
	if builtin := r.builtin(); builtin != nil {
		return builtin.Render(ctx, request, out)
	}
	// Enough to reach the host before the fault does.
	_, err := out.Write(make([]byte, 200<<10))
	for r.name == "too-large" && err == nil {
		_, err = out.Write(make([]byte, 200<<10))
	}
	if r.name == "no-reply" {
		return nil, err
	}
	return &sdk.RenderReply{}, errors.Join(err, misbehave(r.name))
}
