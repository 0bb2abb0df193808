package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the expected files in the scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"spectool": main}) }

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func TestScriptsThatNeedGit(t *testing.T) {
	testenv.Program(t, "git")
	runScripts(t, "testdata/git")
}

func runScripts(t *testing.T, folder string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir: folder, UpdateScripts: *update, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "specs": specs, "json": jsonEquals},
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("EXAMPLE", filepath.Join(testenv.Checkout(t), "docs", "example"))
			// Plugins installed on this machine must not change the answers.
			folders := filepath.SplitList(env.Getenv("PATH"))
			kept := folders[:1]
			for _, folder := range folders[1:] {
				if found, _ := filepath.Glob(filepath.Join(folder, "spectool-*")); len(found) == 0 {
					kept = append(kept, folder)
				}
			}
			env.Setenv("PATH", strings.Join(kept, string(filepath.ListSeparator)))
			return nil
		},
	})
}

// exits runs a program and asserts its exit code: exits 3 spectool check.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// specs writes lean-spec specs below a project: specs DIR '001-a>2,3' 002-b:complete.
func specs(script *testscript.TestScript, _ bool, args []string) {
	for _, spec := range args[1:] {
		head, needs, _ := strings.Cut(spec, ">")
		id, status, given := strings.Cut(head, ":")
		if !given {
			status = "planned"
		}
		folder := script.MkAbs(filepath.Join(args[0], "specs", id))
		script.Check(os.MkdirAll(folder, 0o777))
		text := fmt.Sprintf("---\nstatus: %s\ndepends_on: [%s]\n---\n# Title of %s\n", status, needs, id)
		script.Check(os.WriteFile(filepath.Join(folder, "README.md"), []byte(text), 0o666))
	}
}

// jsonEquals compares parts of the last standard output, in pairs of a path and
// its compact JSON: json dependsOn.*.path '["a"]'. A * maps over a list.
func jsonEquals(script *testscript.TestScript, _ bool, args []string) {
	document := json.RawMessage(script.ReadFile("stdout"))
	for ; len(args) >= 2; args = args[2:] {
		if got := pick(script, document, strings.Split(args[0], ".")); got != args[1] {
			script.Fatalf("%s is %s, want %s", args[0], got, args[1])
		}
	}
}

func pick(script *testscript.TestScript, value json.RawMessage, path []string) string {
	var list []json.RawMessage
	var object map[string]json.RawMessage
	switch {
	case value == nil:
		return "absent"
	case len(path) == 0:
		var compact strings.Builder
		encoder := json.NewEncoder(&compact)
		encoder.SetEscapeHTML(false)
		script.Check(encoder.Encode(value))
		return strings.TrimSpace(compact.String())
	case json.Unmarshal(value, &object) == nil:
		return pick(script, object[path[0]], path[1:])
	}
	script.Check(json.Unmarshal(value, &list))
	if index, err := strconv.Atoi(path[0]); err == nil && index < len(list) {
		return pick(script, list[index], path[1:])
	} else if path[0] != "*" {
		return "absent"
	}
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = pick(script, item, path[1:])
	}
	return "[" + strings.Join(items, ",") + "]"
}
