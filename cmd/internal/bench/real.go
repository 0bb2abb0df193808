package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// small measures start-up, and answers on real projects.
func (b bench) small(ctx context.Context) error {
	const rounds = 201
	heading("Real projects", "Measure", "spectool", "Yardstick", "Ratio", "Target")
	version := command{args: []string{b.program("spectool"), "version"}}
	costs, err := measure(ctx, rounds, version, command{args: []string{b.program("empty")}})
	if err != nil {
		return err
	}
	row("`version`, against an empty Go program", costs[0].String(), costs[1].String(), atMost(costs[0].over(costs[1]), 8), "at most 8")
	if present(b.corpus, "the corpus (set SPECTOOL_CORPUS)") {
		lean, flow := filepath.Join(b.corpus, "leanspec", "lean-spec"), filepath.Join(b.corpus, "flow", "flow-next")
		costs, err = measure(ctx, rounds, version,
			b.spectool(lean, "deps", "99"), b.bare("heads", filepath.Join(lean, "specs")),
			b.spectool(flow, "plan"), b.bare("folder", filepath.Join(flow, ".flow", "specs")))
		if err != nil {
			return err
		}
		deps, plan := costs[1].less(costs[0]), costs[3].less(costs[0])
		row("`deps` on 304 lean-spec specs, less `version`, against a bare read", deps.String(), costs[2].String(),
			atMost(deps.over(costs[2]), 1.5), "at most 1.5")
		row("`plan` on 198 flow-next specs, less `version`, against a bare read", plan.String(), costs[4].String(),
			atMost(plan.over(costs[4]), 2.5), "at most 2.5")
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
	listing, list := filepath.Join(b.scratch, "go.json"), filepath.Join(b.scratch, "go.list")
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
		row(fmt.Sprintf("`map` on Go's source tree (%d files), against a bare read", files), costs[0].String(), costs[1].String(),
			atMost(costs[0].over(costs[1]), 12), "at most 12")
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
	heading("Beside other tools, on rxjs 7.8.2", "Measure", "spectool", "Other", "Times as fast", "Target")
	modules, err := filepath.Abs(filepath.Join(".ci", "node", "node_modules"))
	if err != nil || !present(modules, "the npm packages (run .ci/install)") {
		return err
	}
	root, err := b.copyOf(filepath.Join(modules, "rxjs", "src"), "rxjs")
	if err != nil {
		return err
	}
	mapping, mapFile := b.spectool(root, "map"), filepath.Join(root, "llm-code-graph.md")
	mapping.writes = mapFile
	costs, err := measure(ctx, 7,
		b.spectool(root, "cycles"),
		command{args: []string{filepath.Join(modules, ".bin", "madge"), "--circular", "--extensions", "ts,js", "."}, dir: root, findingsExit: 1},
		mapping,
		command{args: []string{filepath.Join(modules, ".bin", "code-graph"), "generate"}, dir: root, writes: mapFile, lingers: true},
	)
	if err != nil {
		return err
	}
	for i, pair := range []struct {
		name   string
		target float64
	}{{"`cycles`, against `madge --circular`", 25}, {"`map`, against code-graph-llm until its map is written", 10}} {
		ours, theirs := costs[2*i], costs[2*i+1]
		speed := fmt.Sprintf("%.0f", theirs.over(ours))
		if theirs.over(ours) < pair.target {
			speed = "**" + speed + " (missed)**"
		}
		row(pair.name, ours.String(), theirs.String(), speed, fmt.Sprint("at least ", pair.target))
	}
	return nil
}
