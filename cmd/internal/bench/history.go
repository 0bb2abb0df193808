package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const pluginPath = "SPECTOOL_PLUGIN_PATH"

// history measures the questions that read git, on a clone with specs, code and history.
func (b bench) history(ctx context.Context) error {
	const rounds = 9
	heading("With history", "Command", "Time", "MB", "Times a bare `git log`")
	if !present(b.repository, "a clone of a project (give -repository)") {
		return nil
	}
	// The plugins lie apart from spectool, so that no other suite has them.
	plugins := filepath.Join(b.scratch, "plugins") + string(filepath.Separator)
	if err := cmp.Or(goTool(ctx, "build", "-o", plugins, "./plugins/spectool-source-..."), os.Setenv(pluginPath, plugins)); err != nil {
		return err
	}
	defer func() { _ = os.Unsetenv(pluginPath) }()
	ref, err := b.firstReady(ctx)
	if err != nil {
		return err
	}
	questions := []string{"status", "next", "show " + ref, "next --parallel 4", "affected --since HEAD~1", "diff HEAD~50"}
	commands := []command{{args: []string{"git", "-C", b.repository, "log", "--name-only", "--no-renames", "-n", "2000"}}}
	for _, question := range questions {
		commands = append(commands, b.spectool(b.repository, strings.Fields(question)...))
	}
	costs, err := measure(ctx, rounds, commands...)
	if err != nil {
		return err
	}
	for i, own := range costs[1:] {
		row("`"+questions[i]+"`", own.String(), fmt.Sprintf("%.0f", own.megabytes), fmt.Sprintf("%.1f", own.over(costs[0])))
	}
	return nil
}

func (b bench) firstReady(ctx context.Context) (string, error) {
	text, err := exec.CommandContext(ctx, b.program("spectool"), "-C", b.repository, "next", "--json").Output()
	if err != nil {
		return "", err
	}
	var next struct{ Ready []struct{ ID string } }
	if err := json.Unmarshal(text, &next); err != nil || len(next.Ready) == 0 {
		return "", cmp.Or(err, errors.New("no work is ready in "+b.repository))
	}
	return next.Ready[0].ID, nil
}

// commit makes a generated project a repository of one commit, unless it is one.
func commit(ctx context.Context, root string) error {
	if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
		return nil
	}
	for _, step := range []string{"init -q", "add .", "-c user.name=bench -c user.email=bench@example.invalid commit -q -m all"} {
		if _, err := (command{args: append([]string{"git"}, strings.Fields(step)...), dir: root}).run(ctx); err != nil {
			return err
		}
	}
	return nil
}
