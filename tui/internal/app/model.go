package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/overlays/exportmenu"
	"github.com/hooktui/hooktui/tui/internal/overlays/inspector"
	"github.com/hooktui/hooktui/tui/internal/overlays/playground"
	"github.com/hooktui/hooktui/tui/internal/panes/decision"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// model is the root. It routes messages, and the workspace's news, to the part that each concerns.
type model struct {
	*window
	ws            *workspace.Workspace
	config        Config
	painter       *styled.Painter
	askBackground tea.Cmd // nil in tests
	progress      progressMsg
	err           error // why the program quit
	started       bool  // the hook and the filter of the start have been applied

	selection *selection
	presenter *presenter
	finder    *finder
	whatIf    *whatIf
	tools     *tools
	exporter  *exporter
	marker    *marker
	editor    *editor
	follower  *follower
	loop      *loop
	mouse     *mouse
}

func newModel(c Config) (*model, error) {
	painter, err := terminal.Painter(c.Theme, terminal.GuessDark())
	if err != nil {
		return nil, err
	}
	win := newWindow()
	m := &model{window: win, config: c, painter: painter}
	m.ws = workspace.New(c.Workspace, m)
	m.selection = &selection{window: win, ws: m.ws}
	m.presenter = &presenter{window: win, ws: m.ws, selection: m.selection}
	m.finder = &finder{window: win, ws: m.ws, selection: m.selection}
	m.whatIf = &whatIf{window: win, ws: m.ws, selection: m.selection, presenter: m.presenter}
	m.tools = &tools{window: win, ws: m.ws, selection: m.selection, presenter: m.presenter}
	m.exporter = &exporter{window: win, ws: m.ws, presenter: m.presenter, copier: terminal.Copy}
	m.marker = &marker{window: win, ws: m.ws, presenter: m.presenter, file: c.MarksFile, all: c.Marks}
	m.mouse = &mouse{window: win, selection: m.selection, off: c.NoMouse}
	m.editor = &editor{window: win, ws: m.ws, presenter: m.presenter, mouse: m.mouse}
	m.follower = &follower{window: win, ws: m.ws, presenter: m.presenter, finder: m.finder, on: c.Start.Follow}
	m.loop = &loop{window: win, ws: m.ws, selection: m.selection, presenter: m.presenter, mouse: m.mouse,
		agreed: map[string]bool{}, drafts: map[string]string{}}
	return m, nil
}

func (m *model) Init() tea.Cmd { return tea.Batch(openSession(m.config), m.flush()) }

// Update handles a message, and then brings the panes into line with whatever it changed.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.mouse.merged = false
	m.route(msg)
	if !m.mouse.merged {
		m.catchUp()
	}
	return m, m.flush()
}

// catchUp refreshes the screen's parts, and does so again after each waiting key that can now act.
func (m *model) catchUp() {
	for more := true; more; more = m.pressNext() {
		m.finder.refresh()
		m.resize()
		m.presenter.refresh()
		m.follower.schedule()
		m.loop.refresh()
		m.do(m.decision.Refresh(m.presenter.shown.run))
		m.tools.refresh()
	}
}

func (m *model) route(msg tea.Msg) {
	switch msg := msg.(type) {
	case workspace.Step:
		msg()
	case tea.KeyMsg:
		m.typed(msg)
	case tea.MouseMsg:
		m.mouse.handle(msg, m.ws.Session() != nil)
	case tea.ResumeMsg:
		m.mouse.report()
	case tea.WindowSizeMsg:
		m.screen.Width, m.screen.Height = msg.Width, msg.Height
	case terminal.BackgroundMsg:
		if painter, err := terminal.Painter(m.config.Theme, msg.Dark); err == nil {
			m.painter = painter
		}
	case progressMsg:
		m.progress = msg
		m.do(msg.next)
	case openedMsg:
		m.opened(msg)
	case pane.ToastMsg:
		m.toast = string(msg)
	case pane.SelectMsg:
		m.selection.selectAt(msg)
	case decision.BuiltMsg:
		m.decision.Show(msg)
	case inspector.BuiltMsg:
		if in := m.tools.inspector(); in != nil {
			in.Show(msg)
		}
	case playground.Msg:
		m.do(msg())
	case exportmenu.Msg:
		m.exporter.apply(msg)
	}
}

// Hear implements [workspace.Owner].
func (m *model) Hear(news workspace.News) {
	switch news := news.(type) {
	case workspace.Remark:
		m.toast = string(news)
	case workspace.Loaded:
		m.loaded(news.Err)
	case workspace.Replayed:
		m.selection.seek(news.From)
	case workspace.Reloaded:
		m.toast = ""
		saved := m.ws.Broken() == nil && !m.ws.HookSet().Pending
		if d := m.presenter.decided(); d != nil && saved && m.selection.pinned == nil {
			m.selection.pinned = d.Hook // or another might take its place when its outcome changes
		}
	case workspace.Restarted:
		m.timeline.SetRun(m.ws.Run())
		m.selection.pinned = successor(m.selection.pinned, news.Earlier, m.ws.Run())
		if err := m.start(); err != nil {
			m.fail(err)
		}
		if news.NewHooks {
			m.loop.reloaded(news.Earlier)
		} else {
			m.presenter.showEarly()
		}
	case workspace.Compared:
		m.whatIf.compared(news.Cause)
	case workspace.Question:
		m.whatIf.confirmQuestion(news)
	case workspace.Ran:
		m.loop.ran(news)
	case workspace.Polled:
		m.follower.polled(news)
	}
}

func (m *model) opened(msg openedMsg) {
	if msg.err != nil {
		m.fail(msg.err)
		return
	}
	m.timeline.SetRows(msg.rows)
	if msg.start != nil {
		m.timeline.Select(msg.start.Position)
	}
	m.selection.seeker.on = m.config.Start.Event == "" && !m.config.Start.Follow
	m.ws.Load(msg.session)
}

func (m *model) loaded(err error) {
	if err == nil {
		m.timeline.SetRun(m.ws.Run())
		err = m.start()
	}
	if err != nil {
		m.fail(err)
		return
	}
	// Only now is it sure that the screen stays. After an early error, the terminal's answers would land in the shell.
	m.do(m.askBackground)
	m.mouse.report()
}

// start goes to the hook and sets the filter that the screen was opened with, as soon as all the hooks are there.
func (m *model) start() (err error) {
	start, set := m.config.Start, m.ws.HookSet()
	if m.started || set.Pending {
		return nil
	}
	m.started = true
	if start.Hook != "" {
		if m.selection.pinned, err = replay.FindHook(set.Hooks, start.Hook); err != nil {
			return err
		}
	}
	m.finder.startFiltered(start.Filter, start.Label, start.Among)
	return nil
}

func (m *model) fail(err error) {
	m.err = err
	m.quit()
}
