package sdktest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sdk/textfile"
)

// flawed is a source and a renderer that fails just the check that it is named after.
type flawed struct {
	check string
	calls atomic.Int64
}

type flawedSource struct{ *flawed }

func (s flawedSource) Describe() sdk.SourceInfo {
	info := sdk.SourceInfo{Name: "notes", Version: "1", Description: "Notes", Markers: []string{"NOTES"}}
	info.Provides = sdk.ContentSpecs | sdk.ContentBodies
	switch s.check {
	case "description":
		info.Description = ""
	case "markers":
		info.Markers = []string{"elsewhere"}
	}
	return info
}

func (s flawedSource) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if ctx.Err() != nil && s.check != "cancellation" {
		return nil, ctx.Err()
	}
	if s.check == "confinement" {
		request.Confine = nil
	}
	if _, err := os.Stat(filepath.Join(request.Root, "NOTES", "1.md")); err == nil && s.check == "rubbish at the markers" {
		panic("rubbish")
	}
	reader := textfile.NewReader(request)
	reply := &sdk.LoadReply{}
	if top, _ := reader.Dir("."); len(top) == 0 && s.check == "empty project" {
		return nil, errors.New("no notes")
	}
	entries, _ := reader.Dir("notes")
	for _, entry := range entries {
		node := sdk.Node{Kind: sdk.KindSpec, State: sdk.StateOpen, File: "notes/" + entry.Name()}
		raw, _ := reader.Bytes(node.File, sdk.LimitDataBytes, nil)
		id, isNote := strings.CutPrefix(string(raw), "id: ")
		if node.ID = strings.TrimSpace(id); !isNote || node.ID == "" {
			if s.check == "bad input" {
				return nil, errors.New("a bad note")
			}
			continue
		}
		switch s.check {
		case "ids and locations":
			node.Line = 99
		case "edges and content":
			reply.Edges = append(reply.Edges, sdk.Edge{From: node.ID, To: "all", Kind: sdk.ChildOf})
		case "only what is wanted":
			node.Body = []sdk.Passage{{Text: "always"}}
		case "determinism":
			node.Urgency = int(s.calls.Add(1))
		case "awkward text":
			node.ID = strings.TrimSuffix(id, "\n")
		}
		reply.Nodes = append(reply.Nodes, node)
	}
	if reply.Read = reader.Visited(); s.check == "list of files read" {
		reply.Read = []string{"notes"}
	}
	return reply, nil
}

type flawedRenderer struct{ *flawed }

func (r flawedRenderer) Describe() sdk.RendererInfo {
	info := sdk.RendererInfo{Name: "ids", Version: "1", Description: "Ids", Options: []sdk.Option{{Name: "mode", Choices: []string{"a", "b"}}}}
	if r.check == "description" {
		info.Name = "Ids"
	}
	return info
}

func (r flawedRenderer) Render(ctx context.Context, request *sdk.RenderRequest, out io.Writer) (*sdk.RenderReply, error) {
	nodes := request.Result.Picture.Nodes
	format := "%#v"
	switch {
	case r.check == "ordinary result":
		slices.Reverse(nodes)
	case r.check == "determinism":
		format += fmt.Sprint(r.calls.Add(1))
	case r.check == "awkward text":
		format = "%v"
	case r.check == "empty result" && len(nodes) == 0, r.check == "deep result" && len(nodes) > 100,
		r.check == "options" && request.Options["mode"] == "b":
		panic("unexpected")
	case r.check == "cancellation" && errors.Is(ctx.Err(), context.Canceled):
		return &sdk.RenderReply{}, nil
	case r.check == "failing output":
		_, _ = fmt.Fprintf(out, format, nodes)
		return &sdk.RenderReply{}, nil
	}
	_, err := fmt.Fprintf(out, format, nodes)
	return &sdk.RenderReply{}, err
}

var notes = map[string]string{"notes/a.md": "id: alpha\n", "notes/b.md": "id: beta\n"}

// eachCheckCatchesItsFlaw takes the names of the checks from a run with no flaw.
func eachCheckCatchesItsFlaw(t *testing.T, count int, run func(*flawed) ([]sdktest.Check, error)) {
	t.Helper()
	all, err := run(&flawed{})
	if err != nil || len(all) != count {
		t.Fatalf("%d checks, error %v; want %d", len(all), err, count)
	}
	for _, target := range all {
		if target.Problem+target.Note != "" {
			t.Errorf("with no flaw: %+v", target)
		}
		checks, err := run(&flawed{check: target.Name})
		failed := slices.DeleteFunc(checks, func(check sdktest.Check) bool { return check.Problem+check.Note == "" })
		if err != nil || len(failed) != 1 || failed[0].Name != target.Name {
			t.Errorf("with a flaw in %q, these failed: %+v (error %v)", target.Name, failed, err)
		}
	}
}

func TestSourceChecks(t *testing.T) {
	if err := os.Symlink("target", filepath.Join(t.TempDir(), "link")); err != nil {
		t.Skip("needs symbolic links")
	}
	eachCheckCatchesItsFlaw(t, 13, func(flaw *flawed) ([]sdktest.Check, error) {
		return sdktest.CheckSource(t.Context(), flawedSource{flaw}, sdktest.Sample{Files: notes})
	})
}

func TestRendererChecks(t *testing.T) {
	eachCheckCatchesItsFlaw(t, 9, func(flaw *flawed) ([]sdktest.Check, error) {
		return sdktest.CheckRenderer(t.Context(), flawedRenderer{flaw})
	})
}

func TestUnusableSampleIsAnError(t *testing.T) {
	for _, folder := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent")} {
		if _, err := sdktest.CheckSource(t.Context(), flawedSource{&flawed{}}, sdktest.Sample{Dir: folder}); err == nil {
			t.Errorf("no error for %s", folder)
		}
	}
}

func TestLoad(t *testing.T) {
	if nodes := sdktest.Load(t, flawedSource{&flawed{}}, notes).Nodes; len(nodes) != 2 || nodes[1].ID != "beta" {
		t.Errorf("nodes = %+v", nodes)
	}
}
