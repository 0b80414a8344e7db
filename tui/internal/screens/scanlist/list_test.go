package scanlist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/sessions"
)

// listOf scans a recording, and then a session with one Stop.
func listOf(t *testing.T) *List {
	fixture.ScratchHome(t)
	other := filepath.Join(t.TempDir(), "other.jsonl")
	err := os.WriteFile(other, []byte(`{"type":"user","message":{"content":"hello \u001b[31m"}}
{"type":"assistant","message":{"stop_reason":"end_turn","content":[{"type":"text","text":"hi"}]}}
`), 0o600)
	set, _ := hookset.Load(hookset.Options{Paths: []string{hookset.Examples}})
	b, errs := history.Find(history.Query{Paths: []string{fixture.Shop, other}})
	l, _ := New("none")
	if err != nil || len(errs) > 0 {
		t.Fatal(err, errs)
	}
	l.Show(history.Scan{Hooks: set.Hooks, Places: true, Notice: t.Logf}.Run(b))
	l.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	return l
}

func press(l *List, keys string) string {
	l.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(keys)})
	return ansi.Strip(l.View())
}

func TestARowOpensItsEventsInAChosenSession(t *testing.T) {
	l := listOf(t)
	press(l, "l") // past the overview
	l.Update(tea.KeyMsg{Type: tea.KeyEnter})
	if view := press(l, "j"); !strings.Contains(view, "diff_review · events") ||
		!strings.Contains(view, "other.jsonl") || strings.Contains(l.View(), "\x1b[31m") {
		t.Fatalf("no sessions in\n%s", view)
	}
	l.Update(tea.KeyMsg{Type: tea.KeyEnter})
	s, err := sessions.Open(fixture.Shop, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var stops []int32
	for _, ev := range s.Events() {
		if ev.Name == sessions.Stop {
			stops = append(stops, int32(ev.Number))
		}
	}
	if c := l.choice; c.Place.Session == nil || c.Place.Path != fixture.Shop ||
		!slices.Equal(c.Place.Events, stops) || c.Row.Filter != `hook:"diff_review"` {
		t.Errorf("chose %+v, want the events %v", c, stops)
	}
	if view := press(l, "q"); !strings.Contains(view, "▸  events") {
		t.Errorf("q did not lead back to the row:\n%s", view)
	}
}

func TestTheCursorStaysInViewAtAnySize(t *testing.T) {
	l := listOf(t)
	for _, size := range []tea.WindowSizeMsg{{Width: 160, Height: 45}, {Width: 80, Height: 24},
		{Width: 40, Height: 8}} {
		l.Update(size)
		for _, key := range "Ggllljjjjjjjjkkkhhhh" {
			if view := press(l, string(key)); !strings.Contains(view, "▸") {
				t.Fatalf("no cursor after %c:\n%s", key, view)
			}
		}
	}
	l.Update(tea.WindowSizeMsg{Width: 1, Height: 1})
	press(l, "Gg")
}
