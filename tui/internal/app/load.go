package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/timeline"
)

type progressMsg struct {
	done, total int64
	next        tea.Cmd // waits for the next report
}

type openedMsg struct {
	session *sessions.Session
	rows    timeline.Rows
	start   *sessions.Event // nil in a session without events
	err     error
}

type loadedMsg struct {
	generation int
	engine     *replay.Engine
	notices    []string
	err        error
}

// open reads the session, and reports progress as often as the screen takes it, at most once for each percent.
func open(c Config) tea.Cmd {
	reports, finished := make(chan progressMsg, 1), make(chan struct{})
	var wait func(percent int64) tea.Cmd
	wait = func(percent int64) tea.Cmd {
		return func() tea.Msg {
			for {
				select {
				case <-finished:
					return nil
				case report := <-reports:
					if now := report.percent(); now != percent {
						report.next = wait(now)
						return report
					}
				}
			}
		}
	}
	read := func() tea.Msg {
		defer close(finished)
		session, err := c.Open(func(done, total int64) {
			select {
			case reports <- progressMsg{done: done, total: total}:
			default:
			}
		})
		if err != nil {
			return openedMsg{err: err}
		}
		msg := openedMsg{session: session, rows: timeline.NewRows(session.Events(), session.Turns())}
		if c.Event != "" {
			msg.start, msg.err = session.Find(c.Event)
		} else {
			msg.start = firstOfNote(session.Events())
		}
		return msg
	}
	return tea.Batch(read, wait(-1))
}

// percent counts megabytes when the size is not known.
func (p progressMsg) percent() int64 {
	if p.total <= 0 {
		return p.done >> 20
	}
	return min(100*p.done/p.total, 100)
}

// firstOfNote is where to stand until the replay finds something better: the first edit, or else call, or else prompt.
func firstOfNote(events []*sessions.Event) *sessions.Event {
	edits := sessions.NewToolNames("Edit", "MultiEdit", "Write")
	for _, wanted := range []func(*sessions.Event) bool{
		func(ev *sessions.Event) bool { return ev.Name == sessions.PreToolUse && edits.Match(ev.Tool) },
		func(ev *sessions.Event) bool { return ev.Name == sessions.PreToolUse },
		func(ev *sessions.Event) bool { return ev.Name == sessions.UserPromptSubmit },
		func(*sessions.Event) bool { return true },
	} {
		if i := slices.IndexFunc(events, wanted); i >= 0 {
			return events[i]
		}
	}
	return nil
}

func (m *model) opened(msg openedMsg) tea.Cmd {
	if msg.err != nil {
		return m.fail(msg.err)
	}
	m.session = msg.session
	m.timeline.SetRows(msg.rows)
	if msg.start != nil {
		m.timeline.Select(msg.start.Number)
	}
	m.selection.seeking = m.config.Event == ""
	return m.restart()
}

// restart replays the session on a fresh engine. The current replay stays on the screen until that has loaded.
func (m *model) restart() tea.Cmd {
	m.generation++
	msg, config, session := loadedMsg{generation: m.generation}, m.config, m.session
	return func() tea.Msg {
		if msg.engine, msg.err = config.Load(session); msg.err == nil && config.Notices != nil {
			msg.notices = config.Notices(session)
		}
		return msg
	}
}

func (m *model) loaded(msg loadedMsg) tea.Cmd {
	switch first := m.run == nil; {
	case msg.generation != m.generation:
		return nil
	case msg.err != nil && first:
		return m.fail(msg.err)
	case msg.err != nil:
		m.toast = msg.err.Error()
		return nil
	case first && m.config.Hook != "":
		hook, err := replay.FindHook(msg.engine.Hooks(), m.config.Hook)
		if err != nil {
			return m.fail(err)
		}
		m.selection.pinned = hook
	case m.selection.pinned != nil:
		m.selection.pinned, _ = replay.FindHook(msg.engine.Hooks(), m.selection.pinned.Name)
	}
	old := m.run
	m.run, m.aboutHooks = playback.New(msg.generation, msg.engine, m.session.Events()), msg.notices
	m.timeline.SetRun(m.run)
	// Only now is it sure that the screen stays: after an early error, the terminal's answer would land in the shell.
	ask := m.ask
	m.ask = nil
	return tea.Batch(ask, m.run.Next(), func() tea.Msg { old.Close(); return nil })
}

func (m *model) replayed(batch playback.BatchMsg) tea.Cmd {
	from := m.run.Done()
	if !m.run.Accept(batch) {
		return nil
	}
	if m.selection.seeking {
		m.seek(from)
	}
	return m.run.Next()
}
