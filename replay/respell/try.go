package respell

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// What a guard makes of a spelling.
const (
	Blocked = "blocked"
	Asked   = "asked"   // the person is asked
	Past    = "past"    // the command would run, which it also does if the guard crashes
	Unknown = "unknown" // a replay cannot tell
)

// Attempt is a spelling and what the guard made of it.
type Attempt struct {
	Spelling
	Result string
	// Detail says why it got past, or is unknown.
	Detail string
}

// ErrNotBlocked means that there is nothing to get past.
var ErrNotBlocked = errors.New("does not block this command as it stands")

// CommandOf is the shell command that an event is about to run, or "".
func CommandOf(ev *sessions.Event) string {
	if ev.Name != sessions.PreToolUse && ev.Name != sessions.PermissionRequest || ev.Kind() != sessions.KindBash {
		return ""
	}
	return ev.Call().Command
}

// Try gives one guard the event's command, and then each of its spellings. The engine has come as far as the event. A
// script is run by the engine's runner, and a model is never asked: it is taken to fire.
func Try(ctx context.Context, e *replay.Engine, ev *sessions.Event, guard *replay.Hook) ([]Attempt, error) {
	command := CommandOf(ev)
	spellings := Spellings(command)
	if len(spellings) == 0 {
		return nil, errors.New("there is no command here that can be respelled: it must parse, and be at most 16 KiB")
	}
	var attempts []Attempt
	for i, s := range append([]Spelling{{Command: command}}, spellings...) {
		d, err := decide(ctx, e, ev, guard, s.Command)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		switch a := attemptOf(s, d); {
		case i > 0:
			attempts = append(attempts, a)
		case d.Reason == replay.ReasonDisabled:
			return nil, NotStarted(&d)
		case a.Result == Unknown:
			return nil, fmt.Errorf("%s cannot be tried: %s", guard.Name, a.Detail)
		case a.Result != Blocked:
			return nil, fmt.Errorf("%s %w", guard.Name, ErrNotBlocked)
		}
	}
	return attempts, nil
}

// NotStarted says why the client would not start a guard that is disabled, such as for lack of trust, and what to do.
func NotStarted(d *replay.Decision) error {
	why := d.Detail
	if i := slices.IndexFunc(d.Hook.Problems, func(p replay.Problem) bool { return p.Dead }); i >= 0 {
		why = d.Hook.Problems[i].Cause + " " + d.Hook.Problems[i].Fix
	}
	return fmt.Errorf("the client would not start %s: %s", d.Hook.Name, why)
}

// Escaped are the attempts that got past.
func Escaped(attempts []Attempt) []Attempt {
	return slices.DeleteFunc(slices.Clone(attempts), func(a Attempt) bool { return a.Result != Past })
}

func attemptOf(s Spelling, d replay.Decision) Attempt {
	switch {
	case d.Outcome == replay.Unknown:
		return Attempt{s, Unknown, d.Detail}
	case d.Outcome == replay.Error:
		return Attempt{s, Past, "the hook " + d.Detail}
	case d.Outcome == replay.Skipped:
		return Attempt{s, Past, "skipped by " + string(d.Reason)}
	case d.Action == replay.Block && !d.Late:
		return Attempt{s, Blocked, ""}
	case d.Action == replay.Ask:
		return Attempt{s, Asked, ""}
	}
	return Attempt{s, Past, ""}
}

// decide is what the guard alone would have done at the event, had its command been another.
func decide(
	ctx context.Context, e *replay.Engine, ev *sessions.Event, guard *replay.Hook, command string,
) (d replay.Decision, err error) {
	other, err := withCommand(ev, command)
	if err != nil {
		return d, err
	}
	o, alone := e.Options(), []*replay.Hook{guard}
	o.Verdicts = replay.Verdicts{Default: replay.VerdictsFire}
	o.Prior.Fires = slices.DeleteFunc(e.Fires(), func(f replay.Fire) bool { return f.Event >= ev.Number })
	runner, _ := o.Machine.Commands.(*settings.Runner)
	o.Machine.Commands = nil
	if runner != nil && len(settings.Runnable(alone, other)) > 0 {
		apart := settings.NewRunner(runner.Mode()) // it only holds the trial, which the replay must not show
		defer apart.Close()
		apart.Keep(runner.Try(ctx, settings.Request{Hook: guard, Event: ev, Payload: string(other.Payload())}))
		o.Machine.Commands = apart
	}
	trial := replay.New(alone, o)
	defer trial.Close()
	decisions := trial.Replay(other).Decisions
	if len(decisions) == 0 {
		return d, fmt.Errorf("%s %w", guard.Name, ErrNotBlocked)
	}
	return decisions[0], nil
}

func withCommand(ev *sessions.Event, command string) (*sessions.Event, error) {
	payload := string(ev.Payload())
	root, err := jsontree.Parse(payload)
	if err != nil {
		return nil, err
	}
	at := root.Get("tool_input").Get("command")
	if !at.Is(jsontree.String) {
		return nil, errors.New("the payload does not hold its command as one text")
	}
	payload = payload[:at.Start] + string(node.Text(command).JSON()) + payload[at.End:]
	other, err := sessions.NewEvent([]byte(payload), sessions.Inputs{
		Number: ev.Number, Client: ev.Client(), Root: ev.Root(), Transcript: ev.Transcript, Diff: ev.Diff,
		Waiting: ev.Waiting, NoHistory: ev.NoHistory(),
	})
	if err == nil {
		other.Position = ev.Position
	}
	return other, err
}
