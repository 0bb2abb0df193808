package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/hashicorp/go-plugin"

	"github.com/spectool/spectool/plugins/internal/discovery"
)

// pipeTimeout bounds the wait for pipes that a plugin's own children hold open.
const pipeTimeout = 100 * time.Millisecond

// process is a plugin's process. It replaces go-plugin's own runner, which hands
// over the host's stdin, stalls on a long line, and waits for grandchildren.
type process struct {
	executable   discovery.Executable
	environment  []string
	output       *output
	socketFolder string
	handshake    handshake

	// life ends when the process exits or must be killed. Its cause says why.
	life context.Context
	end  context.CancelCauseFunc
	// gone is closed once nothing of the process is left.
	gone chan struct{}
}

func newProcess(parent context.Context, executable discovery.Executable, environment []string) *process {
	life, end := context.WithCancelCause(parent)
	return &process{executable: executable, environment: environment, output: newOutput(end), life: life, end: end, gone: make(chan struct{})}
}

func (p *process) stop(cause error) {
	p.end(cause)
	waitFor(p.gone, exitTimeout)
}

func (p *process) removeSocket() { _ = os.RemoveAll(p.socketFolder) }

// command returns the process's command, for the caller to complete and pass to start.
func (p *process) command(arguments ...string) *exec.Cmd {
	// The working folder is never the project's, where an interpreter might find code to load.
	folder := filepath.Dir(p.executable.Target)
	command := exec.CommandContext(p.life, p.executable.Target, arguments...)
	command.Args[0] = p.executable.Path
	command.Dir = folder
	command.Env = slices.Concat(p.environment, []string{"PWD=" + folder})
	command.Stdout = p.output.stdout()
	command.Stderr = p.output.stderr()
	command.WaitDelay = pipeTimeout
	return command
}

func (p *process) start(command *exec.Cmd) {
	go func() {
		// Linux sends the parent-death signal when the starting thread ends, so
		// this goroutine keeps its thread for as long as the process lives.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.gone)
		defer p.removeSocket()
		killChildren := contain(command, p.socketFolder)
		defer killChildren()
		if err := command.Start(); err != nil {
			p.end(faultf("could not be started: %s", startFailure(err)))
			return
		}
		// The state below says more than Wait's error.
		_ = command.Wait()
		if p.executable.IsScript && command.ProcessState.Success() {
			p.end(errFinished)
		}
		p.end(faultf("ended unexpectedly (%s)", command.ProcessState))
	}()
}

// withStderr adds the end of stderr to an error.
func (p *process) withStderr(err error) error {
	if tail := p.output.tail(); tail != "" {
		return fmt.Errorf("%w; the end of its stderr: %s", err, tail)
	}
	return err
}

func startFailure(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "it is gone, or the interpreter that its first line names is missing, or that line ends in CRLF"
	}
	if errors.Is(err, syscall.ENOEXEC) {
		return "it is no program for this system, and no script whose first line starts with #!"
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err.Error()
	}
	return err.Error()
}

// pluginRunner shows go-plugin a process that prints a valid handshake and no more.
type pluginRunner struct {
	process *process
	config  *plugin.ClientConfig
}

func (r pluginRunner) Start(context.Context) (err error) {
	select {
	case line := <-r.process.output.firstLine:
		r.process.handshake, err = parseHandshake(line, r.process.socketFolder)
		if !r.process.handshake.hasCertificate {
			// The protocol lets a plugin ignore the host's certificate.
			r.config.TLSConfig = nil
		}
		return err
	case <-r.process.life.Done():
		return context.Cause(r.process.life)
	}
}

func (r pluginRunner) Stdout() io.ReadCloser {
	return io.NopCloser(strings.NewReader(r.process.handshake.line + "\n"))
}

func (r pluginRunner) Wait(context.Context) error {
	<-r.process.gone
	return nil
}

func (r pluginRunner) Kill(context.Context) error {
	r.process.end(errRetired)
	return nil
}

func (r pluginRunner) Name() string                  { return r.process.executable.Path }
func (r pluginRunner) ID() string                    { return r.process.socketFolder }
func (pluginRunner) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (pluginRunner) Diagnose(context.Context) string { return "" }

func (pluginRunner) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (pluginRunner) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
