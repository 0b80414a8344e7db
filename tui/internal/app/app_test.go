package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// in is all the text on the screen that has a role.
func (d *driver) in(role themes.Role) string { return styled.Join(d.draw()...).In(role) }

func TestGoldenFrames(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		for name, c := range map[string]struct{ event, keys string }{
			"edit": {"", ""}, "diff": {"", "3"}, "stop": {"Stop:3", "3"}, "help": {"", "?"},
		} {
			shop(t, c.event, size[0], size[1]).keys(c.keys).golden(fmt.Sprintf("%s-%dx%d", name, size[0], size[1]))
		}
	}
}

func TestOpensOnAnEditWhosePromptWasClipped(t *testing.T) {
	d := shop(t, "", 80, 24)
	d.expect(d.text(), "event 51", "<user_messages>", "112 chars cut", "✂", "src/rates.py")
}

func TestShowsAnEditThatAHookAsksAbout(t *testing.T) {
	d := shop(t, "13", 160, 45)
	d.expect(d.text(), "6 example hooks")
	d.expect(d.pane(frame.Hook), "event 13", "asked the model", "7 steps · + opens", "<introduced>", "29/2,000",
		"required · recorded")
	d.lacks(d.pane(frame.Hook), "max_fires")
	d.expect(d.keys("+").pane(frame.Hook), "✓ max_fires", "▶ ✓ verdict")
	d.expect(d.pane(frame.Change), "src/cart.py", "+3 −1", `+◆         print("coupon", coupon.value)`, "◆ 1 introduced")
	if got := d.in(themes.IntroducedCode); got != `print("coupon", coupon.value)` {
		t.Errorf("the underlined code is %q", got)
	}
}

func TestAPickedHookStaysPickedAndShowsWhyItWasSkipped(t *testing.T) {
	d := shop(t, "13", 160, 45).keys("l")
	d.expect(d.in(themes.Badge), "tombstone_comments")
	d.expect(d.in(themes.IntroducedCode), "# removed the old negative total handling")
	d.keys("j")
	d.expect(d.pane(frame.Hook), "No hook listens to PostToolUse.")
	d.expect(d.pane(frame.Change), "+3 −1")
	d.expect(d.keys("l").text(), " No hook listens to PostToolUse ")
	d.keys("j")
	d.expect(d.in(themes.Badge), "tombstone_comments")
	d.expect(d.pane(frame.Hook), "skipped · required_context", "▶ ✗ <", "empty, but required")
}

func TestClipMarkersStandOutInBlocksAndInThePrompt(t *testing.T) {
	d := shop(t, "51", 200, 400)
	d.expect(d.pane(frame.Hook), "chars cut", "▨")
	d.expect(d.in(themes.ClipMarker), "…(+", "ch)")
	d.expect(d.keys("p").pane(frame.Hook), "What the model would get", "<user_messages>")
	d.expect(d.in(themes.ClipMarker), "…(+", "ch)")
}

func TestEventsThatAreNoEditShowTheirSubject(t *testing.T) {
	for event, parts := range map[string][]string{
		"8":      {"A coupon larger than the cart makes the total negative."},
		"20":     {"python3 -c 'import src.cart' && echo ok", "tool_response.stdout"},
		"Stop:2": {"git diff", "src/cart.py", "src/receipt.py", "The agent's last message"},
	} {
		d := shop(t, event, 200, 100)
		d.expect(d.pane(frame.Change), parts...)
	}
}

func TestKeysMoveThroughEvents(t *testing.T) {
	d := shop(t, "1", 80, 24)
	for _, step := range []struct {
		keys  string
		event int
	}{{"k", 1}, {"]", 2}, {"]", 8}, {"jjj", 11}, {"[", 8}, {"n", 13}, {"tab j j", 13}, {"J", 14}, {"esc G j", 86},
		{"g N", 1}} {
		if got := d.keys(step.keys).timeline.Event().Number; got != step.event {
			t.Errorf("after %q: event %d, want %d", step.keys, got, step.event)
		}
	}
}

func TestAnOverlayGetsTheKeysFirst(t *testing.T) {
	d := shop(t, "13", 80, 24).keys("? G")
	d.expect(d.text(), "Help", "esc close", "Show this help")
	if d.keys("q"); d.quit || d.timeline.Event().Number != 13 || strings.Contains(d.text(), "esc close") {
		t.Errorf("q did more or less than close the help:\n%s", d.text())
	}
	if !d.keys("? ctrl+c").quit {
		t.Error("ctrl+c did not quit")
	}
}

func TestNoKeyIsBoundTwice(t *testing.T) {
	d := shop(t, "", 80, 24)
	for range frame.Slots {
		seen := map[string]bool{}
		for _, b := range d.keys("tab").bindings() {
			for _, name := range b.Keys {
				if seen[name] || key(name).Type == tea.KeyRunes && len(name) > 1 {
					t.Errorf("%q is bound twice, or is no key", name)
				}
				seen[name] = true
			}
		}
	}
}

func TestTheFirstFrameComesBeforeLoading(t *testing.T) {
	d := start(t, examples(t, fixture.Shop), 80, 24)
	d.send(progressMsg{done: 1, total: 4})
	d.expect(d.text(), "hooktui", "Reading the transcript…", "25%", "q quit")
	for d.send(key("j")); len(d.queue) > 0; d.step() {
		d.checkSize()
	}
	d.expect(d.text(), "of 86")
}

func TestBadInputIsRunsError(t *testing.T) {
	for want, change := range map[string]func(*Config){
		"999":    func(c *Config) { c.Start.Event = "999" },
		"nobody": func(c *Config) { c.Start.Hook = "nobody" },
		"absent": func(c *Config) { *c = examples(t, filepath.Join(t.TempDir(), "absent.jsonl")) },
		"broken": func(c *Config) {
			c.Workspace.Options = func(*sessions.Session, []*replay.Hook) (replay.Options, error) {
				return replay.Options{}, errors.New("broken")
			}
		},
	} {
		c := examples(t, fixture.Shop)
		change(&c)
		if d := start(t, c, 80, 24).settle(); !d.quit || !strings.Contains(fmt.Sprint(d.err), want) {
			t.Errorf("%s: quit %v, error %v", want, d.quit, d.err)
		}
	}
}

func TestStartsWhereTheHookActs(t *testing.T) {
	c := examples(t, fixture.Shop)
	c.Start.Hook = "diff_rev"
	d := start(t, c, 160, 45).settle()
	d.expect(d.pane(frame.Hook), "diff_review", "Stop, event 23")
}

func TestAHeldKeyQueuesNoWork(t *testing.T) {
	d := shop(t, "1", 160, 45)
	for range 12 {
		d.send(key("j"))
	}
	jobs := 0
	for _, cmd := range d.queue {
		if cmd != nil {
			jobs++
		}
	}
	if jobs != 1 {
		t.Errorf("%d jobs are waiting", jobs)
	}
	d.expect(d.settle().pane(frame.Hook), "event 13")
}

func TestANewReplayReplacesTheOldAndKeepsThePlace(t *testing.T) {
	d := shop(t, "13", 160, 45).keys("l")
	d.restart() // its first batch is still in flight when the next replay begins
	d.reset(replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire}})
	d.settle()
	d.expect(d.in(themes.Badge), "tombstone_comments")
	d.expect(d.pane(frame.Hook), "event 13", "● stray_prints", "fired_this_turn")
	if d.ws.Run().Done() != len(d.ws.Session().Events()) {
		t.Errorf("%d events were replayed", d.ws.Run().Done())
	}
}

// transcript writes a session of a prompt and as many Write calls, with a broken second line.
func transcript(t testing.TB, prompt, path, content string, calls int) string {
	var b strings.Builder
	n := 0
	add := func(role string, content any) {
		n++
		record := map[string]any{
			"type": role, "uuid": fmt.Sprint(n), "parentUuid": fmt.Sprint(n - 1), "sessionId": "s", "cwd": "/p",
			"version":   "2.1.100",
			"timestamp": "2026-01-01T00:00:00Z",
			"message":   map[string]any{"id": fmt.Sprint("m", n), "role": role, "content": content},
		}
		if n == 1 {
			record["parentUuid"] = nil
		}
		json.NewEncoder(&b).Encode(record)
	}
	add("user", prompt)
	b.WriteString("{\"type\": broken\n")
	for i := range calls {
		id := fmt.Sprint("toolu_", i)
		add("assistant", []any{map[string]any{"type": "tool_use", "id": id, "name": "Write",
			"input": map[string]any{"file_path": path, "content": content}}})
		add("user", []any{map[string]any{"type": "tool_result", "tool_use_id": id, "content": "ok"}})
	}
	file := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(file, []byte(b.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestHostileTextIsShownAndNoticesAreReachable(t *testing.T) {
	const hostile = "世界\x1b]0;owned\a\u009b2J\u202e🙂\r"
	d := start(t, examples(t, transcript(t, hostile, "/p/"+hostile+".py", "print('"+hostile+"')\n", 1)), 160,
		45).settle()
	d.expect(d.pane(frame.Change), "␛]0;owned␇<U+009B>2J<U+202E>")
	for _, name := range strings.Fields("p p t g j j j j !") {
		d.keys(name).checkSize()
		if view := d.View(); strings.ContainsAny(view, "\a\u009b\u202e\r") || strings.Contains(view, "\x1b]") {
			t.Fatalf("after %s the frame has a control character: %q", name, view)
		}
	}
	d.expect(d.text(), "1 notice", "line 2")
}

func TestEverySizeIsFilledExactly(t *testing.T) {
	d := shop(t, "", 80, 24)
	for _, keys := range []string{"", "2 G", "3", "z", "z ?", "esc esc G k k"} {
		d.keys(keys)
		for _, width := range []int{0, 1, 2, 3, 4, 5, 7, 10, 17, 26, 41, 79, 80, 109, 110, 139, 140, 251} {
			for _, height := range []int{0, 1, 2, 3, 4, 5, 6, 13, 14, 24, 26, 40} {
				d.send(tea.WindowSizeMsg{Width: width, Height: height})
				d.checkSize()
			}
		}
	}
}

func TestEveryEventDraws(t *testing.T) {
	walk := func(t *testing.T, path string) {
		d := start(t, examples(t, path), 140, 30).settle().keys("g")
		for range d.ws.Session().Events() {
			d.keys("j").checkSize()
		}
	}
	for _, path := range []string{fixture.Shop, fixture.Guarded, fixture.Cleared, fixture.Commits} {
		walk(t, path)
	}
	t.Run("corpus", func(t *testing.T) {
		paths, _ := filepath.Glob(filepath.Join(fixture.Corpus(t), "*.jsonl"))
		for _, path := range paths {
			walk(t, path)
		}
	})
}

// BenchmarkKey is the UI goroutine's share of a key: Update and View. It should not grow with the session.
func BenchmarkKey(b *testing.B) {
	for _, c := range []struct{ name, path, setup string }{
		{"step/shop", fixture.Shop, ""},
		{"step/200000-events", transcript(b, "go", "/p/a.txt", "x", 100_000), "pgdown pgdown"},
		{"scroll/5MB-line", transcript(b, "go", "/p/a.js", strings.Repeat("f(1); ", 5<<20/6), 1), "3 pgdown"},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := start(b, examples(b, c.path), 160, 45).settle().keys(c.setup)
			for i := 0; b.Loop(); i++ {
				d.Update(key([]string{"j", "k"}[i/64%2]))
				d.View()
			}
		})
	}
}
