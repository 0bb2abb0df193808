package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// formats measures a plan of many tasks, and what it costs to look for every format.
func (b bench) formats(ctx context.Context) error {
	const rounds = 201
	heading("Task lists", "Measure", "spectool", "Yardstick", "Ratio", "Target")
	if !present(b.corpus, "the corpus (set SPECTOOL_CORPUS)") {
		return nil
	}
	root, list := filepath.Join(b.corpus, "speckit", "mcpproxy-go"), filepath.Join(b.scratch, "speckit.list")
	specs, _ := filepath.Glob(filepath.Join(root, "specs", "*", "spec.md"))
	tasks, _ := filepath.Glob(filepath.Join(root, "specs", "*", "tasks.md"))
	if err := os.WriteFile(list, []byte(strings.Join(slices.Concat(specs, tasks), "\n")), 0o666); err != nil {
		return err
	}
	lean := filepath.Join(b.corpus, "leanspec", "lean-spec")
	// Naming a source also spares the search for plugins, which an empty PATH keeps small.
	alone := func(one command) command { return command{args: slices.Concat([]string{"env", "PATH="}, one.args)} }
	costs, err := measure(ctx, rounds, command{args: []string{b.program("spectool"), "version"}},
		b.spectool(root, "plan", "--tasks"), b.bare("list", list),
		alone(b.spectool(lean, "deps", "99")), alone(b.spectool(lean, "deps", "99", "--source", "leanspec")))
	if err != nil {
		return err
	}
	plan := costs[1].less(costs[0])
	row("`plan --tasks` on 3,132 Spec Kit tasks, less `version`, against a bare read", plan.String(), costs[2].String(),
		atMost(plan.over(costs[2]), 3), "at most 3")
	row("`deps` on 304 lean-spec specs, against the same with the source named", costs[3].String(), costs[4].String(),
		atMost(costs[3].over(costs[4]), 1.05), "at most 1.05")
	return nil
}
