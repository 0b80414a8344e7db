package app

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
)

// longWait is how long keys wait before the footer says so.
const longWait = 200 * time.Millisecond

// After these keys, q may be a letter of a text or close an overlay. A bar ends with enter or esc.
var (
	barKeys     = strings.Fields("/ & :")
	overlayKeys = strings.Fields("; ctrl+p ? ! O o b i * e B m X")
)

// A stroke is a key that has yet to act, or an action that was chosen from the palette.
type stroke struct {
	key    tea.KeyMsg
	chosen *keymap.Binding
	early  bool // it was typed before the session was open
}

func (s stroke) name() string {
	if s.chosen != nil {
		return s.chosen.Keys[0]
	}
	return s.key.String()
}

// A typeahead holds the keys that wait, in order. The first waits for what its binding needs, as v does for the
// selected decision. So `:9001`, enter and v do the same in one burst as when they are typed slowly.
type typeahead struct {
	strokes []stroke
	wait    *wait               // nil unless a key has had to wait since strokes was last empty
	sleep   func(time.Duration) // nil in tests, where each wait is long
}

type wait struct {
	awaited string // such as "the replay to come to this event"
	long    bool
}

func (t *typeahead) drop() { t.strokes, t.wait = nil, nil }

// choose puts an action of the palette before the keys that were typed after it.
func (t *typeahead) choose(b keymap.Binding) {
	t.strokes = slices.Insert(t.strokes, 0, stroke{chosen: &b})
}

// quits reports whether one of the keys is a q that is sure to mean quit.
func (t *typeahead) quits() bool {
	inBar := false
	for _, s := range t.strokes {
		switch name := s.name(); {
		case inBar:
			inBar = name != "enter" && name != "esc"
		case name == "q":
			return true
		case slices.Contains(overlayKeys, name):
			return false
		default:
			inBar = slices.Contains(barKeys, name)
		}
	}
	return false
}

// notice tells the user of a long wait, or is "".
func (t *typeahead) notice() string {
	if t.wait == nil || !t.wait.long {
		return ""
	}
	const named = 16
	keys, inBar := "", false
	for _, s := range t.strokes[:min(len(t.strokes), named)] {
		inBar = inBar && s.key.Type == tea.KeyRunes // a bar's text stays together, as in ":9001 enter v"
		keys += when(!inBar, " ") + keymap.Label(s.name())
		inBar = inBar || slices.Contains(barKeys, s.name())
	}
	return "Waiting for " + t.wait.awaited + ", then" + keys + when(len(t.strokes) > named, " …") + " · esc cancels"
}

// typed takes a key, or each of several that arrived in one read.
func (m *model) typed(msg tea.KeyMsg) {
	if msg.Type != tea.KeyRunes || msg.Paste || msg.Alt {
		m.take(msg)
		return
	}
	for _, r := range msg.Runes {
		m.take(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
}

// take puts a key behind those that wait. Interrupting, suspending and cancelling the wait go before them.
func (m *model) take(key tea.KeyMsg) {
	ahead := &m.typeahead
	if m.presenter.shown.run != nil {
		m.selection.seeker.on = false // the key is meant for the event that the user sees
	}
	if key.Type == tea.KeyCtrlJ && m.top() != &m.tools.playground {
		key.Type = tea.KeyEnter // until the program has the terminal, that turns enter into a line feed
	}
	switch {
	case key.Type == tea.KeyCtrlC:
		m.quit()
	case key.Type == tea.KeyCtrlZ:
		m.do(tea.Suspend)
	case key.Type == tea.KeyEsc && ahead.notice() != "":
		ahead.drop()
		m.toast = "Cancelled: the keys that were waiting did nothing"
	default:
		ahead.strokes = append(ahead.strokes, stroke{key: key, early: m.ws.Session() == nil})
	}
}

// pressNext lets the first waiting key act if it can, and reports whether it did.
func (m *model) pressNext() bool {
	ahead := &m.typeahead
	if len(ahead.strokes) == 0 {
		ahead.drop()
		return false
	}
	next := ahead.strokes[0]
	if awaited := m.awaitedBy(next); awaited != "" {
		if m.top() == nil && ahead.quits() {
			m.quit()
		} else {
			m.waitFor(awaited)
		}
		return false
	}
	ahead.strokes = ahead.strokes[1:]
	if next.chosen != nil {
		m.act(*next.chosen)
	} else {
		m.press(next.key)
	}
	return true
}

func (m *model) awaitedBy(s stroke) string {
	var b keymap.Binding
	switch {
	case s.chosen != nil:
		b = *s.chosen
	case s.early && m.awaitOpening() != "":
		return m.awaitOpening()
	case m.finder.bar != nil:
	case m.finder.awaited != nil && s.name() != "esc": // the selection is about to move to a match
		return "the search"
	case m.top() != nil:
		b, _ = keymap.Find(m.top().Keys().Bindings, s.name())
	default:
		b, _ = keymap.Find(m.bindings(), s.name())
	}
	return b.Awaited()
}

// waitFor has the footer show the wait once it is long.
func (m *model) waitFor(awaited string) {
	ahead := &m.typeahead
	if ahead.wait != nil {
		ahead.wait.awaited = awaited
		return
	}
	begun, sleep := &wait{awaited: awaited, long: ahead.sleep == nil}, ahead.sleep
	ahead.wait = begun
	if sleep != nil {
		m.Go(func() workspace.Step {
			sleep(longWait)
			return func() { begun.long = true }
		})
	}
}
