package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/cmd/internal/bench/generate"
	"github.com/spectool/spectool/sdk"
)

// prepare generates a project unless it is there. Beside it goes the list of its files.
func (b bench) prepare(project generate.Project) (root string, err error) {
	root = filepath.Join(b.scratch, fmt.Sprintf("%s-%s-%d", project.Source, project.Shape, project.Size))
	if _, err := os.Stat(root + ".list"); err == nil {
		return root, nil
	}
	list, err := os.Create(root + ".partial")
	if err != nil {
		return "", err
	}
	paths := bufio.NewWriter(list)
	err = project.Write(root, func(path string) { _, _ = paths.WriteString(path + "\n") })
	if err = errors.Join(err, paths.Flush(), list.Close()); err != nil {
		return "", err
	}
	return root, os.Rename(root+".partial", root+".list")
}

// ask binds a question to a project. FIRST and LAST stand for the ids of its
// first and last nodes, and OUT for a folder to write.
func (b bench) ask(project generate.Project, question string) (command, error) {
	root, err := b.prepare(project)
	out := filepath.Join(b.scratch, "out")
	args := strings.Fields(question)
	for i, arg := range args {
		args[i] = strings.NewReplacer("FIRST", project.ID(0), "LAST", project.ID(project.Size-1), "OUT", out).Replace(arg)
	}
	asked := b.spectool(root, append(args, "--source", project.Source)...)
	asked.findingsExit = 3
	if strings.Contains(question, "OUT") {
		asked.writes = out
	}
	return asked, err
}

// large compares the main questions with a bare read of the same specs.
func (b bench) large(ctx context.Context) error {
	heading(fmt.Sprintf("%d specs", b.largest), "Source", "Command", "Time", "Bare read", "Ratio (at most 3)", "MB (at most 400)")
	for _, source := range []string{"leanspec", "flow"} {
		project := generate.Project{Source: source, Shape: generate.Layered, Size: b.largest}
		for _, question := range []string{
			"deps FIRST --impact", "plan", "plan --json", "render", "render -f dot", "render -f mermaid", "render --json",
		} {
			if !b.only.MatchString(source + " " + question) {
				continue
			}
			asked, err := b.ask(project, question)
			if err != nil {
				return err
			}
			root := asked.args[2]
			floor := b.bare("heads", filepath.Join(root, "specs"))
			if source == "flow" {
				floor = b.bare("folder", filepath.Join(root, ".flow", "specs"))
			}
			costs, err := measure(ctx, b.rounds, asked, floor)
			if err != nil {
				return err
			}
			row(source, "`"+question+"`", costs[0].String(), costs[1].String(),
				atMost(costs[0].over(costs[1]), 3), atMost(costs[0].megabytes, 400))
		}
	}
	return b.gathered(ctx)
}

// gathered measures the memory of a plan of ten times as many specs, which come through --input.
func (b bench) gathered(ctx context.Context) error {
	heading(fmt.Sprintf("%d specs through `--input`", 10*b.largest), "Shape", "Format", "Time", "MB (at most 1000)")
	for _, shape := range []generate.Shape{generate.Chain, generate.Layered} {
		if !b.only.MatchString("input " + string(shape)) {
			continue
		}
		file, err := os.Create(filepath.Join(b.scratch, "gathered.json"))
		if err != nil {
			return err
		}
		out := bufio.NewWriter(file)
		generate.Project{Source: "flow", Shape: shape, Size: 10 * b.largest}.Gathered(out)
		if err := errors.Join(out.Flush(), file.Close()); err != nil {
			return err
		}
		for _, format := range []string{"text", "json"} {
			costs, err := measure(ctx, b.rounds, b.spectool(b.scratch, "plan", "--source", "flow", "--input", file.Name(), "-f", format))
			if err != nil {
				return err
			}
			row(string(shape), format, costs[0].String(), atMost(costs[0].megabytes, 1000))
		}
	}
	return nil
}

// questions lists what is asked of a source. lean-spec's go through every
// renderer; reading is all that differs for the other sources.
func questions(source string) []string {
	switch source {
	case "leanspec":
		all := []string{
			"deps LAST --impact --depth 0", "deps LAST --graph --depth 0 --json", "graph", "next", "why LAST FIRST",
			"cycles", "check", "check -f sarif", "render --reduce", "search feature", "docs build --check --out OUT",
			"status", "show LAST", "next --parallel 4",
		}
		for _, format := range []string{"text", "markdown", "json", "toon", "tree", "dot", "mermaid"} {
			all = append(all, "render -f "+format, "plan -f "+format)
		}
		return all
	case "flow", "speckit", "openspec", "taskmaster", "kiro", "gsd", "documents":
		return []string{"plan"}
	case "graph":
		return []string{"plan", "plan --json", "next", "status", "show LAST", "check", "diff HEAD"}
	case "code":
		return []string{"cycles", "map --check", "affected FIRST", "render --collapse 2", "cycles --collapse 2", "check"}
	case "codegraph":
		return []string{"symbols FIRST", "search handle"}
	default:
		return []string{"cycles"}
	}
}

// growth shows what ten times the input costs.
func (b bench) growth(ctx context.Context) error {
	// GSD keeps every phase in one file.
	if err := os.Setenv(string(sdk.LimitSourceFileBytes), strconv.Itoa(64<<20)); err != nil {
		return err
	}
	sizes := []int{b.largest / 100, b.largest / 10, b.largest}
	heading("Growth", "Source", "Shape", "Command",
		fmt.Sprint(sizes[0]), fmt.Sprint(sizes[1]), fmt.Sprint(sizes[2]), "MB", "Worst time step", "Worst memory step")
	for _, source := range generate.Sources {
		for _, shape := range generate.Shapes(source) {
			chosen := slices.DeleteFunc(questions(source), func(question string) bool {
				return !b.only.MatchString(fmt.Sprint(source, " ", shape, " ", question))
			})
			if len(chosen) == 0 {
				continue
			}
			project, timeTarget := generate.Project{Source: source, Shape: shape}, 12.0
			if shape == generate.Tangle { // which is bound by the latency of memory
				timeTarget = 16
			}
			if err := b.warm(ctx, project, sizes); err != nil {
				return err
			}
			for _, question := range chosen {
				costs, err := b.atEachSize(ctx, project, question, sizes)
				if err != nil {
					return err
				}
				time := max(costs[1].over(costs[0]), costs[2].over(costs[1]))
				memory := max(costs[1].megabytes/costs[0].megabytes, costs[2].megabytes/costs[1].megabytes)
				row(source, string(shape), "`"+question+"`", costs[0].String(), costs[1].String(), costs[2].String(),
					fmt.Sprintf("%.0f", costs[2].megabytes), atMost(time, timeTarget), atMost(memory, 12))
			}
		}
	}
	return nil
}

// warm brings a project's files into the page cache, at each size.
func (b bench) warm(ctx context.Context, project generate.Project, sizes []int) error {
	for _, project.Size = range sizes {
		root, err := b.prepare(project)
		if err == nil && project.Source == "graph" { // for diff
			err = commit(ctx, root)
		}
		if err == nil {
			_, err = b.bare("list", root+".list").run(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b bench) atEachSize(ctx context.Context, project generate.Project, question string, sizes []int) ([]cost, error) {
	commands := make([]command, len(sizes))
	for i, size := range sizes {
		var err error
		project.Size = size
		if commands[i], err = b.ask(project, question); err != nil {
			return nil, err
		}
	}
	return measure(ctx, b.rounds, commands...)
}
