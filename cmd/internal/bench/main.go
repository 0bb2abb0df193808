// Command bench measures spectool against its targets, each as a ratio within
// this one run, and prints Markdown tables. Run it from the checkout's root:
//
//	go run ./cmd/internal/bench [-suites A,B] [-only REGEXP] [-keep DIR] [-release SPECTOOL] [-repository CLONE]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// bench holds what the suites share.
type bench struct {
	// scratch holds the executables and the generated projects.
	scratch string
	corpus  string
	// earlier is the spectool of the last release, and repository a clone with history. Either may be empty.
	earlier, repository string
	// rounds is how often each command runs on a generated project.
	rounds int
	only   *regexp.Regexp
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	suites := flag.String("suites", "real,release,history,peers,large,growth,library", "the suites to run")
	only := flag.String("only", "", "measure only the rows that match this regular expression")
	keep := flag.String("keep", "", "keep generated projects in this folder, and reuse them")
	rounds := flag.Int("rounds", 3, "the runs of each command on a generated project")
	earlier := flag.String("release", "", "the spectool of the last release, to compare with")
	repository := flag.String("repository", "", "a clone of a project with specs, code and history")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	b := bench{
		scratch: *keep, corpus: os.Getenv("SPECTOOL_CORPUS"), rounds: max(*rounds, 1),
		earlier: *earlier, repository: *repository,
	}
	if b.corpus == "" {
		b.corpus = filepath.Join("..", "shared", "corpus")
	}
	if b.only, err = regexp.Compile(*only); err != nil {
		return err
	}
	if b.scratch == "" {
		if b.scratch, err = os.MkdirTemp("", "spectool-bench-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	}
	if b.scratch, err = filepath.Abs(b.scratch); err != nil {
		return err
	}
	build := []string{
		"build", "-o", b.program("") + string(filepath.Separator),
		"./cmd/spectool", "./cmd/internal/bench/bare", "./cmd/internal/bench/empty",
	}
	if err := goTool(ctx, build...); err != nil {
		return err
	}
	if err := b.useOwnCache(ctx); err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d processors\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	known := map[string]func(context.Context) error{
		"real": b.real, "release": b.release, "history": b.history,
		"peers": b.peers, "large": b.large, "growth": b.growth, "library": b.library,
	}
	for name := range strings.SplitSeq(*suites, ",") {
		if known[name] == nil {
			return fmt.Errorf("no suite is named %q", name)
		}
		if err := known[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// useOwnCache keeps what the user's own runs have left in the plugin cache out of the times.
func (b bench) useOwnCache(ctx context.Context) error {
	goCache, err := exec.CommandContext(ctx, "go", "env", "GOCACHE").Output()
	return errors.Join(err, os.Setenv("GOCACHE", strings.TrimSpace(string(goCache))),
		os.Setenv("XDG_CACHE_HOME", filepath.Join(b.scratch, "cache")))
}

func (b bench) program(name string) string { return filepath.Join(b.scratch, "bin", name) }

func (b bench) spectool(root string, args ...string) command {
	return command{args: append([]string{b.program("spectool"), "-C", root, "-q"}, args...)}
}

// library runs the benchmarks that work within one process.
func (b bench) library(ctx context.Context) error {
	fmt.Print("\n## Within one process\n\n```\n")
	defer fmt.Println("```")
	return goTool(ctx, "test", "-run=^$", "-bench=HundredSpecs|UnneededPlugins|LargeGraph|Repeated", "-p=1",
		"./core", "./cmd/internal/cli", "./cmd/internal/acceptance/plugins", "./cmd/internal/acceptance/mcp")
}

// goTool builds as a release does, without cgo.
func goTool(ctx context.Context, args ...string) error {
	tool := exec.CommandContext(ctx, "go", args...)
	tool.Stdout = os.Stdout
	tool.Stderr = os.Stderr
	tool.Env = append(os.Environ(), "CGO_ENABLED=0")
	return tool.Run()
}

func heading(title string, columns ...string) {
	fmt.Printf("\n## %s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// atMost shows a ratio, and marks one that misses its target.
func atMost(ratio, target float64) string {
	if ratio > target {
		return fmt.Sprintf("**%.2f (missed)**", ratio)
	}
	return fmt.Sprintf("%.2f", ratio)
}

func present(path, what string) bool {
	_, err := os.Stat(path)
	if err != nil {
		row("skipped: needs " + what)
	}
	return err == nil
}
