// Package process runs other programs, and leaves none of their children behind.
package process

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"
)

// PipeGrace is how long a child that outlives the command may hold its output open.
const PipeGrace = 500 * time.Millisecond

// Spec is what to run. Env is added to our own environment.
type Spec struct {
	Argv, Env  []string
	Dir, Stdin string
	Timeout    time.Duration
	// MaxOutput, if not 0, takes the place of the constant.
	MaxOutput int
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	// ExitCode is -1 when a signal ended it.
	ExitCode int
	Duration time.Duration
	// TimedOut means that it was ended at its timeout, and Truncated that it printed more than is kept.
	TimedOut, Truncated bool
}

// Run runs the command to its end. An error means that it could not start, or that ctx ended it.
func Run(ctx context.Context, spec Spec) (*Result, error) {
	limited, cancel := context.WithTimeout(ctx, spec.Timeout)
	defer cancel()
	output := NewOutput(spec.MaxOutput, nil, nil)
	cmd := exec.CommandContext(limited, spec.Argv[0], spec.Argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = spec.Dir, strings.NewReader(spec.Stdin), &output.Stdout, &output.Stderr
	cmd.Env, cmd.WaitDelay = append(cmd.Environ(), spec.Env...), PipeGrace
	isolate(cmd)
	ended := false
	cmd.Cancel = func() error {
		ended = true
		return endGroup(cmd)
	}
	began := time.Now()
	wait, err := start(cmd, func() { _ = endGroup(cmd) })
	if err != nil {
		return nil, err
	}
	err = wait()
	_ = endGroup(cmd) // it fails when nothing is left
	if cmd.ProcessState == nil || ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	return output.Result(cmd.ProcessState.ExitCode(), time.Since(began), ended && !cmd.ProcessState.Success()), nil
}
