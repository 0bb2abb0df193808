package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spectool/spectool/cmd/internal/bench/generate"
)

// prepare generates a project, unless it is there.
func (b bench) prepare(project generate.Project) (root string, err error) {
	root = filepath.Join(b.scratch, fmt.Sprintf("%s-%s-%d", project.Source, project.Shape, project.Size))
	if _, err := os.Stat(root); err == nil {
		return root, nil
	}
	if err := project.Write(root + ".partial"); err != nil {
		return "", err
	}
	return root, os.Rename(root+".partial", root)
}

// ask binds a question to a project. FIRST and LAST stand for the ids of its
// first and last nodes, and OUT for a folder to write.
func (b bench) ask(ctx context.Context, project generate.Project, question string) (command, error) {
	root, err := b.prepare(project)
	if err == nil && strings.HasPrefix(question, "diff") {
		err = commit(ctx, root)
	}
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

// large compares a plan of 100,000 specs with a bare read of them.
func (b bench) large(ctx context.Context) error {
	heading("100,000 specs", "Command", "Time", "Bare read", "Ratio (at most 3)", "MB (at most 600)")
	project := generate.Project{Source: "leanspec", Shape: generate.Layered, Size: 100_000}
	root, err := b.prepare(project)
	if err != nil {
		return err
	}
	costs, err := measure(ctx, b.rounds, b.spectool(root, "plan"), command{args: []string{b.program("bare"), filepath.Join(root, "specs")}})
	if err != nil {
		return err
	}
	plan := costs[0]
	row("`plan`", plan.String(), costs[1].String(), atMost(plan.over(costs[1]), 3), atMost(plan.megabytes, 600))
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
	const limit = 12
	heading("Growth", "Source", "Shape", "Command", "1,000", "10,000", "MB", "Time step", "Memory step")
	for _, source := range generate.Sources {
		for _, shape := range generate.Shapes(source) {
			for _, question := range questions(source) {
				if !b.only.MatchString(fmt.Sprint(source, " ", shape, " ", question)) {
					continue
				}
				small, smallErr := b.ask(ctx, generate.Project{Source: source, Shape: shape, Size: 1000}, question)
				large, largeErr := b.ask(ctx, generate.Project{Source: source, Shape: shape, Size: 10_000}, question)
				if err := errors.Join(smallErr, largeErr); err != nil {
					return err
				}
				costs, err := measure(ctx, b.rounds, small, large)
				if err != nil {
					return err
				}
				row(source, string(shape), "`"+question+"`", costs[0].String(), costs[1].String(), fmt.Sprintf("%.0f", costs[1].megabytes),
					atMost(costs[1].over(costs[0]), limit), atMost(costs[1].megabytes/costs[0].megabytes, limit))
			}
		}
	}
	return nil
}
