package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/bench/generate"
)

// release compares this build with an earlier one, counting the whole process.
func (b bench) release(ctx context.Context) error {
	heading("Against the last release", "Project", "Command", "This build", "Release", "Ratio", "Target")
	if !present(b.earlier, "an earlier spectool (give -release)") || !present(b.corpus, "the corpus (set SPECTOOL_CORPUS)") {
		return nil
	}
	large, err := b.prepare(generate.Project{Source: "leanspec", Shape: generate.Layered, Size: b.largest})
	// A copy of a program starts up to a tenth sooner than the file that the linker wrote, so both are copied.
	current, earlier := b.program("current"), b.program("earlier")
	if err = errors.Join(err, copyProgram(b.program("spectool"), current), copyProgram(b.earlier, earlier)); err != nil {
		return err
	}
	for _, project := range []struct {
		name, root, ref string
		rounds          int
		others          []string
	}{
		{"lean-spec", filepath.Join(b.corpus, "leanspec", "lean-spec"), "99", 101, []string{"next", "check", "search session"}},
		{"flow-next", filepath.Join(b.corpus, "flow", "flow-next"), "fn-10", 101, []string{"next", "check"}},
		{fmt.Sprint(b.largest, " specs"), large, "0", b.rounds, nil},
		{"rxjs", filepath.Join(".ci", "node", "node_modules", "rxjs", "src"), "", 31,
			[]string{"cycles", "check", "map --check", "affected index.ts"}},
	} {
		var held []string
		if project.ref != "" {
			held = []string{"deps " + project.ref, "plan", "plan --json", "graph", "render", "render --json"}
		}
		for _, question := range slices.Concat(held, project.others) {
			if _, err := os.Stat(project.root); err != nil || !b.only.MatchString(project.name+" "+question) {
				continue
			}
			args := b.spectool(project.root, strings.Fields(question)...).args[1:]
			ours := command{args: slices.Concat([]string{current}, args), findingsExit: 3}
			theirs := command{args: slices.Concat([]string{earlier}, args), findingsExit: 3}
			costs, err := measure(ctx, project.rounds, ours, theirs)
			if err != nil {
				return err
			}
			ratio, target := fmt.Sprintf("%.2f", costs[0].over(costs[1])), ""
			if slices.Contains(held, question) {
				ratio, target = atMost(costs[0].over(costs[1]), 1.15), "at most 1.15"
			}
			row(project.name, "`"+question+"`", costs[0].String(), costs[1].String(), ratio, target)
		}
	}
	return nil
}

func copyProgram(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(to), os.WriteFile(to, content, 0o755))
}
