// Package scanlist is the screen of a scan: the overview and the funnels, whose rows lead to their events.
package scanlist

import (
	"context"
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/tui/internal/funnel"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Choice is some events to debug, or a wish to scan again. It is zero if the user quit.
type Choice struct {
	Row    funnel.Row
	Place  history.Place
	Rescan bool
}

// List keeps its place from one showing to the next.
type List struct {
	// Problem is shown until the next key.
	Problem error

	totals        *history.Totals
	theme         string
	painter       *styled.Painter
	width, height int

	order   funnel.Order
	rows    []funnel.Row
	targets []int // the rows that have events
	funnels position
	// sessions is the position among the chosen row's sessions, or nil while the funnels show.
	sessions *position
	choice   Choice
}

type position struct{ cursor, top int }

// New makes a list in a theme that themes.Named knows, or "" to suit the terminal.
func New(theme string) (*List, error) {
	painter, err := terminal.Painter(theme, terminal.GuessDark())
	return &List{theme: theme, painter: painter}, err
}

// Show puts totals in the list.
func (l *List) Show(t *history.Totals) {
	l.totals, l.sessions = t, nil
	l.arrange()
}

// Run shows the list until the user chooses or quits.
func (l *List) Run(ctx context.Context) (Choice, error) {
	l.choice = Choice{}
	if err := terminal.Run(ctx, l); err != nil {
		return Choice{}, err
	}
	return l.choice, nil
}

func (l *List) arrange() {
	l.rows = funnel.Rows(l.totals, l.order, max(l.layout().Body.Inner().W-2, 20))
	l.targets = funnel.Targets(l.rows)
	l.funnels.cursor = max(min(l.funnels.cursor, len(l.targets)-1), 0)
}

// Init implements [tea.Model].
func (l *List) Init() tea.Cmd { return terminal.AskBackground }

// Update implements [tea.Model].
func (l *List) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		l.width, l.height = msg.Width, msg.Height
		l.arrange()
		if len(l.targets) > 0 {
			l.reveal()
		}
	case terminal.BackgroundMsg:
		if painter, err := terminal.Painter(l.theme, msg.Dark); err == nil {
			l.painter = painter
		}
	case tea.KeyMsg:
		l.Problem = nil
		return l, l.press(msg)
	}
	return l, nil
}

// press takes letters that arrived together one by one, up to the first that ends the screen.
func (l *List) press(key tea.KeyMsg) tea.Cmd {
	if len(key.Runes) < 2 || key.Paste {
		return keymap.Press(keymap.Group{Bindings: l.bindings()}, key)
	}
	for _, r := range key.Runes {
		if cmd := l.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}); cmd != nil {
			return cmd
		}
	}
	return nil
}

// Keys are the bindings of the funnels.
func Keys() keymap.Group {
	return keymap.Group{Title: "The scan's list", Bindings: new(List).bindings()}
}

func (l *List) bindings() []keymap.Binding {
	const far = 1 << 30
	move := func(by int) func() tea.Cmd { return keymap.Act(func() { l.move(by) }) }
	rescan := func() tea.Cmd { return l.choose(Choice{Rescan: true}) }
	noun, leave := "row", "quit"
	hooks := []keymap.Binding{
		keymap.Bind("Previous hook", keymap.Act(func() { l.toHook(-1) }), "h", "left", "shift+tab").Hinted("hook"),
		keymap.Bind("Next hook", keymap.Act(func() { l.toHook(1) }), "l", "right", "tab").Hinted("hook"),
	}
	sorts := []keymap.Binding{
		keymap.Bind("Sort the recorded hooks by the next column", keymap.Act(func() { l.sort(1) }), "s").Hinted("sort"),
		keymap.Bind("Sort them by the previous column", keymap.Act(func() { l.sort(-1) }), "S"),
	}
	if l.totals == nil || len(l.totals.Records) > 0 {
		hooks = append(hooks, sorts...)
	}
	if l.sessions != nil {
		noun, leave, hooks = "session", "back", nil
	}
	return slices.Concat([]keymap.Binding{
		keymap.Bind("Next row, or session", move(1), "j", "down").Hinted(noun),
		keymap.Bind("Previous row, or session", move(-1), "k", "up").Hinted(noun),
	}, hooks, []keymap.Binding{
		keymap.Bind("Half a page down", move(l.room()/2), "ctrl+d", "pgdown"),
		keymap.Bind("Half a page up", move(-l.room()/2), "ctrl+u", "pgup"),
		keymap.Bind("To the start", move(-far), "g", "home"),
		keymap.Bind("To the end", move(far), "G", "end"),
		keymap.Bind("Open the events in the debugger", l.open, "enter").Hinted("its events"),
		keymap.Bind("Load the hooks and scan again", rescan, "R").Hinted("scan again"),
		keymap.Bind("Suspend", func() tea.Cmd { return tea.Suspend }, "ctrl+z"),
		keymap.Bind("Quit", func() tea.Cmd { return tea.Quit }, "ctrl+c"),
		keymap.Bind("Go back, or quit", l.leave, "q", "esc").Hinted(leave),
	})
}

func (l *List) row() funnel.Row { return l.rows[l.targets[l.funnels.cursor]] }

// move scrolls on where the cursor can go no further, since the first and last rows may have no events.
func (l *List) move(by int) {
	p, count := &l.funnels, len(l.targets)
	if l.sessions != nil {
		p, count = l.sessions, len(l.row().Places)
	}
	to := max(min(p.cursor+by, count-1), 0)
	if to != p.cursor+by {
		p.top += by
	}
	if p.cursor != to {
		p.cursor = to
		l.reveal()
	}
}

// toHook goes to the first row of a neighbouring funnel, or of the overview.
func (l *List) toHook(step int) {
	for i := l.funnels.cursor; i >= 0 && i < len(l.targets); i += step {
		if hook := l.rows[l.targets[i]].Funnel; hook != l.row().Funnel {
			first := slices.IndexFunc(l.targets, func(at int) bool { return l.rows[at].Funnel == hook })
			l.move(first - l.funnels.cursor)
			return
		}
	}
}

// sort puts the cursor on the recorded hook that now comes first.
func (l *List) sort(by int) {
	l.order = l.order.Step(by)
	l.arrange()
	l.move(slices.IndexFunc(l.targets, func(at int) bool { return l.rows[at].Heading != nil }) - l.funnels.cursor)
}

func (l *List) open() tea.Cmd {
	switch {
	case len(l.targets) == 0:
		l.Problem = errors.New("no hook ran at any event")
	case l.sessions != nil:
		return l.choose(Choice{Row: l.row(), Place: l.place(l.sessions.cursor)})
	case len(l.row().Places) == 1:
		return l.choose(Choice{Row: l.row(), Place: l.place(0)})
	default:
		l.sessions = &position{}
	}
	return nil
}

// place counts from the last source, which in a folder is the newest.
func (l *List) place(i int) history.Place {
	places := l.row().Places
	return places[len(places)-1-i]
}

func (l *List) choose(c Choice) tea.Cmd {
	l.choice = c
	return tea.Quit
}

func (l *List) leave() tea.Cmd {
	if l.sessions == nil {
		return tea.Quit
	}
	l.sessions = nil
	return nil
}
