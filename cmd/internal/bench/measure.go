package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/spectool/spectool/sdk"
)

// command is a process to time.
type command struct {
	args []string
	dir  string
	// writes is removed before each run.
	writes string
	// stopOnceWritten is for a program that keeps running. It is timed until writes appears.
	stopOnceWritten bool
	// findingsExit is an exit code, besides 0, that means an answer.
	findingsExit int
}

// cost is the median wall time and the median peak of memory.
type cost struct {
	wall      time.Duration
	megabytes float64
}

func (c cost) String() string {
	if c.wall < time.Second {
		return fmt.Sprintf("%.1f ms", c.wall.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", c.wall.Seconds())
}

func (c cost) over(other cost) float64 { return float64(c.wall) / float64(other.wall) }

// measure runs the commands in turn, so that a busy moment slows all alike.
func measure(ctx context.Context, rounds int, commands ...command) ([]cost, error) {
	walls := make([][]time.Duration, len(commands))
	memories := make([][]float64, len(commands))
	for range rounds {
		for i, one := range commands {
			sample, err := one.run(ctx)
			if err != nil {
				return nil, fmt.Errorf("%v: %w", one.args, err)
			}
			walls[i] = append(walls[i], sample.wall)
			memories[i] = append(memories[i], sample.megabytes)
		}
	}
	costs := make([]cost, len(commands))
	for i := range costs {
		slices.Sort(walls[i])
		slices.Sort(memories[i])
		costs[i] = cost{wall: walls[i][(rounds-1)/2], megabytes: memories[i][(rounds-1)/2]}
	}
	return costs, nil
}

func (c command) run(ctx context.Context) (cost, error) {
	if err := os.RemoveAll(c.writes); err != nil {
		return cost{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	process := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	var complaints bytes.Buffer
	process.Dir = c.dir
	process.Stderr = &complaints
	started := time.Now()
	if err := process.Start(); err != nil {
		return cost{}, err
	}
	if c.stopOnceWritten {
		for _, err := os.Stat(c.writes); err != nil && ctx.Err() == nil; _, err = os.Stat(c.writes) {
			time.Sleep(time.Millisecond)
		}
		wall := time.Since(started)
		err := ctx.Err()
		cancel()
		_ = process.Wait()
		return cost{wall: wall}, err
	}
	err := process.Wait()
	wall := time.Since(started)
	if err != nil && process.ProcessState.ExitCode() != c.findingsExit {
		return cost{}, fmt.Errorf("%w: %s", err, &complaints)
	}
	if bytes.Contains(complaints.Bytes(), []byte("["+sdk.CodeLimitExceeded+"]")) {
		return cost{}, fmt.Errorf("not all was read: %s", &complaints)
	}
	return cost{wall: wall, megabytes: peakMegabytes(process.ProcessState)}, nil
}
