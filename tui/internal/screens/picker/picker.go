// Package picker is the screen that chooses a session: a list, newest first, that narrows as the user types.
package picker

import (
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/sessions/find"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Config says where the sessions are.
type Config struct {
	Store   find.Finder
	Project string // its folder
	Theme   string // a name that themes.Named knows, or empty to suit the terminal
}

// A Choice is a session's path, or the demo. It is zero if the user quit.
type Choice struct {
	Path string
	Demo bool
}

// Run shows the picker until the user chooses or quits.
func Run(ctx context.Context, c Config) (Choice, error) {
	m, err := newModel(c)
	if err != nil {
		return Choice{}, err
	}
	if err := terminal.Run(ctx, m); err != nil {
		return Choice{}, err
	}
	return m.choice, nil
}

type row struct {
	Columns
	entry find.Entry
}

// A listing is the project's sessions, or everyone's.
type listing struct {
	all  bool
	rows []row
	err  error
}

type model struct {
	config        Config
	painter       *styled.Painter
	width, height int

	listings map[bool]*listing // by all; nil while it is being read
	all      bool
	query    field.Field
	matches  []match
	cursor   int
	top      int
	choice   Choice
}

func newModel(c Config) (*model, error) {
	painter, err := terminal.Painter(c.Theme, terminal.GuessDark())
	return &model{
		config: c, painter: painter, listings: map[bool]*listing{}, query: field.Field{Placeholder: "type to filter"},
	}, err
}

func (m *model) Init() tea.Cmd { return tea.Batch(terminal.AskBackground, m.list()) }

// list reads the listing that is to be shown, the first time.
func (m *model) list() tea.Cmd {
	if _, asked := m.listings[m.all]; asked {
		return nil
	}
	m.listings[m.all] = nil
	c, l := m.config, &listing{all: m.all}
	return func() tea.Msg {
		var entries []find.Entry
		if l.all {
			entries, l.err = c.Store.All()
		} else {
			entries, l.err = c.Store.Project(c.Project)
		}
		now := time.Now()
		for _, e := range entries {
			l.rows = append(l.rows, row{ColumnsOf(e, now), e})
		}
		return l
	}
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case terminal.BackgroundMsg:
		if painter, err := terminal.Painter(m.config.Theme, msg.Dark); err == nil {
			m.painter = painter
		}
	case *listing:
		m.listings[msg.all] = msg
		if msg.all == m.all {
			m.refilter()
		}
	case tea.KeyMsg:
		// Letters that arrive together can spell a key's name, such as "up".
		msg.Paste = msg.Paste || len(msg.Runes) > 1
		if b, ok := keymap.Find(m.bindings(), msg.String()); ok {
			return m, b.Do()
		}
		if m.empty() && msg.String() == "q" {
			return m, tea.Quit
		}
		if !m.empty() && m.query.Press(msg) {
			m.refilter()
		}
	}
	return m, nil
}

func (m *model) refilter() {
	m.matches, m.cursor = nil, 0
	if l := m.listings[m.all]; l != nil {
		m.matches = filter(l.rows, m.query.Text(), folderWidth(l) > 0)
	}
}

// empty reports whether there turned out to be no session to filter.
func (m *model) empty() bool {
	l := m.listings[m.all]
	return l != nil && len(l.rows) == 0
}

// Keys are the bindings of a list that has sessions. Other keys edit the filter.
func Keys() keymap.Group {
	return keymap.Group{Title: "The session picker", Bindings: new(model).bindings()}
}

func (m *model) bindings() []keymap.Binding {
	move := func(rows int) func() tea.Cmd {
		return keymap.Act(func() { m.cursor = max(min(m.cursor+rows, len(m.matches)-1), 0) })
	}
	open, scope, leave := "open", "all projects", "quit"
	if m.all {
		scope = "this project"
	}
	if m.query.Text() != "" {
		leave = "clear"
	}
	motions := []keymap.Binding{
		keymap.Bind("Previous session", move(-1), "up", "ctrl+p", "ctrl+k").Hinted("session"),
		keymap.Bind("Next session", move(1), "down", "ctrl+n", "ctrl+j").Hinted("session"),
		keymap.Bind("A page up", move(-m.room()), "pgup"),
		keymap.Bind("A page down", move(m.room()), "pgdown"),
	}
	if m.empty() {
		open, motions = "demo", nil
	}
	return slices.Concat(motions, []keymap.Binding{
		keymap.Bind("Open the session", m.open, "enter").Hinted(open),
		keymap.Bind("All projects, or this one", m.switchScope, "tab", "shift+tab").Hinted(scope),
		keymap.Bind("Suspend", func() tea.Cmd { return tea.Suspend }, "ctrl+z"),
		keymap.Bind("Quit", func() tea.Cmd { return tea.Quit }, "ctrl+c"),
		keymap.Bind("Clear the filter, or quit", m.leave, "esc").Hinted(leave),
	})
}

func (m *model) open() tea.Cmd {
	switch {
	case m.empty():
		m.choice.Demo = true
	case len(m.matches) == 0:
		return nil
	default:
		m.choice.Path = m.matches[m.cursor].entry.Path
	}
	return tea.Quit
}

func (m *model) switchScope() tea.Cmd {
	m.all = !m.all
	m.refilter()
	return m.list()
}

func (m *model) leave() tea.Cmd {
	if m.query.Text() == "" {
		return tea.Quit
	}
	m.query.Set("")
	m.refilter()
	return nil
}
