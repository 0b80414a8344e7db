// Package keymap has the one record of a key that dispatch, the footer and the help all read.
package keymap

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// PlotKey opens the plot of the session's size. The Hooks pane names it in a hint.
const PlotKey = "i"

// The keys that run a script, which the Hooks pane names too.
const (
	RunKey     = "x"
	SweepKey   = "ctrl+x"
	TraceKey   = "L"
	PayloadKey = "E"
)

// PaletteKey opens the list of all actions.
const PaletteKey = ";"

// Binding ties keys to an action.
type Binding struct {
	Keys []string // as tea.KeyMsg names them; the footer shows the first
	Help string   // what it does, for the help
	Hint string   // a word for the footer, or empty to stay out of it; neighbours that share one show as "j/k event"
	Do   func() tea.Cmd

	whyNot, awaited func() string
}

// After gives the binding a check that names what it has to wait for, such as "the hooks to load", or returns "".
func (b Binding) After(awaited func() string) Binding {
	b.awaited = awaited
	return b
}

// Until is [Binding.After] for a binding that is made afresh for each key, as an overlay's are.
func (b Binding) Until(ready bool, awaited string) Binding {
	if ready {
		return b
	}
	return b.After(func() string { return awaited })
}

// AllAfter is [Binding.After] for several bindings.
func AllAfter(awaited func() string, bindings ...Binding) (all []Binding) {
	for _, b := range bindings {
		all = append(all, b.After(awaited))
	}
	return all
}

// Awaited names what the binding has to wait for, or is "".
func (b Binding) Awaited() string {
	if b.awaited == nil {
		return ""
	}
	return b.awaited()
}

// Unless gives the binding a check that says why it cannot act now, or returns "". The palette shows that reason.
func (b Binding) Unless(whyNot func() string) Binding {
	b.whyNot = whyNot
	return b
}

// Refusal says why the binding cannot act now, or is "". One that has to wait is not refused yet.
func (b Binding) Refusal() string {
	if b.whyNot == nil || b.Awaited() != "" {
		return ""
	}
	return b.whyNot()
}

// Labels are all the binding's keys as the user reads them, such as "j ↓".
func (b Binding) Labels() string {
	var labels []string
	for _, key := range b.Keys {
		labels = append(labels, Label(key))
	}
	return strings.Join(labels, " ")
}

// Bind makes a binding.
func Bind(help string, do func() tea.Cmd, keys ...string) Binding {
	return Binding{Keys: keys, Help: help, Do: do}
}

// Act adapts an action that has no command to return.
func Act(do func()) func() tea.Cmd {
	return func() tea.Cmd { do(); return nil }
}

// Hinted puts the binding in the footer.
func (b Binding) Hinted(hint string) Binding {
	b.Hint = hint
	return b
}

// HintedIf puts the binding in the footer while it is likely to be wanted.
func (b Binding) HintedIf(wanted bool, hint string) Binding {
	if wanted {
		b.Hint = hint
	}
	return b
}

// Group is the bindings of one part of the screen.
type Group struct {
	Title    string
	Bindings []Binding
}

// Find returns the first binding of a key.
func Find(bindings []Binding, key string) (Binding, bool) {
	for _, b := range bindings {
		if slices.Contains(b.Keys, key) {
			return b, true
		}
	}
	return Binding{}, false
}

// Press does what a key is bound to, if anything.
func Press(g Group, key tea.KeyMsg) tea.Cmd {
	if b, ok := Find(g.Bindings, key.String()); ok {
		return b.Do()
	}
	return nil
}

// Label is a key as the user reads it.
func Label(key string) string {
	switch key {
	case "up":
		return "↑"
	case "down":
		return "↓"
	case "left":
		return "←"
	case "right":
		return "→"
	case " ":
		return "space"
	}
	return key
}

// Footer shows as many hints as fit in width, in order. The last one always shows, as it leads to the others,
// and so does the palette's.
func Footer(bindings []Binding, width int) styled.Line {
	type hint struct{ keys, text string }
	var hints []hint
	for _, b := range bindings {
		if n := len(hints); n > 0 && hints[n-1].text == b.Hint {
			hints[n-1].keys += "/" + Label(b.Keys[0])
		} else if b.Hint != "" {
			hints = append(hints, hint{Label(b.Keys[0]), b.Hint})
		}
	}
	if len(hints) == 0 {
		return nil
	}
	draw := func(h hint) styled.Line {
		return styled.Join(styled.Of(themes.Key, " "+h.keys), styled.Of(themes.Muted, " "+h.text+" "))
	}
	var line styled.Line
	last, rest := draw(hints[len(hints)-1]), hints[:len(hints)-1]
	if n := len(rest) - 1; n >= 0 && rest[n].keys == PaletteKey {
		last, rest = styled.Join(draw(rest[n]), last), rest[:n]
	}
	for _, h := range rest {
		if next := styled.Join(line, draw(h)); next.Width()+last.Width() <= width {
			line = next
		}
	}
	return styled.Join(line, last).Truncate(width)
}
