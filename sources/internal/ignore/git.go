package ignore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// ErrGitFailed says that git is installed, and gave no answer.
var ErrGitFailed = errors.New("git failed")

// gitDeadline ends a git that waits for ever, as it does when its config includes a named pipe.
const gitDeadline = 15 * time.Second

// askGit runs a command that only reads, and returns the records that it printed, each ended by a zero.
// No setting of the repository can make it run a program or reach the network.
func (r *repository) askGit(arguments ...string) ([]string, error) {
	ctx, cancel := context.WithTimeout(r.ctx, gitDeadline)
	defer cancel()
	command := exec.CommandContext(ctx, "git", slices.Concat([]string{
		"--no-pager", "--git-dir=" + r.gitFolder, "--work-tree=.", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull,
	}, arguments)...)
	command.Dir = r.top
	command.WaitDelay = time.Second
	// A hook's variables describe the hook's own repository, which may be another.
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_") && !strings.HasPrefix(entry, "GIT_CONFIG_")
	})
	command.Env = append(command.Env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("%w: it did not answer within %s", ErrGitFailed, gitDeadline)
		}
		complaint, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		return nil, fmt.Errorf("%w: %s", ErrGitFailed, strings.ReplaceAll(string(complaint), r.top+"/", ""))
	}
	return strings.FieldsFunc(string(output), func(char rune) bool { return char == 0 }), err
}
