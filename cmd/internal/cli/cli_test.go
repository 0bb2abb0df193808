package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
)

func TestEveryAnswerGoesThroughEveryFormatAlike(t *testing.T) {
	root := testenv.CopyExample(t, t.TempDir())
	run := func(args ...string) string {
		var out, complaints bytes.Buffer
		if exit := Run(t.Context(), args, root, Streams{Out: &out, Err: &complaints}); exit != exitAnswered || out.Len() == 0 {
			t.Errorf("%v exited %d with %d bytes: %s", args, exit, out.Len(), &complaints)
		}
		return out.String()
	}
	run("map")
	run("reflect", "env", "lesson")
	for _, question := range []string{
		"deps 50 --graph", "deps 25 --impact --code", "deps 10 --upstream", "render", "render --tag none", "render --collapse 2 --reduce",
		"graph", "graph --shape edge-list", "plan", "plan 10", "next", "cycles", "cycles --runtime-only", "why 60 10", "why 10 60", "why 10 10",
		"affected src", "affected specs", "check --notes", "map", "symbols cart.ts", "search cart", "search nothing",
		"reflect env lesson", "reflections", "plugins list", "plugins info dot", "version",
	} {
		for _, format := range []string{"text", "markdown", "json", "toon", "tree", "dot", "mermaid", "sarif"} {
			args := append(strings.Fields(question), "--format", format)
			if first := run(args...); first != run(args...) || strings.Contains(first, root) ||
				format == "json" && strings.Contains(first, ": null") {
				t.Errorf("%v varies, or holds an absolute path or a null:\n%s", args, first)
			}
		}
	}
}

func TestWatchFollowsNewFoldersUntilInterrupted(t *testing.T) {
	root := testenv.CopyExample(t, t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	exit := make(chan int)
	go func() { exit <- Run(ctx, []string{"map", "--watch"}, root, Streams{Out: io.Discard, Err: io.Discard}) }()
	awaitSymbol := func(name string) {
		for started := time.Now(); time.Since(started) < time.Minute; time.Sleep(10 * time.Millisecond) {
			if text, _ := os.ReadFile(filepath.Join(root, "llm-code-graph.md")); bytes.Contains(text, []byte(name)) {
				return
			}
		}
		t.Fatalf("the map never gained %s", name)
	}
	awaitSymbol("signIn")
	for _, name := range []string{"firstDraft", "secondDraft"} {
		file := filepath.Join(root, "src", "new", "draft.ts")
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte("export function "+name+"() {}\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		awaitSymbol(name)
	}
	interrupt()
	if code := <-exit; code != exitAnswered {
		t.Errorf("an interrupted watch exited %d", code)
	}
}

func TestAdviceKeepsAnIDFromBeingTakenForAFlag(t *testing.T) {
	step := sdk.Advice{Question: "show", Arguments: []sdk.Argument{{Name: "ref", Value: "-rf"}, {Name: "budget", Value: "0"}}}
	if got := newApp(Streams{}, nil, nil).terms(nil, step); got != "`spectool show --budget 0 -- -rf`" {
		t.Errorf("got %s", got)
	}
}

func TestProgressShowsFilesOrElseTheTimeOfSlowWork(t *testing.T) {
	got := []string{progressLine(&fileCount{3, 9}, 0), progressLine(nil, slowWork/2), progressLine(&fileCount{9, 9}, 2*time.Second)}
	if want := []string{"Reading files: 3 of 9", "", "Working: 2 s"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
