//go:build unix

package mcp_test

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/cmd/internal/testenv"
)

func TestEveryChangeShowsInTheVeryNextCall(t *testing.T) {
	const file = "specs/007-alone/README.md"
	m := newMachine(t)
	project := m.write("project", leanSpecFiles)
	server := m.serve(project)
	for what, change := range map[string]func(){
		"an edit that keeps the size and the time": func() {
			before, err := os.Stat(filepath.Join(project, file))
			must(t, err)
			m.write("project", files{file: spec("Along", "planned", "")})
			must(t, os.Chtimes(filepath.Join(project, file), before.ModTime(), before.ModTime()))
		},
		"a new spec":     func() { m.write("project", files{"specs/group/020-new/README.md": spec("New", "planned", "")}) },
		"a removed file": func() { must(t, os.Remove(project+"/specs/003-invoices/README.md")) },
		"a new source":   func() { m.write("project", flowFiles) },
	} {
		settle()
		before := server.expect("plan", nil)
		change()
		got := server.expect("plan", nil)
		if want, _ := m.cli(project, "plan", "--json", "--option", "compact=true"); got != want || got == before {
			t.Errorf("after %s:\n%s\nwant:\n%s", what, got, want)
		}
	}
}

// changing is a project that goes round the same steps. Each is one rename.
type changing struct {
	root, store string
	// begun and done count steps. They differ during one.
	begun, done atomic.Int64
}

const stepsInARound = 5

func versionTitle(steps int64) string {
	return fmt.Sprintf("Version %06d", (steps+stepsInARound-1)/stepsInARound)
}

func (m *machine) newChanging(name string) *changing {
	return &changing{
		root: m.write(name, codeFiles, files{
			"specs/001-base/README.md": spec(versionTitle(0), "planned", ""),
			"specs/002-top/README.md":  spec("Top", "planned", "depends_on: [1]") + "In `src/cart/cart.ts`.\n",
		}),
		store: m.write(name+"-store", files{
			"003-extra/README.md": spec("Extra", "planned", "depends_on: [1]"),
			"extra.ts":            "import {price} from './shop/price'\nexport const priceList = [price()]\n",
		}),
	}
}

func (c *changing) step() error {
	step := c.begun.Add(1)
	defer c.done.Add(1)
	switch step % stepsInARound {
	case 1:
		if err := os.WriteFile(c.store+"/edited", []byte(spec(versionTitle(step), "planned", "")), 0o644); err != nil {
			return err
		}
		return os.Rename(c.store+"/edited", c.root+"/specs/001-base/README.md")
	case 2:
		return os.Rename(c.store+"/003-extra", c.root+"/specs/003-extra")
	case 3:
		return os.Rename(c.store+"/extra.ts", c.root+"/src/extra.ts")
	case 4:
		return os.Rename(c.root+"/specs/003-extra", c.store+"/003-extra")
	default:
		return os.Rename(c.root+"/src/extra.ts", c.store+"/extra.ts")
	}
}

var (
	mixedCalls = []exchange{
		{tool: "deps", arguments: args{"specPath": "1"}, command: "deps 1 --json"},
		{tool: "deps", arguments: args{"specPath": "1", "mode": "impact", "output": "text"}, command: "deps 1 --impact"},
		{tool: "next", arguments: args{}, command: "next --json"},
		{tool: "plan", arguments: args{}, command: "plan --json"},
		{tool: "dependency-graph", arguments: args{}, command: "graph --json"},
		{tool: "render", arguments: args{"format": "mermaid"}, command: "render -f mermaid"},
		{tool: "detect_cycles", arguments: args{"max_cycles": 5}, command: "cycles --max-cycles 5 -f toon"},
		{tool: "why", arguments: args{"from": "2", "to": "1"}, command: "why 2 1 --json"},
		{tool: "affected", arguments: args{"files": "src/shop/price.ts"}, command: "affected src/shop/price.ts --json"},
		{tool: "check", arguments: args{}, command: "check --json"},
		{tool: "search_graph", arguments: args{"query": "price"}, command: "search price --json"},
	}
	anyVersion = regexp.MustCompile(`Version \d+`)
)

// oracle has the command line's output for each step of a round, and each call.
type oracle [stepsInARound][]string

func (m *machine) newOracle() (answers oracle) {
	model := m.newChanging("model")
	for step := range answers {
		for _, call := range mixedCalls {
			printed, _ := m.cli(model.root, strings.Fields(strings.Replace(call.command, "--json", "--json --option compact=true", 1))...)
			answers[step] = append(answers[step], printed)
		}
		must(m, model.step())
	}
	return answers
}

// allows wants the exact answer for a project that stood still during the call.
// One that changed meanwhile may have been read half before and half after, but
// its title must still be from that time.
func (o *oracle) allows(call int, text string, first, last int64) bool {
	for step := first; step <= last; step++ {
		if text == anyVersion.ReplaceAllString(o[step%stepsInARound][call], versionTitle(step)) {
			return true
		}
	}
	title := anyVersion.FindString(text)
	return first < last && (title == "" || versionTitle(first) <= title && title <= versionTitle(last))
}

// serveInProcess lets a test see the server's heap.
func (m *machine) serveInProcess(folder string) *client {
	requests, in := io.Pipe()
	out, responses := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- cli.Run(m.Context(), []string{"mcp"}, folder, cli.Streams{In: requests, Out: responses, Err: os.Stderr})
		_ = responses.Close()
	}()
	return connect(m, in, out, func(exitCode int) {
		if got := <-exited; got != exitCode {
			m.Errorf("the server ended with %d", got)
		}
	})
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTenThousandCallsWhileFilesChange(t *testing.T) {
	testenv.Slow(t, "loads the server for half a minute")
	const (
		callers    = 20
		warmUp     = 2000
		calls      = 10_000
		mostGrowth = 512 << 10
	)
	m := newMachine(t)
	answers := m.newOracle()
	projects := []*changing{m.newChanging("a"), m.newChanging("b"), m.newChanging("c")}
	server := m.serveInProcess(m.write("elsewhere"))
	defer server.close()

	var stop atomic.Bool
	var editors sync.WaitGroup
	for i, project := range projects {
		editors.Go(func() {
			// Some pauses are long enough for graphs to be cached, and some are not.
			for random := rand.New(rand.NewPCG(1, uint64(i))); !stop.Load(); time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond) {
				if err := project.step(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	defer editors.Wait()
	defer stop.Store(true)

	var exact atomic.Int64
	run := func(total int) {
		var group sync.WaitGroup
		for caller := range callers {
			group.Go(func() {
				random := rand.New(rand.NewPCG(uint64(total), uint64(caller)))
				for made := 0; made < total/callers && !t.Failed(); made++ {
					project := projects[random.IntN(len(projects))]
					call := random.IntN(len(mixedCalls))
					arguments := maps.Clone(mixedCalls[call].arguments)
					arguments["project_path"] = project.root
					first := project.done.Load()
					result := server.call(mixedCalls[call].tool, arguments)
					last := project.begun.Load()
					if result.IsError || !answers.allows(call, result.text(), first, last) {
						t.Errorf("%s, between steps %d and %d:\n%s", mixedCalls[call].command, first, last, result.text())
					} else if first == last {
						exact.Add(1)
					}
				}
			})
		}
		group.Wait()
	}
	run(warmUp)
	before := liveBytes()
	run(calls - warmUp)
	after := liveBytes()
	steps := projects[0].done.Load() + projects[1].done.Load() + projects[2].done.Load()
	t.Logf("%d calls, %d with one right answer; %d changes; live heap %d KB, then %d KB", calls, exact.Load(), steps, before>>10, after>>10)
	if after-before > mostGrowth || exact.Load() < calls/10 {
		t.Error("the heap grew, or too few answers could be checked exactly")
	}
}

func TestTwoServersLoseNoReflection(t *testing.T) {
	m := newMachine(t)
	project := m.write("project", codeFiles)
	servers := []*client{m.serve(project), m.serve(project)}
	var want []string
	var group sync.WaitGroup
	for number := range 100 {
		lesson := fmt.Sprintf("Lesson %03d", number)
		want = append(want, lesson)
		group.Go(func() {
			servers[number%2].expect("add_reflection", args{"category": "LOGIC", "lesson": lesson}, `"added":true`)
		})
	}
	group.Wait()
	var got []string
	for _, lesson := range decoded[struct{ Lessons []struct{ Text string } }](t, servers[0].expect("get_reflections", nil)).Lessons {
		got = append(got, lesson.Text)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("%d lessons: %q", len(got), got)
	}
}
