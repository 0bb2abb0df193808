package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// How long git may take. Finding the repository is instant unless git hangs, and answers can do without a log.
const (
	openDeadline    = 5 * time.Second
	logDeadline     = 15 * time.Second
	commandDeadline = 2 * time.Minute
)

func withDeadline(ctx context.Context, deadline time.Duration) (context.Context, context.CancelFunc) {
	message := fmt.Sprintf("git did not answer within %.0f seconds", deadline.Seconds())
	return context.WithTimeoutCause(ctx, deadline, &Error{ErrTimeout, message, "See whether `git status` works here."})
}

// runner starts git in one folder.
type runner struct {
	folder string
	env    []string
}

// newRunner keeps the caller's environment, but for the variables that choose a repository.
func newRunner(folder string) runner {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(locationVariables, name) || strings.HasPrefix(name, "GIT_") && strings.HasSuffix(name, "_PATHSPECS")
	})
	return runner{folder, env}.withEnv(
		"LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none",
		"GIT_TERMINAL_PROMPT=0", "GIT_FLUSH=0",
	).withConfig(
		setting{"core.fsmonitor", "false"}, setting{"core.hooksPath", os.DevNull}, setting{"protocol.allow", "never"},
		setting{"log.showSignature", "false"}, setting{"log.follow", "false"}, setting{"log.mailmap", "false"},
		setting{"i18n.logOutputEncoding", "UTF-8"},
	)
}

func (r runner) withEnv(entries ...string) runner {
	return runner{r.folder, slices.Concat(r.env, entries)}
}

type setting struct{ key, value string }

// withConfig numbers its settings after the caller's own. They go through the
// environment, where a key may hold any character.
func (r runner) withConfig(settings ...setting) runner {
	count := 0
	for _, entry := range r.env {
		if value, ok := strings.CutPrefix(entry, "GIT_CONFIG_COUNT="); ok {
			count, _ = strconv.Atoi(value)
		}
	}
	var entries []string
	for _, one := range settings {
		entries = append(entries, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, one.key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, one.value))
		count++
	}
	return r.withEnv(append(entries, "GIT_CONFIG_COUNT="+strconv.Itoa(count))...)
}

// withoutFilters blanks the content filters that the repository defines, which
// git would run to compare a file. The user's own, such as LFS, stay.
func (r runner) withoutFilters(ctx context.Context) (runner, error) {
	listed, err := r.run(ctx, "config", "-z", "--show-scope", "--name-only", "--get-regexp", `^filter\.`)
	if err != nil && !errors.Is(err, errNoMatch) {
		return r, err
	}
	var settings []setting
	for fields := records(listed); len(fields) >= 2; fields = fields[2:] {
		if scope := fields[0]; scope != "system" && scope != "global" {
			filter := fields[1][:strings.LastIndexByte(fields[1], '.')]
			settings = append(settings, setting{filter + ".clean", ""}, setting{filter + ".process", ""}, setting{filter + ".required", "false"})
		}
	}
	return r.withConfig(settings...), nil
}

func (r runner) command(ctx context.Context, args ...string) (*exec.Cmd, *bytes.Buffer) {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-pager"}, args...)...)
	command.WaitDelay = time.Second // A wrapper's children may keep the pipes open after it is killed.
	stderr := &bytes.Buffer{}
	command.Dir = r.folder
	command.Env = r.env
	command.Stderr = stderr
	return command, stderr
}

// errNoMatch is exit code 1, by which git's queries say that they found nothing.
var errNoMatch = errors.New("no match")

// run returns what git printed, even if it then failed.
func (r runner) run(ctx context.Context, args ...string) (string, error) {
	return r.runWithInput(ctx, nil, args...)
}

func (r runner) runWithInput(ctx context.Context, input io.Reader, args ...string) (string, error) {
	ctx, cancel := withDeadline(ctx, commandDeadline)
	defer cancel()
	command, stderr := r.command(ctx, args...)
	command.Stdin = input
	var stdout strings.Builder
	command.Stdout = &stdout
	err := command.Run()
	return stdout.String(), failure(ctx, args[0], err, stderr.String())
}

func failure(ctx context.Context, name string, err error, stderr string) error {
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		if hung, ok := errors.AsType[*Error](context.Cause(ctx)); ok {
			return hung
		}
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return &Error{ErrNotInstalled, "git is not installed", "Install git, or put it on PATH."}
	case !exited:
		return &Error{ErrFailed, "cannot run git: " + err.Error(), ""}
	}
	found := parseError(name, stderr)
	if exit.ExitCode() == 1 && errors.Is(found, ErrFailed) {
		found.Kind = errors.Join(ErrFailed, errNoMatch)
	}
	return found
}

// records splits the output of a command that was given -z.
func records(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
