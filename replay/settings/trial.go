package settings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/stage"
	"github.com/hooktui/hooktui/sessions"
)

// Request asks for one run of a command hook, whether or not its matcher would let it run.
type Request struct {
	Hook *replay.Hook
	// Event is one of the scene's session. In a scene with none it is any event, as sessions.NewEvent makes.
	Event *sessions.Event
	// Payload, if not empty, stands in for the event's own.
	Payload string
	// Files are laid over the copy, by their paths in the project.
	Files map[string]string
	// Trace makes shells report each command before they run it, for [Trial.Steps]. That may change the reply, so do
	// not keep such a trial.
	Trace bool
	// Follows makes the run find what the ones before it wrote outside the project, since the last that started clean.
	Follows bool
	// Stdout and Stderr, if set, get the output as it comes. They must not block.
	Stdout, Stderr io.Writer
}

// Trial is one run of a command hook.
type Trial struct {
	Hook  *replay.Hook
	Event *sessions.Event
	// Stdin is what the command got. It is "" for a long one.
	Stdin string
	// Run is nil if the command was not run.
	Run *replay.Run
	// Err says why the hook's reply is unknown: it was not run, was cancelled, or failed because it was confined.
	Err error
	// Steps are the trace, if one was asked for.
	Steps []TraceStep

	effect protocol.Effect
}

// maxKeptStdin bounds what a trial keeps. In place of a longer stdin, the event's own payload is shown.
const maxKeptStdin = 64 << 10

// Reply is what the client would make of the run, if Err is nil.
func (t *Trial) Reply() sessions.HookRun { return t.effect.HookRun }

// Decide is the hook's decision if this trial were its run. No other engine hears of it.
func (t *Trial) Decide() *replay.Decision {
	var o replay.Options
	o.Machine.Commands = &Runner{trials: map[runKey]*Trial{{t.Hook, t.Event.Position}: t}}
	e := replay.New([]*replay.Hook{t.Hook}, o)
	defer e.Close()
	return &e.Explain(t.Event).Decisions[0]
}

// Try runs one command by itself, with the hooks' files as they are now. Unless it follows, it starts clean:
// nothing is left of what earlier runs wrote. Engines show the trial only after [Runner.Keep].
func (r *Runner) Try(ctx context.Context, q Request) *Trial {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.ctx, cancel)()
	r.alone.Lock()
	defer r.alone.Unlock()
	if ctx.Err() != nil {
		return &Trial{Hook: q.Hook, Event: q.Event, Err: notRun("it was interrupted")}
	}
	if !q.Follows {
		r.alone.clean()
	}
	t := r.run(ctx, &r.alone, r.current(), q)
	if t.Run != nil {
		t.Run.Clean = !q.Follows
	}
	return t
}

// Shell gives the user's shell, in the surroundings in which [Runner.Try] would run the command. $HOOK_PAYLOAD names a
// file with the payload, and $HOOK_COMMAND is the command. Run it as [sandbox.Box.Shell] says. It ends at the next Try.
func (r *Runner) Shell(q Request) (*exec.Cmd, error) {
	r.alone.Lock()
	defer r.alone.Unlock()
	r.alone.clean()
	s, command, err := r.ready(&r.alone, r.current(), q)
	if err != nil {
		return nil, err
	}
	payload, err := s.Write("payload.json", command.Stdin)
	if err != nil {
		return nil, err
	}
	env := append(command.Env, "HOOK_PAYLOAD="+payload, "HOOK_COMMAND="+shellLine(command.Argv))
	return s.Box().Shell(sandbox.Command{Dir: command.Dir, Env: env})
}

func (r *Runner) current() Scene {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.scene
}

// ready stands a venue at the request's event, and makes the command.
func (r *Runner) ready(v *venue, scene Scene, q Request) (*stage.Stage, sandbox.Command, error) {
	h := handlerOf(q.Hook)
	if !h.canRun() {
		return nil, sandbox.Command{}, errors.New(q.Hook.Name + " is no command hook that can be run")
	}
	if r.ctx.Err() != nil {
		return nil, sandbox.Command{}, r.ctx.Err()
	}
	s, err := v.stand(r.mode, scene, q)
	if err != nil {
		return nil, sandbox.Command{}, err
	}
	command, err := h.command(s, q, r.mode)
	return s, command, err
}

// run runs a command as the client would. The caller holds the venue's lock.
func (r *Runner) run(ctx context.Context, v *venue, scene Scene, q Request) *Trial {
	t := &Trial{Hook: q.Hook, Event: q.Event}
	s, command, err := r.ready(v, scene, q)
	var ran *stage.Result
	if err == nil {
		ran, err = s.Run(ctx, command)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("it was interrupted")
	}
	if err != nil {
		t.Err = notRun(err.Error())
		return t
	}
	if len(command.Stdin) <= maxKeptStdin {
		t.Stdin = command.Stdin[:len(command.Stdin)-1]
	}
	if q.Trace {
		t.Steps, ran.Stderr = splitTrace(ran.Stderr)
	}
	t.read(ran, r.mode)
	t.Run.Prefix, t.Run.Outdated = s.Copy().Prefix(), v.outdated(q.Hook)
	return t
}

// read fills in what a command did, and what the client makes of it.
func (t *Trial) read(ran *stage.Result, mode sandbox.Mode) {
	h := handlerOf(t.Hook)
	output := protocol.Output{Stdout: ran.Stdout, Stderr: ran.Stderr, ExitCode: ran.ExitCode, Manner: h.Manner}
	if ran.TimedOut {
		output.TimedOutAt = h.Timeout
	}
	t.effect = h.client.Read(h.Event, output)
	t.Run = &replay.Run{
		Stdout: ran.Stdout, Stderr: ran.Stderr, ExitCode: ran.ExitCode, Duration: ran.Duration, TimedOut: ran.TimedOut,
		Truncated: ran.Truncated, Effect: t.effect.Words, Changes: ran.Changes, Uncertain: ran.Uncertain,
	}
	const blockedOnPurpose = 2
	if ran.ExitCode == 0 || ran.ExitCode == blockedOnPurpose {
		return
	}
	if o := mode.Explain(ran.Stderr + "\n" + ran.Stdout); o != nil {
		t.Run.Effect = "was held back by the sandbox"
		why := fmt.Sprintf("it failed because %s; try %s", o.Reason, o.Flag)
		t.Err = &contexts.UnknownError{Reason: contexts.SideEffect, Why: why}
	}
}

// payload is the request's stdin before the stage has had its say.
func (q Request) payload() []byte { return []byte(cmp.Or(q.Payload, string(q.Event.Payload()))) }
