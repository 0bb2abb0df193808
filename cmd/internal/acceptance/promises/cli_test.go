package promises_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/cmd/internal/testenv/clitest"
)

func TestCommandsAndFlags(t *testing.T) {
	var promises []string
	for _, command := range clitest.Commands() {
		path := command.CommandPath()
		promises = append(promises, path)
		for _, alias := range command.Aliases {
			promises = append(promises, path+" alias "+alias)
		}
		command.LocalFlags().VisitAll(func(option *pflag.Flag) {
			promises = append(promises, fmt.Sprintf("%s --%s %s default %q", path, option.Name, option.Value.Type(), option.DefValue))
			if option.Shorthand != "" {
				promises = append(promises, fmt.Sprintf("%s --%s short -%s", path, option.Name, option.Shorthand))
			}
		})
	}
	registry, codes := clitest.Builtins(t)
	for _, code := range codes {
		promises = append(promises, "code "+string(code))
	}
	for _, plugin := range registry.List(t.Context()) {
		if !plugin.Builtin {
			continue
		}
		promises = append(promises, plugin.Kind+" "+plugin.Name)
		for _, option := range plugin.Options {
			promises = append(promises, fmt.Sprintf("%s %s option %s default %q", plugin.Kind, plugin.Name, option.Name, option.Default))
		}
	}
	keeps(t, "commands.txt", promises)
}

// faultyProject is the example with a flow spec that is deadlocked, so that no
// list in an answer is empty for want of a fault.
func faultyProject(t *testing.T) string {
	t.Helper()
	root := testenv.CopyExample(t, t.TempDir())
	if err := os.CopyFS(filepath.Join(root, ".flow", "specs"), os.DirFS("testdata/flow")); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestJSONKeysAndExitCodes(t *testing.T) {
	root := faultyProject(t)
	var promises []string
	for _, question := range []string{
		"deps 20", "deps 40", "deps 50 --graph", "deps 20 --upstream", "deps 20 --downstream", "deps 20 --impact", "deps fn-1",
		"deps 20 --code", "deps src/cart/cart.ts --code", "deps nothing", "deps",
		"render --group-by area", "render --collapse 1", "render --collapse 2", "graph", "graph --shape edge-list",
		"plan", "plan --fail", "next", "next --strict", "cycles", "cycles --min-cycle-length 1 --fail", "cycles --max-cycles 0",
		"why 60 10", "affected src/cart/cart.ts", "check", "map --check", "map", "symbols charge.ts", "search invoice",
		"reflect env lesson", "reflections", "docs build --out site", "plugins list", "plugins info tree", "version",
		"status", "show 20", "show src/cart/cart.ts", "next --parallel 2", "next --limit 1", "cycles --collapse 2", "check --open --limit 1",
		"affected src/cart/cart.ts --limit 1", "deps src/cart", "render src/billing --collapse 1",
	} {
		promises = append(promises, promisesOf(t, root, question)...)
	}
	keeps(t, "json.txt", promises)
}

func TestJSONKeysThatNeedHistory(t *testing.T) {
	root := faultyProject(t)
	edit := func(spec, old, fresh string) {
		file := filepath.Join(root, "specs", spec, "README.md")
		testenv.WriteFile(t, file, strings.Replace(string(testenv.ReadFile(t, file)), old, fresh, 1))
	}
	testenv.Commit(t, root, "start")
	edit("020-payments", "in-progress", "complete")
	edit("025-cart", "[ ]", "[x]")
	edit("015-catalog", "complete", "planned")
	edit("038-password-reset", "planned", "in-progress")
	edit("035-search", "015-catalog", "070-suggestions")
	specs := filepath.Join(root, "specs")
	if err := errors.Join(
		os.Rename(filepath.Join(specs, "060-refunds"), filepath.Join(specs, "061-refunds")),
		os.RemoveAll(filepath.Join(specs, "080-order-history")),
		os.WriteFile(filepath.Join(root, "src", "cart", "merge.ts"), nil, 0o600),
		os.WriteFile(filepath.Join(root, "rates.csv"), nil, 0o600),
	); err != nil {
		t.Fatal(err)
	}
	testenv.Commit(t, root, "025-cart")
	var promises []string
	for _, question := range []string{"diff HEAD~1", "diff HEAD HEAD~1", "diff nowhere", "affected --since HEAD~1", "show 25"} {
		promises = append(promises, promisesOf(t, root, question)...)
	}
	keeps(t, "history.txt", promises)
}

func promisesOf(t *testing.T, root, question string) []string {
	t.Helper()
	var out, complaints bytes.Buffer
	exit := cli.Run(t.Context(), append(strings.Fields(question), "--json"), root, cli.Streams{Out: &out, Err: &complaints})
	promises := []string{fmt.Sprintf("%s: exit %d", question, exit)}
	if out.Len() > 0 {
		promises = append(promises, shapes(question+": ", out.Bytes())...)
	}
	return promises
}

// shapes lists the path and type of each value in a document.
func shapes(path string, value json.RawMessage) (found []string) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	switch value = bytes.TrimSpace(value); {
	case value[0] == '{' && json.Unmarshal(value, &object) == nil:
		for key, inner := range object {
			found = append(found, shapes(path+"."+key, inner)...)
		}
		return found
	case value[0] == '[' && json.Unmarshal(value, &list) == nil:
		for _, inner := range list {
			found = append(found, shapes(path+"[]", inner)...)
		}
		return append(found, path+" list")
	case value[0] == '"':
		return []string{path + " string"}
	case value[0] == 't' || value[0] == 'f':
		return []string{path + " boolean"}
	case value[0] == 'n':
		return []string{path + " null"}
	default:
		return []string{path + " number"}
	}
}
