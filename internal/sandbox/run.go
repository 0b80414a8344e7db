package sandbox

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/process"
)

// Command is what to run. Its paths are those inside the box.
type Command struct {
	// Argv[0] is looked up on the box's PATH.
	Argv []string
	// Dir is the working folder. If it is empty or relative, it is taken from [Box.Dir].
	Dir string
	// Env, as NAME=value, is added to the few harmless variables that the box takes from our own environment.
	Env []string

	// The rest is for [Box.Run] alone.

	Stdin string
	// Timeout is no limit if it is 0.
	Timeout time.Duration
	// MaxOutput is how many bytes of each stream are kept, by default [process.MaxOutput].
	MaxOutput int
	// Stdout and Stderr, if set, get what is kept as it comes. They are written one at a time, and must not block.
	Stdout, Stderr io.Writer
}

// request is a command as the server gets it.
type request struct {
	Argv, Env []string
	Dir       string
	// Terminal makes its stdin its controlling terminal.
	Terminal bool
}

// Run runs a command to its end. A timeout or ctx ends it with all that it started. An error means that it could not
// start, or that ctx or the box ended. Pass a failed run's output to [Mode.Explain].
func (b *Box) Run(ctx context.Context, command Command) (*process.Result, error) {
	limited := ctx
	if command.Timeout > 0 {
		var cancel func()
		limited, cancel = context.WithTimeout(ctx, command.Timeout)
		defer cancel()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	began := time.Now()
	p, err := b.start(limited, command)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	go func() {
		_, _ = io.WriteString(p.Stdin, command.Stdin) // a command need not read it
		p.Stdin.Close()
	}()
	output := process.NewOutput(command.MaxOutput, command.Stdout, command.Stderr)
	var reading sync.WaitGroup
	reading.Go(func() { _, _ = io.Copy(&output.Stdout, p.Stdout) }) // it fails when we give up, below
	reading.Go(func() { _, _ = io.Copy(&output.Stderr, p.Stderr) })
	code, err := p.Wait()
	duration, timedOut := time.Since(began), limited.Err() != nil && code != 0
	giveUp := time.AfterFunc(process.PipeGrace, func() { p.Close() })
	reading.Wait()
	giveUp.Stop()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return output.Result(code, duration, timedOut), nil
}

// Process is a command that runs in a box. Read both Stdout and Stderr, or it may block on a full pipe.
type Process struct {
	Stdin          io.WriteCloser
	Stdout, Stderr io.ReadCloser

	child  *child
	wait   func() (int, error)
	forget func() bool
}

// Start starts a long-lived command with pipes. When ctx ends, so does the command, with all that it started.
// Call Close when done with it.
func (b *Box) Start(ctx context.Context, command Command) (*Process, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return b.start(ctx, command)
}

func (b *Box) start(ctx context.Context, command Command) (*Process, error) {
	if len(command.Argv) == 0 {
		return nil, errors.New("there is no command to run")
	}
	inRead, inWrite, inErr := os.Pipe()
	outRead, outWrite, outErr := os.Pipe()
	errRead, errWrite, errErr := os.Pipe()
	defer closeAll(inRead, outWrite, errWrite)
	var started *child
	err := cmp.Or(inErr, outErr, errErr)
	if err == nil {
		started, err = b.server.start(b.request(command), inRead, outWrite, errWrite)
	}
	if err != nil {
		closeAll(inWrite, outRead, errRead)
		return nil, err
	}
	return &Process{
		Stdin: inWrite, Stdout: outRead, Stderr: errRead,
		child: started, wait: sync.OnceValues(started.wait), forget: context.AfterFunc(ctx, started.kill),
	}, nil
}

// Wait waits for the command's exit status, which is -1 when a signal ended it. Its output can still be read.
func (p *Process) Wait() (int, error) { return p.wait() }

// Close ends the command if it still runs, and closes its pipes.
func (p *Process) Close() {
	p.forget()
	p.child.kill()
	_, _ = p.wait()
	p.child.release()
	p.Stdin.Close()
	p.Stdout.Close()
	p.Stderr.Close()
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		file.Close()
	}
}
