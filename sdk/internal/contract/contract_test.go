package contract

import (
	"errors"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
)

func expect(t *testing.T, err error, want string) {
	t.Helper()
	if want == "" && err != nil {
		t.Errorf("unexpected error: %v", err)
	} else if want != "" && (!errors.Is(err, ErrFault) || !strings.Contains(err.Error(), want)) {
		t.Errorf("error = %v, want a fault with %q", err, want)
	}
}

func TestLoadReply(t *testing.T) {
	for _, test := range []struct {
		want   string
		change func(*sdk.LoadReply)
	}{
		{"", func(*sdk.LoadReply) {}},
		{"", func(r *sdk.LoadReply) {
			r.Nodes[1].ID = "a"
			r.Nodes[1].File = "copy.md"
		}},
		{"", func(r *sdk.LoadReply) { r.Nodes[0].File = "/named/input.json" }},
		{"node 2 of 2 has an empty id", func(r *sdk.LoadReply) { r.Nodes[1].ID = "" }},
		{`"a" is a duplicate`, func(r *sdk.LoadReply) { r.Nodes[1] = r.Nodes[0] }},
		{`kind "missing"`, func(r *sdk.LoadReply) { r.Nodes[0].Kind = sdk.KindMissing }},
		{`state "closed"`, func(r *sdk.LoadReply) { r.Nodes[0].State = "closed" }},
		{`"/a.md", which is not`, func(r *sdk.LoadReply) { r.Nodes[0].File = "/a.md" }},
		{`"x/../../a.md", which is not`, func(r *sdk.LoadReply) { r.Edges[0].File = "x/../../a.md" }},
		{"line number -1", func(r *sdk.LoadReply) { r.Nodes[0].Line = -1 }},
		{"starts at no node", func(r *sdk.LoadReply) { r.Edges[0].From = "z" }},
		{"has no target", func(r *sdk.LoadReply) { r.Edges[0].To = "" }},
		{"has no kind", func(r *sdk.LoadReply) { r.Edges[0].Kind = "" }},
		{"unknown role", func(r *sdk.LoadReply) { r.Edges[0].Role = 9 }},
		{`severity "fatal"`, func(r *sdk.LoadReply) { r.Diagnostics[0].Severity = "fatal" }},
		{"lacks a code", func(r *sdk.LoadReply) { r.Diagnostics[0].Code = "" }},
		{`"../a.md", which is not`, func(r *sdk.LoadReply) { r.Diagnostics[0].File = "../a.md" }},
	} {
		reply := &sdk.LoadReply{
			Nodes:       []sdk.Node{{ID: "a", Kind: sdk.KindSpec, State: sdk.StateOpen, File: "a.md"}, {ID: "b/", Kind: sdk.KindFolder, File: "b/"}},
			Edges:       []sdk.Edge{{From: "a", To: "nowhere", Kind: "own-kind"}},
			Diagnostics: []sdk.Diagnostic{{Severity: sdk.SeverityNote, Code: "own-code", Message: "text"}},
		}
		test.change(reply)
		expect(t, LoadReply(&sdk.LoadRequest{Input: &sdk.Input{Name: "/named/input.json"}}, reply), test.want)
	}
	root := t.TempDir()
	for file, want := range map[string]string{root + "/a.md": "", root + "-other/a.md": "which is not"} {
		reply := &sdk.LoadReply{Nodes: []sdk.Node{{ID: "a", Kind: sdk.KindSpec, Body: []sdk.Passage{{File: file}}}}}
		expect(t, UsableReply(&sdk.LoadRequest{Root: root}, reply), want)
		expect(t, LoadReply(&sdk.LoadRequest{Root: root}, reply), "has a body that")
	}
	expect(t, LoadReply(&sdk.LoadRequest{}, nil), "neither a reply nor an error")
	expect(t, RenderReply(nil), "neither a reply nor an error")
}

func TestDescriptions(t *testing.T) {
	expect(t, SourceInfo(sdk.SourceInfo{Name: "a-1", Markers: []string{"specs/*/README.md"}}), "")
	expect(t, SourceInfo(sdk.SourceInfo{Name: "a B"}), "not lower-case")
	for _, marker := range []string{"", "/etc", "../up", "[a"} {
		expect(t, SourceInfo(sdk.SourceInfo{Name: "a", Markers: []string{marker}}), "the marker")
	}
	expect(t, RendererInfo(sdk.RendererInfo{Name: "a", Fence: "x\n```"}), "the fence")
	expect(t, RendererInfo(sdk.RendererInfo{Name: "a", Options: []sdk.Option{{Name: "x"}, {Name: "x"}}}), "declared twice")
	expect(t, RendererInfo(sdk.RendererInfo{Name: "a", Options: []sdk.Option{{Name: "x=y"}}}), "equals sign")
	unchosen := sdk.Option{Name: "x", Default: "1", Choices: []string{"2"}}
	expect(t, RendererInfo(sdk.RendererInfo{Name: "a", Options: []sdk.Option{unchosen}}), "among its choices")
}
