package app

import (
	"context"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/respell"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
)

// canRespell reports whether the selected hook is loaded and blocks a shell command, today or by the record.
func (e *exporter) canRespell() bool {
	d := e.presenter.decided()
	return d != nil && playback.MarkOf(d).Deed == playback.Blocked && !playback.IsGuest(d.Hook) &&
		respell.CommandOf(e.presenter.shown.event) != ""
}

func (e *exporter) whyNoSpellings() string {
	if e.timeline.Event() == nil {
		return noEvents
	}
	s := e.subject()
	switch d := s.Decision; {
	case d == nil || respell.CommandOf(s.Event) == "":
		return "Go to the PreToolUse of a shell command that a loaded hook blocks"
	case d.Hook.Kind == "command" && d.Run == nil && s.Sandbox() != sandbox.On:
		return "The sandbox is not fully on, so run this hook with x first"
	}
	return ""
}

// openSpellings tries other spellings of the event's command on the selected hook, in the background.
func (e *exporter) openSpellings() {
	s := e.subject()
	ctx, stop := context.WithCancel(context.Background())
	shown := sheet.NewSpellings(s.Decision.Hook.Name, respell.CommandOf(s.Event), stop)
	e.open(shown)
	e.Go(func() workspace.Step {
		attempts, err := respell.Try(ctx, s.Engine, s.Event, s.Decision.Hook)
		if err != nil {
			return func() { shown.Say(err.Error()) }
		}
		s.Escaped = respell.Escaped(attempts)
		return func() { shown.Show(attempts, asCmd(func() { e.offer(s) })) }
	})
}
