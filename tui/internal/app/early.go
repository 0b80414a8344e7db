package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// earlyMsg is the current event under the options of a replay that has yet to reach it.
type earlyMsg struct {
	awaited *playback.Run
	preparedMsg
}

// showEarly has the replay before decide the current event under new options, so that a flip or a switch shows at once
// however late in the session it is. The new replay's own result takes its place.
func (m *model) showEarly(o replay.Options) tea.Cmd {
	shown, awaited, panes := m.selection.shown, m.run, m.panes
	if shown.run == nil || shown.hook < 0 {
		return nil
	}
	at := pane.Moment{Session: m.session, Event: shown.event, Again: true}
	return func() tea.Msg {
		if at.Result = shown.run.Engine.Suppose(shown.event, o); at.Result == nil {
			return nil
		}
		return earlyMsg{awaited, prepare(panes[:], shown, at)}
	}
}

func (m *model) shownEarly(msg earlyMsg) {
	if msg.awaited == m.run && msg.target == m.selection.shown && msg.target.event == m.timeline.Event() {
		for _, show := range msg.shows {
			show()
		}
	}
}
