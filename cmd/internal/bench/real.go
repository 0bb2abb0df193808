package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// real measures start-up, and answers on real projects.
func (b bench) real(ctx context.Context) error {
	const rounds = 101
	heading("Real projects", "Command", "Time", "Against", "Time", "Ratio")
	compare := func(name string, ours command, otherName string, other command) error {
		costs, err := measure(ctx, rounds, ours, other)
		if err == nil {
			row(name, costs[0].String(), otherName, costs[1].String(), fmt.Sprintf("%.1f", costs[0].over(costs[1])))
		}
		return err
	}
	version := command{args: []string{b.program("spectool"), "version"}}
	if err := compare("`version`", version, "An empty Go program", command{args: []string{b.program("empty")}}); err != nil {
		return err
	}
	if present(b.corpus, "the corpus (set SPECTOOL_CORPUS)") {
		lean := filepath.Join(b.corpus, "leanspec", "lean-spec")
		flow := filepath.Join(b.corpus, "flow", "flow-next")
		specKit := filepath.Join(b.corpus, "speckit", "mcpproxy-go")
		if err := errors.Join(
			compare("`deps` on 304 lean-spec specs", b.spectool(lean, "deps", "99"), "`version`", version),
			compare("`plan` on 198 flow-next specs", b.spectool(flow, "plan"), "`version`", version),
			compare("`plan --tasks` on 3,132 Spec Kit tasks", b.spectool(specKit, "plan", "--tasks"), "`version`", version),
		); err != nil {
			return err
		}
	}
	return b.mapOfGo(ctx)
}

func (b bench) mapOfGo(ctx context.Context) error {
	goRoot, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	root, err := b.copyOf(filepath.Join(string(bytes.TrimSpace(goRoot)), "src"), "go")
	if err != nil {
		return err
	}
	// The listing goes through a file: this process's own peak of memory would
	// count towards that of every process that it starts later.
	listing := filepath.Join(b.scratch, "go.json")
	list := filepath.Join(b.scratch, "go.list")
	if _, err := b.spectool(root, "search", ".", "--source", "code", "--json", "-o", listing).run(ctx); err != nil {
		return err
	}
	files, err := listScanned(listing, root, list)
	if err != nil {
		return err
	}
	mapping := b.spectool(root, "map")
	mapping.writes = filepath.Join(root, "llm-code-graph.md")
	costs, err := measure(ctx, 7, mapping, b.bare("list", list))
	if err == nil {
		row(fmt.Sprintf("`map` on Go's source tree (%d files)", files), costs[0].String(), "A bare read", costs[1].String(),
			fmt.Sprintf("%.1f", costs[0].over(costs[1])))
	}
	return err
}

func listScanned(listing, root, list string) (files int, err error) {
	text, err := os.ReadFile(listing)
	if err != nil {
		return 0, err
	}
	var found struct{ Results []struct{ File string } }
	if err := json.Unmarshal(text, &found); err != nil {
		return 0, err
	}
	var paths strings.Builder
	for _, result := range found.Results {
		paths.WriteString(filepath.Join(root, result.File) + "\n")
	}
	return len(found.Results), os.WriteFile(list, []byte(paths.String()), 0o666)
}

// copyOf copies a tree that a benchmark writes into.
func (b bench) copyOf(tree, name string) (string, error) {
	root := filepath.Join(b.scratch, name)
	if _, err := os.Stat(root); err == nil {
		return root, nil
	}
	return root, os.CopyFS(root, os.DirFS(tree))
}

// peers measures the npm packages that do the same jobs, on rxjs.
func (b bench) peers(ctx context.Context) error {
	heading("Beside other tools, on rxjs 7.8.2", "Measure", "spectool", "Other", "Times as fast")
	modules, err := filepath.Abs(filepath.Join(".ci", "node", "node_modules"))
	if err != nil || !present(modules, "the npm packages (run .ci/install)") {
		return err
	}
	root, err := b.copyOf(filepath.Join(modules, "rxjs", "src"), "rxjs")
	if err != nil {
		return err
	}
	mapping := b.spectool(root, "map")
	mapFile := filepath.Join(root, "llm-code-graph.md")
	mapping.writes = mapFile
	costs, err := measure(ctx, 7,
		b.spectool(root, "cycles"),
		command{args: []string{filepath.Join(modules, ".bin", "madge"), "--circular", "--extensions", "ts,js", "."}, dir: root, findingsExit: 1},
		mapping,
		command{args: []string{filepath.Join(modules, ".bin", "code-graph"), "generate"}, dir: root, writes: mapFile, stopOnceWritten: true},
	)
	if err != nil {
		return err
	}
	for i, name := range []string{"`cycles`, against `madge --circular`", "`map`, against code-graph-llm until its map is written"} {
		ours := costs[2*i]
		theirs := costs[2*i+1]
		row(name, ours.String(), theirs.String(), fmt.Sprintf("%.0f", theirs.over(ours)))
	}
	return nil
}
