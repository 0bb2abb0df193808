package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// release compares this build with an earlier one, counting the whole process.
func (b bench) release(ctx context.Context) error {
	const rounds = 31
	heading("Against the last release", "Project", "Command", "This build", "Release", "Ratio (at most 1.25)")
	if !present(b.earlier, "an earlier spectool (give -release)") || !present(b.corpus, "the corpus (set SPECTOOL_CORPUS)") {
		return nil
	}
	// A copy of a program starts up to a tenth sooner than the file that the linker wrote, so both are copied.
	current := b.program("current")
	earlier := b.program("earlier")
	if err := errors.Join(copyProgram(b.program("spectool"), current), copyProgram(b.earlier, earlier)); err != nil {
		return err
	}
	for _, project := range []struct{ folder, ref string }{
		{"leanspec/lean-spec", "99"}, {"flow/flow-next", "fn-10"}, {"speckit/mcpproxy-go", "098"}, {"kiro/takt-sdd", ""},
		{"openspec/OpenSpec", ""}, {"gsd/autoMIL", ""}, {"taskmaster/testcraft", "1"}, {"rpg/rpg-encoder", ""},
	} {
		questions := []string{"plan", "cycles"}
		if project.ref != "" {
			questions = append(questions, "deps "+project.ref)
		}
		for _, question := range questions {
			if !b.only.MatchString(project.folder + " " + question) {
				continue
			}
			args := b.spectool(filepath.Join(b.corpus, project.folder), strings.Fields(question)...).args[1:]
			ours := command{args: slices.Concat([]string{current}, args), findingsExit: 3}
			theirs := command{args: slices.Concat([]string{earlier}, args), findingsExit: 3}
			costs, err := measure(ctx, rounds, ours, theirs)
			if err != nil {
				return err
			}
			row(project.folder, "`"+question+"`", costs[0].String(), costs[1].String(), atMost(costs[0].over(costs[1]), 1.25))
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
