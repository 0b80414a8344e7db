package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/panes/timeline"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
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
	engine  *replay.Engine
	notices []string
	err     error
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
		msg := openedMsg{session: session, rows: timeline.NewRows(session)}
		if c.Event != "" {
			msg.start, msg.err = session.Find(c.Event)
		} else if c.Follow {
			msg.start, _ = session.Find("last") // there may be none yet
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
	m.selection.seeking = m.config.Event == "" && !m.config.Follow
	return m.load()
}

// load is the command that makes the first engine.
func (m *model) load() tea.Cmd {
	config, session := m.config, m.session
	return func() tea.Msg {
		var msg loadedMsg
		if msg.engine, msg.err = config.Load(session); msg.err == nil && config.Notices != nil {
			msg.notices = config.Notices(session)
		}
		return msg
	}
}

// restartWith replays the session with other options. Given a cause, such as "Flip undone", it marks the events that change.
func (m *model) restartWith(o replay.Options, cause string) tea.Cmd {
	replaying := m.replace(m.config.engine(m.run.Engine.Hooks(), o), cause, func() {})
	return tea.Batch(m.showEarly(o), replaying)
}

// replace starts a replay in place of the current one, and calls release once that is closed.
func (m *model) replace(engine *replay.Engine, cause string, release func()) tea.Cmd {
	old, dropped := m.run, m.baseline.drop()
	m.selection.pinned = replay.Pair(old.Engine.Hooks(), engine.Hooks())[m.selection.pinned]
	first := m.play(engine)
	m.baseline = baseline{cause: cause, release: func() { old.Close(); release() }}
	if cause == "" || first == nil {
		return tea.Batch(first, dropped, m.baseline.drop())
	}
	m.baseline.comparison = playback.Compare(old, m.run)
	return tea.Batch(first, dropped)
}

func (m *model) play(engine *replay.Engine) tea.Cmd {
	m.run = playback.New(engine, m.session.Events())
	m.timeline.SetRun(m.run)
	return m.run.Next()
}

func (m *model) loaded(msg loadedMsg) tea.Cmd {
	if msg.err == nil && m.config.Hook != "" {
		m.selection.pinned, msg.err = replay.FindHook(msg.engine.Hooks(), m.config.Hook)
	}
	if msg.err != nil {
		return m.fail(msg.err)
	}
	m.aboutHooks, m.first = msg.notices, msg.engine
	// Only now is it sure that the screen stays: after an early error, the terminal's answers would land in the shell.
	cmds := []tea.Cmd{m.ask, m.mouse.report(), m.play(msg.engine)}
	m.startFiltered()
	if m.live.again {
		cmds = append(cmds, m.reload())
	}
	return tea.Batch(cmds...)
}

// close releases all that the screen has loaded.
func (m *model) close() {
	if m.live.watcher != nil {
		m.live.watcher.Close()
	}
	if drop := m.baseline.drop(); drop != nil {
		drop()
	}
	m.tail.close()
	m.run.Close()
	m.config.close()
}

func (m *model) replayed(batch playback.BatchMsg) tea.Cmd {
	from := m.run.Done()
	if !m.run.Accept(batch) {
		return nil
	}
	if m.selection.seeking {
		m.seek(from)
	}
	if c := m.baseline.comparison; c != nil && m.run.Finished() {
		return c.Next()
	}
	if m.run.Finished() && m.run.Engine == m.first {
		return m.tellIdle()
	}
	return m.run.Next()
}

// tellIdle adds a notice for each verdict of the command line that the replay did not come to.
func (m *model) tellIdle() tea.Cmd {
	var idle []string
	for c, fires := range m.run.Engine.Options().Verdicts.Chosen {
		ev := m.run.Events()[c.Event-1]
		for i, mark := range m.run.Marks(ev) {
			if m.run.Listeners(ev)[i].Name == c.Hook && !mark.Asked {
				idle = append(idle, outcome.Idle(c, fires, mark.Reason.String()))
			}
		}
	}
	if m.first = nil; idle == nil {
		return nil
	}
	slices.Sort(idle)
	m.aboutHooks = append(m.aboutHooks, idle...)
	return pane.Toast(idle[0])
}
