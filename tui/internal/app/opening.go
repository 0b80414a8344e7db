package app

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/panes/timeline"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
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

// openSession reads the session. It reports progress as often as the screen takes it, at most once for each percent.
func openSession(c Config) tea.Cmd {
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
		if c.Start.Event != "" {
			msg.start, msg.err = session.Find(c.Start.Event)
		} else if c.Start.Follow {
			msg.start, _ = session.Find("last") // there may be none yet
		} else {
			msg.start = firstOfNote(session.Events())
		}
		return msg
	}
	return tea.Batch(read, wait(-1))
}

// percent is how much has been read. When the size is not known, it counts megabytes instead.
func (p progressMsg) percent() int64 {
	if p.total <= 0 {
		return p.done >> 20
	}
	return min(100*p.done/p.total, 100)
}

// firstOfNote is the event to select until the replay finds a better one: the first edit, or else the first tool call,
// prompt or event.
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

func (p progressMsg) draw(screen frame.Screen, body frame.Rect) {
	area := body.Centre(40, 2)
	amount, bar := fmt.Sprintf("%d MB", p.done>>20), styled.Line(nil)
	if p.total > 0 {
		filled := area.W * int(p.percent()) / 100
		amount = fmt.Sprintf("%d%%", p.percent())
		bar = styled.Join(styled.Of(themes.Accent, strings.Repeat("━", filled)),
			frame.Rule(themes.Border, area.W-filled))
	} else if p.done == 0 {
		amount = ""
	}
	label := styled.Of(themes.Plain, "Reading the transcript…")
	screen.Draw(area, styled.Spread(label, styled.Of(themes.Muted, amount), area.W), bar)
}
