//go:build !unix

package host

import "os/exec"

// contain has no process groups here. Package serve ends a plugin whose host is gone.
func contain(*exec.Cmd, string) (killChildren func()) { return func() {} }
