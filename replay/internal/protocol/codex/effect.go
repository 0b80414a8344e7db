package codex

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// Read implements [protocol.Client].
func (c Client) Read(event string, run protocol.Output) protocol.Effect {
	reply, err := c.replyOf(event, run)
	if err != nil && run.FailsClosed {
		reply, err = hookreply.Reply{Decision: hookreply.Deny, Reason: err.Error()}, nil
	}
	e := protocol.Effect{HookRun: sessions.HookRun{Async: run.Async, TimedOut: run.TimedOutAt > 0}}
	if err != nil {
		e.Outcome, e.Message, e.Words = sessions.RunError, err.Error(), protocol.FailedWords(event)
		if run.ExitCode != 0 && run.ExitCode != 2 && !e.TimedOut && !run.Async && c.CanBlock(event) {
			e.Words += protocol.OnlyExit2
		}
		return e
	}
	e.HookRun = e.Replied(reply)
	kept := capped(reply.Context, cmp.Or(run.ContextLimit, contextLimit))
	if e.Message == e.Context {
		e.Message = kept
	}
	e.Context, e.Words = kept, words(event, e.HookRun)
	switch {
	case kept != reply.Context:
		e.Words += fmt.Sprintf("; of its %s tokens the model does not get the middle",
			display.Thousands(tokens(len(reply.Context))))
	case e.Outcome == sessions.RunSuccess && !run.Async && plain(run.Stdout):
		e.Words += ": its output is not JSON, so the model never sees it"
	}
	return e
}

func plain(stdout string) bool {
	stdout = strings.TrimSpace(stdout)
	return stdout != "" && stdout[0] != '{'
}

// replyOf is what a run tells the client. Its error says why the client takes the hook to have failed.
func (c Client) replyOf(event string, run protocol.Output) (r hookreply.Reply, err error) {
	stdout, stderr := strings.TrimSpace(run.Stdout), strings.TrimSpace(run.Stderr)
	switch blocks := run.ExitCode == 2 && c.CanBlock(event) && !run.Async; {
	case run.TimedOutAt > 0, run.ExitCode != 0 && !blocks:
		return r, errors.New(run.Failure())
	case blocks && stderr == "":
		return r, errors.New("exit status 2 blocks only with a reason on stderr")
	case blocks:
		return hookreply.Reply{Decision: hookreply.Deny, Reason: stderr}, nil
	case stdout == "" || event == sessions.SessionEnd:
		return r, nil
	}
	r, err = parse(event, stdout)
	if !errors.Is(err, hookreply.ErrPlain) || sessions.IsStop(event) || event == sessions.Interrupt {
		return r, err
	}
	if plainIsContext(event) {
		r.Context = stdout
	}
	return r, nil
}

func words(event string, run sessions.HookRun) string {
	switch {
	case run.Outcome == sessions.RunRewrote:
		return protocol.UsualWords(run) + protocol.InputReplaced
	case run.Outcome == sessions.RunBlocked && event == sessions.PostToolUse:
		return "blocked after the call had run: the model gets the reason in place of the result"
	case run.Outcome == sessions.RunBlocked && sessions.IsStop(event):
		return "blocked: the turn goes on, with the reason"
	case run.Outcome == sessions.RunStopped && event == sessions.PostToolUse:
		return "asked to stop after the call had run, which a script that made the call does not notice"
	}
	return protocol.UsualWords(run)
}
