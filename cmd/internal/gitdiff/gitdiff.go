// Package gitdiff asks git which files changed, without letting a repository's
// own config run a program.
package gitdiff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
)

// Changed returns the files below folder that differ from where HEAD left ref,
// whether committed, uncommitted, untracked or deleted. A renamed file appears
// under both names. Paths are relative to folder, and sorted. If the history
// does not show where they parted, forked is false and ref itself is compared.
func Changed(ctx context.Context, folder, ref string) (files []string, forked bool, err error) {
	repository := &git{folder: folder}
	repository.set("core.fsmonitor", "false")
	repository.set("core.hooksPath", os.DevNull)
	repository.set("protocol.allow", "never")
	if _, err := repository.run(ctx, "rev-parse", "--git-dir"); err != nil {
		return nil, false, fault.New(fault.BadPath, "cannot ask git what changed: %v", err).Try("Name the files instead.")
	}
	repository.disableOwnFilters(ctx)
	base, err := repository.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, false, fault.New(fault.NotFound, "git knows no commit %q", ref).Try("In a shallow clone, fetch it first.")
	}
	// What the ref's own branch has gained since is not this branch's change.
	if forkPoint, err := repository.run(ctx, "merge-base", strings.TrimSpace(base), "HEAD"); err == nil {
		base, forked = forkPoint, true
	}
	tracked, err := repository.run(ctx, "diff", "--name-only", "-z", "--no-renames", "--relative",
		"--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", strings.TrimSpace(base), "--")
	if err != nil {
		return nil, false, err
	}
	untracked, err := repository.run(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, false, err
	}
	files = strings.FieldsFunc(tracked+untracked, func(char rune) bool { return char == 0 })
	slices.Sort(files)
	return slices.Compact(files), forked, nil
}

type git struct {
	folder string
	// overrides is config in the form of environment variables, in which a key
	// may hold any character.
	overrides []string
}

func (g *git) set(key, value string) {
	number := len(g.overrides) / 2
	g.overrides = append(g.overrides, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", number, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", number, value))
}

// disableOwnFilters blanks the content filters that the repository itself
// defines, which a diff would run. The user's own, such as LFS, stay.
func (g *git) disableOwnFilters(ctx context.Context) {
	listed, _ := g.run(ctx, "config", "-z", "--show-scope", "--name-only", "--get-regexp", `^filter\.`) // it fails if there are none
	for fields := strings.Split(listed, "\x00"); len(fields) >= 2; fields = fields[2:] {
		if scope, key := fields[0], fields[1]; scope != "system" && scope != "global" {
			filter := key[:strings.LastIndexByte(key, '.')]
			g.set(filter+".clean", "")
			g.set(filter+".process", "")
			g.set(filter+".required", "false")
		}
	}
}

func (g *git) run(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = g.folder
	command.Env = slices.Concat(os.Environ(), g.overrides, []string{
		fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(g.overrides)/2),
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0",
	})
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		complaint, _, _ := bytes.Cut(bytes.TrimSpace(exit.Stderr), []byte("\n"))
		return "", errors.New(cmp.Or(strings.TrimPrefix(string(complaint), "fatal: "), "git "+args[0]+" failed"))
	}
	return string(output), err
}
