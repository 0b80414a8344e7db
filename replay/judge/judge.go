// Package judge gets verdicts from a real model, through the user's claude program or any other command. It keeps
// them in a cache on disk, and limits how many calls are made.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/replay"
)

// EnvJudging is set to 1 in the judge's environment. A hook that sees it must not ask a judge itself.
const EnvJudging = "HOOKTUI_JUDGING"

const defaultTimeout = 180 * time.Second

// Options says whom to ask, and within what limits.
type Options struct {
	// Command is a shell command that takes the prompt on stdin and prints the verdict. "" is the user's claude
	// program.
	Command string
	// CacheDir is where verdicts are kept. "" is no cache.
	CacheDir string
	// MaxCalls is the most calls to make, retries included. 0 is no limit, and a negative number allows none.
	MaxCalls int
	// Dir is where Command runs. "" is the working directory.
	Dir string
	// Timeout limits each call. 0 is 180 seconds.
	Timeout time.Duration
	// Context ends a running call, and prevents further ones. It may be nil.
	Context context.Context
}

// Client is a [replay.Judge]. It is safe for concurrent use, and its limit covers all the engines that share it.
type Client struct {
	options Options
	calls   atomic.Int64 // made and refused
}

// New makes a client. It calls nothing yet.
func New(o Options) *Client {
	o.Timeout = cmp.Or(o.Timeout, defaultTimeout)
	if o.Context == nil {
		o.Context = context.Background()
	}
	return &Client{options: o}
}

// Calls is how many calls have been made.
func (c *Client) Calls() int {
	if limit := c.options.MaxCalls; limit != 0 {
		return min(int(c.calls.Load()), max(limit, 0))
	}
	return int(c.calls.Load())
}

// Judge implements [replay.Judge]. Only a reply that is a verdict is cached.
func (c *Client) Judge(q replay.Inquiry) (reply string, err error) {
	if reply, ok := c.Cached(q); ok {
		return reply, nil
	}
	if c.options.Context.Err() != nil {
		return "", notRun("it was interrupted")
	}
	if n, limit := int(c.calls.Add(1)), c.options.MaxCalls; limit != 0 && n > limit {
		return "", notRun(fmt.Sprintf("the model was not asked: the limit on calls is %d (--max-calls)", max(limit, 0)))
	}
	if c.options.Command == "" {
		reply, err = c.askClaude(q)
	} else {
		reply, err = c.askCommand(q)
	}
	if err == nil {
		c.keep(q, reply)
	}
	return reply, err
}

func notRun(why string) error { return &contexts.UnknownError{Reason: contexts.NotRun, Why: why} }

func (c *Client) askCommand(q replay.Inquiry) (string, error) {
	return c.run("the command", process.Spec{
		Argv: []string{process.Shell, "-c", c.options.Command}, Dir: c.options.Dir, Stdin: q.Prompt,
		Env: []string{"HOOKTUI_SYSTEM=" + q.System, "HOOKTUI_MODEL=" + q.Model, "HOOKTUI_SCHEMA=" + string(q.Schema)},
	})
}

// run gives the program's output, also when it failed.
func (c *Client) run(name string, spec process.Spec) (stdout string, err error) {
	spec.Env, spec.Timeout = append(spec.Env, EnvJudging+"=1"), c.options.Timeout
	res, err := process.Run(c.options.Context, spec)
	switch {
	case c.options.Context.Err() != nil:
		return "", notRun("it was interrupted")
	case err != nil:
		return "", fmt.Errorf("%s could not start: %w", name, err)
	case res.TimedOut:
		err = fmt.Errorf("%s was still running after %v", name, spec.Timeout)
	case res.ExitCode < 0:
		err = errors.New(name + " was ended by a signal")
	case res.ExitCode > 0:
		err = fmt.Errorf("%s exited with %d", name, res.ExitCode)
	case res.Truncated && len(res.Stdout) == process.MaxOutput:
		return display.Brief(res.Stdout, 400), fmt.Errorf("%s printed more than %d KiB", name, process.MaxOutput>>10)
	}
	if said := strings.TrimSpace(res.Stderr); err != nil && said != "" {
		err = fmt.Errorf("%w: %s", err, display.Brief(said, 400))
	}
	return res.Stdout, err
}
