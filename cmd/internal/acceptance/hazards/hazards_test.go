//go:build linux

// Package hazards_test runs the real executable on files that are not what they
// should be, under caps on memory and time.
package hazards_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/spectool/spectool/cmd/internal/bench/generate"
	"github.com/spectool/spectool/cmd/internal/testenv"
)

const goodSpec = "---\nstatus: planned\n---\n"

// project is a folder, and the executable to run in it.
type project struct {
	*testing.T
	program, root string
}

func newProject(t *testing.T, programs string) project {
	t.Helper()
	made := project{T: t, program: filepath.Join(programs, "spectool"), root: t.TempDir()}
	made.write("specs/001-good/README.md", goodSpec)
	return made
}

// path makes the folder of a file, and returns the file's path.
func (p project) path(name string) string {
	testenv.Must(p, os.MkdirAll(filepath.Dir(filepath.Join(p.root, name)), 0o777))
	return filepath.Join(p.root, name)
}

func (p project) write(name, text string) { testenv.WriteFile(p, filepath.Join(p.root, name), text) }

func (p project) read(name string) string { return string(testenv.ReadFile(p, p.root, name)) }

func (p project) link(target, name string) { testenv.Must(p, os.Symlink(target, p.path(name))) }

// endless makes a file of gigabytes with no line end, which takes no disk space.
func (p project) endless(name, start string) {
	p.write(name, start)
	testenv.Must(p, os.Truncate(p.path(name), 8<<30))
}

// run gives spectool 1 GiB and a minute, after any further shell commands, and
// returns all that it printed.
func (p project) run(prelude, args string) string {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, testenv.Program(p, "sh"), "-c", "ulimit -d 1048576; "+prelude+` exec "$0" -C . `+args, p.program)
	command.Dir = p.root
	output, _ := command.CombinedOutput()
	if exit := command.ProcessState.ExitCode(); exit != 0 && exit != 1 && exit != 3 || bytes.Contains(output, []byte("crashed")) {
		p.Fatalf("spectool %s ended with %v:\n%.2000s", args, command.ProcessState, output)
	}
	return string(output)
}

func zstdBomb(p project) {
	encoder, err := zstd.NewWriter(nil)
	testenv.Must(p, err)
	frame := encoder.EncodeAll(bytes.Repeat([]byte(" "), 16<<20), nil)
	p.write(".rpg/graph.json", strings.Repeat(string(frame), 256))
}

func aliasBomb() string {
	text := []byte("k0: &k0 [x, x, x, x]\n")
	for level := 1; level < 50; level++ {
		text = fmt.Appendf(text, "k%d: &k%[1]d [*k%d, *k%[2]d, *k%[2]d, *k%[2]d]\n", level, level-1)
	}
	return string(text)
}

func TestEachHazardGivesAMessage(t *testing.T) {
	programs := testenv.Build(t, "./cmd/spectool", "./plugins/spectool-source-beads", "./plugins/spectool-source-backlog")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const spec = "specs/002-bad/README.md"
	deep := strings.Repeat("[", 300_000)
	for name, c := range map[string]struct {
		prepare func(project)
		want    string
	}{
		"alias bomb": {func(p project) {
			p.write(spec, "---\nstatus: planned\n"+aliasBomb()+"depends_on: *k49\n---\n")
		}, "neither a reference nor a list"},
		"alias bomb in config":  {func(p project) { p.write("spectool.yaml", aliasBomb()) }, `unknown key "k0"`},
		"deep YAML":             {func(p project) { p.write(spec, "---\na: "+deep+"\n---\n") }, "SPECTOOL_MAX_NESTING"},
		"deep JSON":             {func(p project) { p.write(".flow/specs/fn-1.json", `{"a":`+deep) }, "SPECTOOL_MAX_NESTING"},
		"deep beads line":       {func(p project) { p.write(".beads/issues.jsonl", `{"a":`+deep) }, "SPECTOOL_MAX_NESTING"},
		"deep folders":          {func(p project) { p.write("specs/"+strings.Repeat("a/", 250)+"x.ts", "") }, "SPECTOOL_MAX_NESTING"},
		"zstd bomb":             {zstdBomb, "SPECTOOL_MAX_DATA_BYTES"},
		"endless frontmatter":   {func(p project) { p.endless(spec, "---\na: ") }, "SPECTOOL_MAX_FRONTMATTER_BYTES"},
		"endless spec":          {func(p project) { p.endless(spec, "words") }, "no-frontmatter"},
		"endless config":        {func(p project) { p.endless("spectool.yaml", "a: ") }, "SPECTOOL_MAX_FRONTMATTER_BYTES"},
		"endless source file":   {func(p project) { p.endless("src/a.ts", "//") }, "SPECTOOL_MAX_SOURCE_FILE_BYTES"},
		"endless flow spec":     {func(p project) { p.endless(".flow/specs/fn-1.json", "{") }, "SPECTOOL_MAX_DATA_BYTES"},
		"endless map":           {func(p project) { p.endless("llm-code-graph.md", "- ") }, "SPECTOOL_MAX_DATA_BYTES"},
		"endless beads export":  {func(p project) { p.endless(".beads/issues.jsonl", "{") }, "SPECTOOL_MAX_DATA_BYTES"},
		"spec that never ends":  {func(p project) { p.link("/dev/zero", spec) }, "002-bad"},
		"spec that is a loop":   {func(p project) { p.link("README.md", spec) }, "too many levels of symbolic links"},
		"pipe for a folder":     {func(p project) { testenv.Must(p, syscall.Mkfifo(p.path(".flow/specs"), 0o666)) }, "No problems"},
		"folder that is a loop": {func(p project) { p.link("..", "specs/group/up") }, "No problems"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, programs)
			c.prepare(p)
			if got := p.run("", "check"); !strings.Contains(got, c.want) {
				t.Errorf("want %q in:\n%.1000s", c.want, got)
			}
		})
	}

	for _, file := range []string{
		spec, ".lean-spec/config.json", "spectool.yaml", ".flow/specs/fn-1.json", ".rpg/graph.json",
		"llm-code-graph.md", ".gitignore", ".beads/issues.jsonl", "backlog/config.yml", "specs/001-good/DESIGN.md",
	} {
		t.Run("pipe at "+file, func(t *testing.T) {
			p := newProject(t, programs)
			testenv.Must(p, syscall.Mkfifo(p.path(file), 0o666))
			if got := p.run("", "check --notes"); !strings.Contains(got, filepath.Base(file)) || !strings.Contains(got, "not a ") {
				t.Errorf("the pipe is not named in:\n%s", got)
			}
		})
	}
}

func TestFilesThatComeAndGoDuringAScan(t *testing.T) {
	p := newProject(t, testenv.Build(t, "./cmd/spectool"))
	ctx, stop := context.WithCancel(t.Context())
	churned := make(chan error)
	go func() {
		var err error
		for ctx.Err() == nil && err == nil {
			for _, source := range []string{"leanspec", "flow", "code"} {
				err = errors.Join(err, generate.Project{Source: source, Shape: generate.Chain, Size: 40}.Write(p.root))
			}
			specs, _ := filepath.Glob(filepath.Join(p.root, "specs", "0000*"))
			for _, folder := range append(specs, filepath.Join(p.root, ".flow", "specs"), filepath.Join(p.root, "src")) {
				err = errors.Join(err, os.RemoveAll(folder))
			}
		}
		churned <- err
	}()
	defer func() {
		stop()
		testenv.Must(p, <-churned)
	}()
	for range 40 {
		if got := p.run("", "render --kind all --code --json"); !strings.Contains(got, `"001-good"`) {
			t.Fatalf("the spec that stayed is not in:\n%.1000s", got)
		}
	}
}

func TestAFileWithoutPermissionCostsOnlyItself(t *testing.T) {
	p := newProject(t, testenv.Build(t, "./cmd/spectool"))
	p.write("specs/002-secret/README.md", goodSpec)
	testenv.Must(p, os.Chmod(p.path("specs/002-secret/README.md"), 0))
	prelude := ""
	if os.Geteuid() == 0 { // who may read anything, until that is given up
		prelude = `exec ` + testenv.Program(t, "setpriv") + ` --bounding-set=-dac_override,-dac_read_search "$0" -C . next;`
	}
	if got := p.run(prelude, "next"); !strings.Contains(got, "permission denied") || !strings.Contains(got, "Ready (1 of 2") {
		t.Errorf("got:\n%s", got)
	}
}

func TestAFailedWriteLeavesTheOldFileWhole(t *testing.T) {
	p := newProject(t, testenv.Build(t, "./cmd/spectool"))
	p.write("src/a.ts", "export const a = 1;\n")
	p.write("page.md", "<!-- spectool graph -->\n<!-- /spectool -->\n")
	writes := map[string]string{
		"llm-code-graph.md": "map", "llm-agent-project-learnings.md": "reflect env lesson-$$", "out.json": "graph --json -o out.json",
		"baseline.json": "check --baseline baseline.json --update-baseline", "page.md": "docs inject page.md",
		"site/index.md": "docs build --out site",
	}
	for _, args := range writes {
		p.run("", args)
	}
	p.write("src/b.ts", "export const b = 1;\n")
	p.write("specs/002-new/README.md", "---\nstatus: planned\ndepends_on: [gone]\n---\n")
	for file, args := range writes {
		old := p.read(file)
		// With no room for even one byte, as on a full disk.
		if got := p.run("trap '' XFSZ; ulimit -f 0;", args); !strings.Contains(got, "cannot write") || p.read(file) != old {
			t.Errorf("%s changed %s, or did not say why it could not:\n%s", args, file, got)
		}
		if p.run("", args); p.read(file) == old {
			t.Errorf("%s had nothing to write, so this shows nothing", args)
		}
	}
}

func TestAKillInMidWriteLeavesTheOldFileWhole(t *testing.T) {
	p := newProject(t, testenv.Build(t, "./cmd/spectool"))
	testenv.Must(p, generate.Project{Source: "rpg", Shape: generate.Layered, Size: 20_000}.Write(p.root))
	for range 20 {
		p.write("out/graph.dot", "old")
		command := exec.CommandContext(t.Context(), p.program, "-C", p.root, "render", "-f", "dot", "-o", p.path("out/graph.dot"))
		testenv.Must(p, command.Start())
		for started := time.Now(); time.Since(started) < time.Minute && p.read("out/graph.dot") == "old"; time.Sleep(time.Millisecond) {
			if entries, _ := os.ReadDir(p.path("out")); len(entries) > 1 {
				break
			}
		}
		_ = command.Process.Kill()
		_ = command.Wait()
		switch got := p.read("out/graph.dot"); {
		case got == "old":
			return
		case !strings.HasSuffix(got, "}\n"):
			t.Fatalf("the file is cut short at %d bytes", len(got))
		}
	}
	t.Error("no kill came in mid-write")
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	p := newProject(t, testenv.Build(t, "./cmd/spectool"))
	reader, writer, err := os.Pipe()
	testenv.Must(p, errors.Join(err, reader.Close()))
	for _, format := range []string{"text", "json", "dot", "tree"} {
		var complaints bytes.Buffer
		command := exec.CommandContext(t.Context(), p.program, "-C", p.root, "plan", "-f", format)
		command.Stdout = writer
		command.Stderr = &complaints
		if err := command.Run(); err != nil || complaints.Len() > 0 {
			t.Errorf("%s: %v, %s", format, err, &complaints)
		}
	}
}
