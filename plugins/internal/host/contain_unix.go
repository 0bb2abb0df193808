//go:build unix

package host

import (
	"os/exec"
	"syscall"
)

// guardScript waits for its stdin to close, which happens however the host ends.
// It then does what a killed host cannot.
const guardScript = `trap '' HUP INT TERM; read -r _; rm -rf -- "$1"; kill -s KILL 0`

// contain gives a command a process group of its own, which dies with the host.
// The function that it returns kills the group, and so the command's children.
func contain(command *exec.Cmd, socketFolder string) (killChildren func()) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)

	guard := exec.Command("/bin/sh", "-c", guardScript, "spectool-guard", socketFolder)
	guard.Dir = "/"
	guard.Env = []string{"PATH=/usr/bin:/bin"}
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	leader := command
	// Without a shell, as in a minimal container, the plugin leads the group itself.
	if _, err := guard.StdinPipe(); err == nil && guard.Start() == nil {
		leader = guard
		command.SysProcAttr.Pgid = guard.Process.Pid
	}
	killGroup := func() {
		if leader.Process != nil {
			_ = syscall.Kill(-leader.Process.Pid, syscall.SIGKILL)
		}
	}
	command.Cancel = func() error {
		killGroup()
		return command.Process.Kill()
	}
	return func() {
		killGroup()
		if leader == guard {
			_ = guard.Wait()
		}
	}
}
