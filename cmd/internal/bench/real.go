package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	if !present(b.corpus, "the corpus (set SPECTOOL_CORPUS)") {
		return nil
	}
	lean := filepath.Join(b.corpus, "leanspec", "lean-spec")
	flow := filepath.Join(b.corpus, "flow", "flow-next")
	specKit := filepath.Join(b.corpus, "speckit", "mcpproxy-go")
	return errors.Join(
		compare("`deps` on 304 lean-spec specs", b.spectool(lean, "deps", "99"), "`version`", version),
		compare("`plan` on 198 flow-next specs", b.spectool(flow, "plan"), "`version`", version),
		compare("`plan --tasks` on 3,132 Spec Kit tasks", b.spectool(specKit, "plan", "--tasks"), "`version`", version),
	)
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
