package picker

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/hooktui/hooktui/sessions/find"
)

// start opens the picker in a project, on sessions that are given oldest first as "folder: title".
func start(t *testing.T, project string, titles ...string) *model {
	store := t.TempDir()
	for i, title := range titles {
		folder, title, _ := strings.Cut(title, ": ")
		path, at := filepath.Join(store, "projects", "-"+folder, fmt.Sprintf("id%d.jsonl", i)),
			time.Now().Add(time.Duration(i-9)*time.Hour)
		os.MkdirAll(filepath.Dir(path), 0o755)
		os.WriteFile(path, fmt.Appendf(nil, `{"type":"user","cwd":"/%s","message":{"content":"%s"}}`, folder,
			title), 0o644)
		os.Chtimes(path, at, at)
	}
	m, err := newModel(Config{Store: find.Store(store), Project: project})
	if err != nil {
		t.Fatal(err)
	}
	m.send(m.list()(), tea.WindowSizeMsg{Width: 80, Height: 24})
	return m
}

func (m *model) send(msgs ...any) *model {
	for _, msg := range msgs {
		switch v := msg.(type) {
		case string:
			msg = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(v)}
		case tea.KeyType:
			msg = tea.KeyMsg{Type: v}
		}
		if _, cmd := m.Update(msg); cmd != nil {
			m.Update(cmd())
		}
	}
	return m
}

// shows fails unless the parts are on the screen in that order.
func (m *model) shows(t *testing.T, parts ...string) {
	t.Helper()
	rest := ansi.Strip(m.View())
	for _, part := range parts {
		var ok bool
		if _, rest, ok = strings.Cut(rest, part); !ok {
			t.Fatalf("%q is not in its place in\n%s", part, ansi.Strip(m.View()))
		}
	}
}

func TestChoosing(t *testing.T) {
	m := start(t, "/shop", "shop: Fix the Café cart", "blog: A cart for posts", "shop: Clear all retries",
		"shop: Set up CI")
	m.shows(t, "▸ Set up CI", "6h ago", "Clear all", "Fix the", "3 of 3", "all projects")
	m.send("cart").shows(t, "▸ Fix the", "Clear all", "2 of 3")
	if got := m.matches[1].draw(80, 4, false, false).In(matchRole); !strings.EqualFold(got, "cart") {
		t.Errorf("the marked letters are %q", got)
	}
	m.send(tea.KeyTab).shows(t, "▸ A cart", "blog", "3 of 4", "this project")
	m.send(" CAFÉ").shows(t, "▸ Fix the", "1 of 4")
	m.send("zz", tea.KeyEnter).shows(t, "No session matches")
	m.send(tea.KeyEsc, "up").shows(t, "▸ Set up CI", "1 of 4")
	if m.send(tea.KeyEsc, tea.KeyDown, tea.KeyEnter); filepath.Base(m.choice.Path) != "id2.jsonl" {
		t.Errorf("chose %+v", m.choice)
	}
}

func TestNoSessionsOffersTheDemo(t *testing.T) {
	m := start(t, "/shop", "blog: A post")
	m.shows(t, "No sessions of /shop", "Looked in", "try the demo", "look in all projects")
	m.send(tea.KeyTab).shows(t, "A post")
	if m.send(tea.KeyTab, tea.KeyEnter); !m.choice.Demo {
		t.Errorf("chose %+v", m.choice)
	}
}

func TestEverySize(t *testing.T) {
	full := start(t, "/shop", "shop: "+strings.Repeat("日本語", 30), `shop: a\u001b[2Jb`, "shop: c").send(tea.KeyPgDown)
	for _, m := range []*model{full, start(t, "/shop")} {
		for width := 0; width < 100; width += 3 {
			for height := range 9 {
				view := m.send(tea.WindowSizeMsg{Width: width, Height: height}).View()
				for line := range strings.SplitSeq(view, "\n") {
					if ansi.StringWidth(line) > width || strings.Contains(line, "\x1b[2J") {
						t.Fatalf("at %d×%d:\n%s", width, height, view)
					}
				}
			}
		}
	}
}
