package settings

import (
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// start runs a command as the client would, and fills in res. Its error says why the command was not run.
func (r *Runner) start(h *handler, s *engine.Scope, res *result) error {
	dir := r.Dir(s.Project())
	payload, err := localPayload(s.Event, s.Project(), dir)
	if err != nil {
		return notRun(err.Error())
	}
	scratch, remove, err := shutdown.TempDir("hooktui-")
	if err != nil {
		return notRun(err.Error())
	}
	defer remove()
	stdin, err := payload.withTranscripts(s.Event, scratch)
	if err != nil {
		return notRun("the transcript could not be copied: " + err.Error())
	}
	variables := h.variables(dir)
	if h.plugin.root != "" && !disk.Exists(h.plugin.data) {
		variables["CLAUDE_PLUGIN_DATA"] = scratch
	}
	spec := process.Spec{Argv: []string{process.Shell, "-c", h.text}, Dir: dir, Stdin: stdin + "\n", Timeout: h.timeout}
	if h.args != nil {
		spec.Argv = h.argv(variables)
	} else if h.shell == "powershell" {
		spec.Argv = []string{"pwsh", "-NoProfile", "-NonInteractive", "-Command", h.text}
	}
	// An inherited CLAUDE_ENV_FILE would be that of a live session.
	variables["CLAUDE_ENV_FILE"] = ""
	if h.event == sessions.SessionStart {
		variables["CLAUDE_ENV_FILE"] = filepath.Join(scratch, "env.sh")
	}
	for name, value := range variables {
		spec.Env = append(spec.Env, name+"="+value)
	}
	ran, err := process.Run(r.ctx, spec)
	if r.ctx.Err() != nil {
		return notRun("it was interrupted")
	} else if err != nil {
		ran = &process.Result{ExitCode: 127, Stderr: err.Error()}
	}
	res.Run = &replay.Run{
		Stdout: ran.Stdout, Stderr: ran.Stderr, ExitCode: ran.ExitCode, Duration: ran.Duration, TimedOut: ran.TimedOut,
		Truncated: ran.Truncated,
	}
	output := protocol.Output{
		Stdout: ran.Stdout, Stderr: ran.Stderr, ExitCode: ran.ExitCode, Async: h.async, FailsClosed: h.failClosed,
		Rewakes: h.rewakes,
	}
	if ran.TimedOut {
		output.TimedOutAt = h.timeout
	}
	res.effect, res.note = client.Read(h.event, output), payload.note
	res.Effect = res.effect.Words
	if len(stdin) <= maxKeptStdin {
		res.stdin = stdin
	}
	return nil
}

// maxKeptStdin bounds what a result keeps. In place of a longer stdin, the event's own payload is shown.
const maxKeptStdin = 64 << 10
