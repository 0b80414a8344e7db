package bundle

import (
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// script is a file that the hook's command runs. It is there to be read.
type script struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
}

// commandRun is the run that the bundle's maker made of the hook's command.
type commandRun struct {
	Stdout    string        `json:"stdout,omitempty"`
	Stderr    string        `json:"stderr,omitempty"`
	ExitCode  int           `json:"exit_code"`
	Duration  time.Duration `json:"nanoseconds,omitempty"`
	TimedOut  bool          `json:"timed_out,omitempty"`
	Truncated bool          `json:"truncated,omitempty"`
	Effect    string        `json:"effect"`
	Changed   []string      `json:"changed,omitempty"`
	Uncertain []string      `json:"uncertain,omitempty"`
	Clean     bool          `json:"started_clean,omitempty"`
	Reply     run           `json:"reply"`
	// Unknown says why the reply does not count, as when the sandbox held the command back.
	Unknown string `json:"unknown,omitempty"`
}

// packCommand keeps a command's scripts and its run. Of the files that the run wrote, it keeps only the names.
func (h *hook) packCommand(s Request) {
	for _, file := range s.Scripts {
		h.Scripts = append(h.Scripts, script(file))
	}
	sent := settings.Send(s.Engine, s.Hook, s.Event)
	if r := sent.Run; r != nil {
		h.Run = &commandRun{
			Stdout: r.Stdout, Stderr: r.Stderr, ExitCode: r.ExitCode, Duration: r.Duration, TimedOut: r.TimedOut,
			Truncated: r.Truncated, Effect: r.Effect, Changed: r.Changed(), Uncertain: r.Uncertain, Clean: r.Clean,
			Reply: run(sent.Reply), Unknown: sent.Unknown,
		}
	}
}

func (h hook) sent() (sent settings.Sent) {
	for _, file := range h.Scripts {
		sent.Scripts = append(sent.Scripts, settings.ScriptText(file))
	}
	r := h.Run
	if r == nil {
		return sent
	}
	sent.Reply, sent.Unknown = sessions.HookRun(r.Reply), r.Unknown
	sent.Run = &replay.Run{
		Stdout: r.Stdout, Stderr: r.Stderr, ExitCode: r.ExitCode, Duration: r.Duration, TimedOut: r.TimedOut,
		Truncated: r.Truncated, Effect: r.Effect, Uncertain: r.Uncertain, Clean: r.Clean,
	}
	for _, path := range r.Changed {
		sent.Run.Changes = append(sent.Run.Changes, checkout.Change{Path: path})
	}
	return sent
}

// LoadAsSent is [Bundle.Load] with the scripts of a command, and with the sender's run of it as its reply.
// It runs no code either.
func (b *Bundle) LoadAsSent() (*replay.Hook, error) {
	h, err := b.Load()
	if err == nil {
		ev, _ := b.event() // checked when it was made or read
		settings.Receive(h, b.file.Hook.sent(), ev.Payload())
	}
	return h, err
}
