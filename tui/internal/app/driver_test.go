package app

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/workspace"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/hooktui/hooktui/docs"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

// A driver runs the model as Bubble Tea would, but on one goroutine, so that a test knows when it is idle.
type driver struct {
	testing.TB
	*model
	queue []tea.Cmd
	quit  bool
}

// examples is the configuration for a transcript with the example gates.
func examples(t testing.TB, transcript string) Config {
	return Config{
		Open: func(progress func(done, total int64)) (*sessions.Session, error) {
			s, err := sessions.Open(transcript, sessions.Options{Progress: progress})
			if err == nil {
				t.Cleanup(func() { s.Close() })
			}
			return s, err
		},
		Workspace: workspace.Config{Hooks: &workspace.HookSet{Hooks: exampleHooks(t), Examples: true}},
	}
}

func exampleHooks(t testing.TB) (hooks []*replay.Hook) {
	names, _ := fs.Glob(docs.Examples, "examples/*")
	for _, name := range names {
		if strings.Contains(name, "layered") { // it has tests of its own
			continue
		}
		text, _ := fs.ReadFile(docs.Examples, name)
		more, err := gatefile.Parse(name, string(text))
		if err != nil {
			t.Fatal(err)
		}
		hooks = append(hooks, more...)
	}
	return hooks
}

// given makes o the options of the first replay.
func given(o replay.Options) func(*sessions.Session, []*replay.Hook) (replay.Options, error) {
	return func(*sessions.Session, []*replay.Hook) (replay.Options, error) { return o, nil }
}

// shop opens the shop recording at an event, or where the app chooses.
func shop(t testing.TB, event string, width, height int) *driver {
	c := examples(t, fixture.Shop)
	c.Start.Event = event
	return start(t, c, width, height).settle()
}

// start makes an app whose commands have not run yet.
func start(t testing.TB, c Config, width, height int) *driver {
	m, err := newModel(c)
	if err != nil {
		t.Fatal(err)
	}
	d := &driver{TB: t, model: m, queue: []tea.Cmd{m.Init()}}
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	return d
}

func (d *driver) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.BatchMsg:
		d.queue = append(d.queue, msg...)
	case tea.QuitMsg:
		d.quit = true
	default:
		_, cmd := d.Update(msg)
		d.queue = append(d.queue, cmd)
	}
}

// step runs the oldest command.
func (d *driver) step() {
	cmd := d.queue[0]
	if d.queue = d.queue[1:]; cmd != nil {
		d.send(cmd())
	}
}

func (d *driver) settle() *driver {
	for len(d.queue) > 0 && !d.quit {
		d.step()
	}
	return d
}

// restart replays the session again with the hooks and options in force.
func (d *driver) restart() { d.reset(d.ws.Run().Engine.Options()) }

func (d *driver) reset(o replay.Options) { d.send(workspace.Step(func() { d.ws.Reset(o) })) }

func key(name string) tea.KeyMsg {
	if name == "space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	for k := tea.KeyF20; k <= tea.KeyBackspace; k++ {
		if k != tea.KeyRunes && k.String() == name {
			return tea.KeyMsg{Type: k}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// keys presses keys, named with spaces between, and lets the app go idle after each.
func (d *driver) keys(names string) *driver {
	for name := range strings.FieldsSeq(names) {
		d.send(key(name))
		d.settle()
	}
	return d
}

func (d *driver) text() string { return ansi.Strip(d.View()) }

// pane is the text of one pane, with its border.
func (d *driver) pane(slot frame.Slot) string {
	r := frame.Arrange(d.screen).Panes[slot]
	var b strings.Builder
	for _, line := range strings.Split(d.text(), "\n")[r.Y : r.Y+r.H] {
		b.WriteString(ansi.Cut(line, r.X, r.X+r.W) + "\n")
	}
	return b.String()
}

func (d *driver) expect(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("%q is not in\n%s", part, text)
		}
	}
}

// checkSize fails unless the frame fills the screen exactly.
func (d *driver) checkSize() {
	d.Helper()
	lines := strings.Split(d.View(), "\n")
	if len(lines) != max(d.screen.Height, 1) {
		d.Fatalf("%+v: %d lines", d.screen, len(lines))
	}
	for _, line := range lines {
		if w := ansi.StringWidth(line); w != d.screen.Width && d.screen.Height > 0 && d.ws.Session() != nil ||
			w > d.screen.Width {
			d.Fatalf("%+v: a line is %d wide:\n%s", d.screen, w, d.text())
		}
	}
}

func (d *driver) golden(name string) {
	d.Helper()
	path, got := filepath.Join("testdata", name+".txt"), d.text()+"\n"
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			d.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); got != string(want) {
		d.Errorf("%s differs (go test -update rewrites it); the frame is now\n%s", path, got)
	}
}
