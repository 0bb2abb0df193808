//go:build unix

// Package manual_test runs the commands that the docs show, and checks what the
// docs say against the program.
package manual_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/cmd/internal/testenv/clitest"
	"github.com/spectool/spectool/sdk/textfile"
)

var update = flag.Bool("update", false, "rewrite the output that the docs show")

// pages returns the text of each page, by its path from the checkout's root.
func pages(t *testing.T) map[string]string {
	t.Helper()
	t.Chdir(testenv.Checkout(t))
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/sources/*.md", "docs/reference/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			texts[path] = string(testenv.ReadFile(t, path))
		}
	}
	return texts
}

// cache is spectool's cache folder. The go command, which some pages run, keeps the user's.
var cache string

func install(t *testing.T) {
	t.Helper()
	testenv.Program(t, "sh")
	t.Setenv("PATH", testenv.Build(t, append(testenv.OurPlugins(t), "./cmd/spectool")...)+":"+os.Getenv("PATH"))
	t.Setenv("COLUMNS", "")
	// With these, the example's commit always has the same id.
	t.Setenv("GIT_AUTHOR_DATE", "2026-03-02T12:00:00Z")
	t.Setenv("GIT_COMMITTER_DATE", "2026-03-02T12:00:00Z")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		t.Setenv("GIT_"+role+"_NAME", "test")
		t.Setenv("GIT_"+role+"_EMAIL", "test@example.invalid")
	}
	cache = testenv.Cache(t)
}

// shell runs a line in a folder, and returns its standard output.
func shell(t *testing.T, folder, line string) string {
	t.Helper()
	if strings.Contains(line, "| dot ") {
		testenv.Program(t, "dot")
	}
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	var complaints bytes.Buffer
	command.Dir = folder
	command.Stderr = &complaints
	if strings.HasPrefix(line, "spectool") {
		command.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
	}
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 && !strings.HasPrefix(line, "go ") {
		t.Errorf("%s: %v\n%s", line, err, &complaints)
	}
	return string(output)
}

func copyOfExample(t *testing.T) (root string) {
	t.Helper()
	root = t.TempDir()
	testenv.CopyExample(t, filepath.Join(root, "docs", "example"))
	return root
}

// exampleRepository is the example as a repository of one commit.
func exampleRepository(t *testing.T) (root string) {
	t.Helper()
	root = filepath.Join(copyOfExample(t), "docs", "example")
	testenv.Commit(t, root, "Start")
	return root
}

var (
	consoleFence = regexp.MustCompile("(?ms)^```console\n.*?^```$")
	shellFence   = regexp.MustCompile("(?ms)^```sh\n.*?^```$")
	// A prompt, with the output shown for it.
	exchange = regexp.MustCompile("(?m)^\\$ (.*)\n((?:(?:[^$`\n].*)?\n)*)")
)

func TestCommandsInThePages(t *testing.T) {
	install(t)
	for page, text := range pages(t) {
		t.Run(page, func(t *testing.T) {
			root := copyOfExample(t)
			if page == "README.md" || page == "docs/tutorial.md" || page == "docs/agents.md" {
				root = exampleRepository(t)
			}
			current := consoleFence.ReplaceAllStringFunc(text, func(fence string) string {
				return exchange.ReplaceAllStringFunc(fence, func(shown string) string {
					parts := exchange.FindStringSubmatch(shown)
					output := shell(t, root, parts[1])
					if parts[2] == "" {
						return shown
					}
					if output != parts[2] && !*update {
						t.Errorf("%s now prints\n%s", parts[1], output)
					}
					return "$ " + parts[1] + "\n" + output
				})
			})
			if *update && current != text {
				if err := os.WriteFile(page, []byte(current), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			runShellFences(t, page, text, root)
		})
	}
}

func runShellFences(t *testing.T, page, text, root string) {
	t.Helper()
	if page == "docs/plugins.md" || page == "docs/plugin-protocol.md" {
		return // the tests of plugins follow these pages step by step
	}
	for line := range strings.Lines(strings.Join(shellFence.FindAllString(text, -1), "\n")) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "spectool "):
			shell(t, root, line)
		case strings.HasPrefix(line, "go run ./cmd/spectool "):
			shell(t, testenv.Checkout(t), line)
		}
	}
}

func TestExamplesInTheHelp(t *testing.T) {
	install(t)
	// These need a remote or a plugin, or never end; other tests cover them.
	elsewhere := regexp.MustCompile(`origin/|v1\.0|--watch|spectool mcp|plugins (new|verify)|docs inject`)
	for _, command := range clitest.Commands() {
		t.Run(command.CommandPath(), func(t *testing.T) {
			if command.Example == "" {
				t.Error("no example")
			}
			project := exampleRepository(t)
			for line := range strings.Lines(command.Example) {
				if !elsewhere.MatchString(line) {
					shell(t, project, strings.TrimSpace(line))
				}
			}
		})
	}
}

func TestEveryFlagAndCodeIsDocumented(t *testing.T) {
	var all strings.Builder
	texts := pages(t)
	for _, text := range texts {
		all.WriteString(text)
	}
	for _, command := range clitest.Commands() {
		command.LocalFlags().VisitAll(func(option *pflag.Flag) {
			if !strings.Contains(all.String(), "--"+option.Name) {
				t.Errorf("no page has %s --%s", command.CommandPath(), option.Name)
			}
		})
	}
	_, codes := clitest.Builtins(t)
	for _, code := range codes {
		if !strings.Contains(all.String(), "| `"+string(code)+"`") {
			t.Errorf("no table has the code %s", code)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	span := regexp.MustCompile("`[^`]*`")
	notInAnchors := regexp.MustCompile(`[^\pL\pN _-]`)
	texts := pages(t)
	anchors := func(page string) (found []string) {
		for _, line := range textfile.Prose([]byte(texts[page])) {
			if title := strings.TrimLeft(string(line), "#"); len(title) < len(line) {
				found = append(found, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(strings.TrimSpace(title)), ""), " ", "-"))
			}
		}
		return found
	}
	for page, text := range texts {
		for number, line := range textfile.Prose([]byte(text)) {
			for _, parts := range link.FindAllStringSubmatch(span.ReplaceAllString(string(line), "code"), -1) {
				target := page
				if parts[1] != "" {
					target = filepath.Join(filepath.Dir(page), parts[1])
				}
				if _, err := os.Stat(target); err != nil || parts[2] != "" && !slices.Contains(anchors(target), parts[2]) {
					t.Errorf("%s:%d: the link %s leads nowhere", page, number, parts[0][1:])
				}
			}
		}
	}
}
