package app

import (
	"cmp"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/follow"
	"github.com/hooktui/hooktui/tui/internal/panes/timeline"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// tailing is the state of following a live session. The reopened session is replayed out of sight, and then takes the
// shown one's place in a single frame.
type tailing struct {
	on      bool
	sleep   func(time.Duration) // nil in tests, which send their own pollMsg
	asleep  bool
	polling bool
	cost    time.Duration // of the last poll, with its replay
	next    *growth       // waits for a moment at which it can be shown
	retired func()        // closes what it replaced, which jobs in flight may still be reading
}

type pollMsg struct{}

// A growth is the result of a poll. Without a Session, there is nothing new.
type growth struct {
	follow.Update
	rows    timeline.Rows
	run     *playback.Run
	numbers follow.Numbers
	cost    time.Duration

	// It is out of date if the hooks, the flips or the commands' results have changed since.
	base     *playback.Run
	revision int
}

func (m *model) tailKey() keymap.Binding {
	return keymap.Bind("Follow the session as it grows, or stop", func() tea.Cmd {
		if m.config.Tail == nil {
			return pane.Toast("This session is no transcript file, so it cannot grow")
		}
		if m.tail.on = !m.tail.on; !m.tail.on {
			return pane.Toast("No longer following")
		}
		return pane.Toast("Following. On the last event (G), the cursor keeps to the end")
	}, "T")
}

func (t *tailing) fact() styled.Line {
	if !t.on {
		return nil
	}
	return styled.Of(themes.Added, "● following")
}

func (m *model) transcriptNotices() []sessions.Notice {
	if m.tail.on {
		return follow.Notices(m.session)
	}
	return m.session.Notices()
}

// wait is the command that brings the next poll, unless one is on its way.
func (t *tailing) wait() tea.Cmd {
	if !t.on && t.retired == nil || t.asleep || t.polling || t.sleep == nil {
		return nil
	}
	sleep, delay := t.sleep, follow.Delay(t.cost)
	t.asleep, t.cost = true, 0
	return func() tea.Msg { sleep(delay); return pollMsg{} }
}

// renumbering reports whether events may be about to get other numbers.
func (t *tailing) renumbering() bool {
	return t.polling || t.next != nil && t.next.numbers.FirstMoved() > 0
}

// atRest reports whether nothing on the screen or under way depends on the session staying the same.
func (m *model) atRest() bool {
	return m.run != nil && m.run.Finished() && len(m.overlays) == 0 && m.finding.query == nil && m.finding.awaited == nil &&
		!m.running && !m.judging.busy() && !m.live.loading && !m.live.brokenPython() && m.baseline.comparison == nil
}

func (m *model) poll() tea.Cmd {
	t := &m.tail
	if t.asleep = false; !m.atRest() || m.selection.preparing {
		return nil
	}
	if retired := t.retired; retired != nil {
		t.retired = nil
		return tea.Batch(func() tea.Msg { retired(); return nil }, m.poll())
	}
	if !t.on {
		return nil
	}
	stale := t.next
	if stale != nil && m.adopt() {
		return nil
	}
	t.polling, t.next = true, nil
	g, config, session := &growth{base: m.run, revision: m.selection.revision}, m.config, m.session
	return func() tea.Msg {
		start := time.Now()
		if stale != nil {
			stale.run.Close()
			g.Update = stale.Update
		} else {
			g.Update = config.Tail.Poll()
		}
		if g.Session != nil {
			g.replay(config, session)
		}
		g.cost = time.Since(start)
		return g
	}
}

// replay takes the new session to its end, with the hooks and flips of the earlier one.
func (g *growth) replay(c Config, earlier *sessions.Session) {
	if len(g.Session.Events()) == 0 && len(earlier.Events()) > 0 {
		g.Session.Close()
		g.Update = follow.Update{Notice: "the transcript has lost its messages; waiting for new ones"}
		return
	}
	g.rows, g.numbers = timeline.NewRows(g.Session), follow.Renumber(earlier.Events(), g.Session.Events())
	o := g.base.Engine.Options()
	o.Verdicts.Answers = follow.Moved(g.numbers, o.Verdicts.Answers)
	if o.Verdicts.AskOnly.Event > 0 {
		o.Verdicts.AskOnly.Event = g.numbers.Near(o.Verdicts.AskOnly.Event)
	}
	if o.Verdicts.Chosen = g.numbers.Choices(o.Verdicts.Chosen); g.Session.Root() != earlier.Root() {
		o.Machine.Project = nil
		if fresh, err := c.Load(g.Session); err == nil { // it knows whether the project is this session's
			o.Machine.Project = fresh.Options().Machine.Project
			fresh.Close()
		}
	}
	if moved := g.numbers.FirstMoved(); moved > 0 && c.Commands != nil {
		c.Commands.Forget(moved) // or a yes for one event would run another's commands
	}
	g.run = playback.New(c.engine(g.base.Engine.Hooks(), o), g.Session.Events())
	for next := g.run.Next(); next != nil; next = g.run.Next() {
		g.run.Accept(next().(playback.BatchMsg))
	}
}

func (m *model) polled(g *growth) {
	t := &m.tail
	if t.polling, t.cost = false, g.cost; g.Session == nil {
		m.toast = cmp.Or(sentence(g.Notice), m.toast)
	} else if t.next = g; t.on && m.atRest() {
		m.adopt()
	}
}

// adopt shows the growth that is waiting, unless it is out of date.
func (m *model) adopt() bool {
	g, run, session := m.tail.next, m.run, m.session
	if g.base != run || g.revision != m.selection.revision {
		return false
	}
	at := 0
	if ev := m.timeline.Event(); ev != nil {
		at = ev.Number
	}
	atEnd := !slices.ContainsFunc(session.Events()[at:], m.timeline.Keeps)
	g.run.Inherit(run, g.numbers.Of)
	m.session, m.run, m.toast = g.Session, g.run, cmp.Or(sentence(g.Notice), m.toast)
	m.timeline.SetRun(g.run)
	m.timeline.SetRows(g.rows)
	m.decision.Renumber(g.numbers.Near)
	if atEnd {
		m.timeline.Settle(len(g.Session.Events()))
	} else if now := g.numbers.Near(at); now != at {
		m.timeline.Select(now)
	}
	if shown := &m.selection.shown; shown.event != nil {
		if now := g.numbers.Of(shown.event.Number); now > 0 {
			shown.event = g.Session.Events()[now-1] // so that the panes keep their scroll
		}
	}
	m.tail.next, m.tail.retired = nil, func() { run.Close(); session.Close() }
	return true
}

func (t *tailing) close() {
	if t.retired != nil {
		t.retired()
	}
	if t.next != nil {
		t.next.run.Close()
		t.next.Session.Close()
	}
}

// sentence gives a notice its capital.
func sentence(notice string) string {
	if notice == "" {
		return ""
	}
	return strings.ToUpper(notice[:1]) + notice[1:]
}
