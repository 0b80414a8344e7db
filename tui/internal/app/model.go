package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/overlays/exportmenu"
	"github.com/hooktui/hooktui/tui/internal/overlays/inspector"
	"github.com/hooktui/hooktui/tui/internal/overlays/playground"
	"github.com/hooktui/hooktui/tui/internal/panes/change"
	"github.com/hooktui/hooktui/tui/internal/panes/decision"
	"github.com/hooktui/hooktui/tui/internal/panes/timeline"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/search"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

type model struct {
	config  Config
	ask     tea.Cmd // asks the terminal for its background; nil in tests
	err     error   // why it quit
	painter *styled.Painter

	screen   frame.State
	timeline *timeline.Pane
	decision *decision.Pane
	panes    [frame.Slots]pane.Pane
	overlays []pane.Overlay // the last is on top
	toast    string

	playground playground.Playground

	progress   progressMsg
	session    *sessions.Session // nil while it is being read
	run        *playback.Run     // nil until the hooks are loaded
	aboutHooks []string          // the notices of Config.Notices
	first      *replay.Engine    // the one that Config.Load made, until its replay ends
	running    bool              // the user's commands
	selection  selection
	finding    finding
	baseline   baseline
	judging    judging
	live       live
	mouse      mouse
	tail       tailing
}

func newModel(c Config) (*model, error) {
	painter, err := terminal.Painter(c.Theme, terminal.GuessDark())
	if err != nil {
		return nil, err
	}
	m := &model{config: c, painter: painter, timeline: new(timeline.Pane), decision: new(decision.Pane)}
	m.panes = [...]pane.Pane{frame.Events: m.timeline, frame.Hook: m.decision, frame.Change: new(change.Pane)}
	m.mouse.off, m.tail.on = c.NoMouse, c.Follow
	return m, nil
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(open(m.config), m.live.add(m.config.Files), m.live.wait())
}

// Update handles a message, and then brings the panes into line with whatever it changed.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.mouse.merged = false
	cmd := tea.Batch(m.handle(msg), m.find())
	if m.mouse.merged {
		return m, cmd
	}
	m.resize()
	return m, tea.Batch(cmd, m.follow(), m.tail.wait(), m.decision.Refresh(m.selection.shown.run), m.inspect())
}

func (m *model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return m.typed(msg)
	case tea.MouseMsg:
		return m.moused(msg)
	case burstMsg:
		return m.wheel()
	case tea.ResumeMsg:
		return m.mouse.report()
	case tea.WindowSizeMsg:
		m.screen.Width, m.screen.Height = msg.Width, msg.Height
	case terminal.BackgroundMsg:
		if painter, err := terminal.Painter(m.config.Theme, msg.Dark); err == nil {
			m.painter = painter
		}
	case pane.ToastMsg:
		m.toast = string(msg)
	case pane.SelectMsg:
		return m.selectAt(msg)
	case playground.Msg:
		return msg()
	case exportmenu.Msg:
		return m.exported(msg)
	case progressMsg:
		m.progress = msg
		return msg.next
	case openedMsg:
		return m.opened(msg)
	case loadedMsg:
		return m.loaded(msg)
	case playback.BatchMsg:
		return m.replayed(msg)
	case playback.ComparedMsg:
		return m.compared(msg)
	case savedMsg:
		return tea.Batch(m.reload(), m.live.wait())
	case reloadedMsg:
		return m.reloaded(msg)
	case pollMsg:
		return m.poll()
	case *growth:
		m.polled(msg)
	case editedMsg:
		return m.edited(msg)
	case search.BatchMsg:
		m.finding.search.Accept(msg)
	case earlyMsg:
		m.shownEarly(msg)
	case preparedMsg:
		m.prepared(msg)
	case decision.BuiltMsg:
		m.decision.Show(msg)
	case inspector.BuiltMsg:
		if in := m.inspector(); in != nil {
			in.Show(msg)
		}
	case judgeMsg:
		return msg()
	case plannedMsg:
		return m.planned(msg)
	case confirmedMsg:
		return m.runCommands(msg)
	case ranMsg:
		m.ran(msg)
	}
	return nil
}

func (m *model) fail(err error) tea.Cmd {
	m.err = err
	return tea.Quit
}

func (m *model) focus(slot frame.Slot) {
	if m.screen.Focus = slot; slot != frame.Events {
		m.screen.Tab = slot
	}
}

func (m *model) resize() {
	l := frame.Arrange(m.screen)
	for slot, area := range l.Panes {
		if inner := area.Inner(); !area.Empty() {
			m.panes[slot].Resize(inner.W, inner.H)
		}
	}
	for _, overlay := range m.overlays {
		inner := overlayArea(overlay, l).Inner()
		overlay.Resize(inner.W, inner.H)
	}
}

func overlayArea(overlay pane.Overlay, l frame.Layout) frame.Rect {
	return l.Body.Centre(overlay.Size(l.Body.W, l.Body.H))
}
