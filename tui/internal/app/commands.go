package app

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// Commands lets the screen run an event's command hooks. Its methods are called off the UI goroutine.
type Commands interface {
	// Plan lists the commands that have yet to run at the event, and the folder that they would run in.
	Plan(ev *sessions.Event) (commands []string, dir string)
	// Allow lets them run when the event is next explained.
	Allow(ev *sessions.Event)
	// Forget takes back the yes, and drops the results, of the events from that number on.
	Forget(from int)
	// Close ends the command that is running.
	Close() error
}

type plannedMsg struct {
	event    *sessions.Event
	commands []string
	dir      string
	version  int // of the hooks
}

type confirmedMsg plannedMsg

type ranMsg struct {
	run    *playback.Run
	result *replay.Result
}

func awaitsRun(d replay.Decision) bool {
	return d.Hook.Kind == "command" && d.Reason == replay.ReasonNotRun
}

func (m *model) planCommands() tea.Cmd {
	t, commands, version := m.target(), m.config.Commands, m.live.version
	switch {
	case t.run == nil:
		return pane.Toast(notReplayed)
	case m.running:
		return pane.Toast("Commands are still running")
	}
	return func() tea.Msg {
		msg := plannedMsg{event: t.event, version: version}
		if commands != nil {
			msg.commands, msg.dir = commands.Plan(t.event)
		}
		return msg
	}
}

func (m *model) planned(msg plannedMsg) tea.Cmd {
	switch {
	case msg.event != m.timeline.Event() || len(m.overlays) > 0:
		return nil // the user has moved on
	case len(msg.commands) == 0:
		return pane.Toast("No command is left to run here: each has run, is skipped, or says why not")
	}
	lead := fmt.Sprintf("For event %d (%s), this runs %s with your permissions, in %s:",
		msg.event.Number, msg.event.Name, display.Count(len(msg.commands), "command"), msg.dir)
	confirmed := func() tea.Msg { return confirmedMsg(msg) }
	m.overlays = append(m.overlays, sheet.Confirm("Run command hooks?", lead, msg.commands, "run", confirmed))
	return nil
}

// runCommands needs no new replay: no other hook and no later event depends on what a command hook does.
func (m *model) runCommands(msg confirmedMsg) tea.Cmd {
	if msg.version != m.live.version {
		return pane.Toast("Nothing was run: the hooks changed meanwhile. Press x again")
	}
	if m.tail.renumbering() {
		return pane.Toast("Nothing was run: the session is being reopened. Press x again")
	}
	ev, run, commands := msg.event, m.run, m.config.Commands
	m.running = true
	return func() tea.Msg {
		commands.Allow(ev)
		return ranMsg{run, run.Engine.Explain(ev)}
	}
}

func (m *model) ran(msg ranMsg) {
	m.running = false
	msg.run.Revise(msg.result)
	m.selection.revision++
	if t := m.target(); t.event == msg.result.Event && t.run == msg.run && msg.result.Decisions[t.hook].Run == nil {
		m.selection.pinned, m.selection.spot = firstRun(msg.result), spot{}
	}
}

// firstRun is the first hook whose command ran, or nil.
func firstRun(result *replay.Result) *replay.Hook {
	for _, d := range result.Decisions {
		if d.Run != nil {
			return d.Hook
		}
	}
	return nil
}
