package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/replay/workspace"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/workspace/follow"
)

// A growing is the app on a copy of the shop recording that a test writes bit by bit.
type growing struct {
	*driver
	path  string
	lines []string
}

func startGrowing(t *testing.T, lines int, following bool) *growing {
	data, err := os.ReadFile(fixture.Shop)
	if err != nil {
		t.Fatal(err)
	}
	g := &growing{path: filepath.Join(t.TempDir(), "s.jsonl"), lines: strings.SplitAfter(string(data), "\n")}
	os.WriteFile(g.path, []byte(strings.Join(g.lines[:lines], "")), 0o644)
	c := examples(t, g.path)
	c.Workspace.Tail, c.Start.Follow = follow.New(g.path), following
	g.driver = start(t, c, 160, 45).settle()
	t.Cleanup(func() { g.ws.Close(); g.ws.Session().Close() })
	return g
}

// write makes the file that many lines long, with half of the next.
func (g *growing) write(lines int) *growing {
	os.WriteFile(g.path, []byte(strings.Join(g.lines[:lines], "")+g.lines[lines][:len(g.lines[lines])/2]), 0o644)
	return g
}

func (g *growing) keys(names string) *growing {
	g.driver.keys(names)
	return g
}

func (g *growing) tick() *growing {
	g.send(workspace.Step(g.follower.poll))
	g.settle()
	return g
}

func (g *growing) atLast() bool { return g.timeline.Event().Number == len(g.ws.Session().Events()) }

func TestFollowing(t *testing.T) {
	g := startGrowing(t, 45, true)
	first := g.ws.Session()
	if g.write(92).tick(); g.ws.Session() == first || !g.atLast() || g.timeline.Event().Line != 91 ||
		strings.Contains(g.text(), "notice") {
		t.Errorf("it did not keep to the end in silence:\n%s", g.text())
	}
	g.expect(g.text(), "● following")
	if g.tick(); first.Events()[1].Transcript().Raw(0) != nil {
		t.Error("the replaced session is still open")
	}
	if g.keys("K").write(145).tick(); g.timeline.Event().Line != 89 || g.atLast() {
		t.Errorf("the cursor moved:\n%s", g.text())
	}
	held := g.ws.Session()
	if g.keys("T").write(182).tick(); g.ws.Session() != held || strings.Contains(g.text(), "● following") {
		t.Error("it follows while turned off")
	}
	if g.keys("T ?").tick(); g.ws.Session() != held {
		t.Error("the session changed under a dialog")
	}
	if g.keys("esc").tick(); g.ws.Session() == held {
		t.Error("it did not catch up")
	}
	g.expect(g.write(30).tick().text(), "The transcript was truncated, and has been reopened")
	g.expect(g.write(2).tick().text(), "lost its messages")
	g.checkSize()
}

func TestAFlipFollowsItsEvent(t *testing.T) {
	g := startGrowing(t, 293, true)
	g.keys("G N N") // past the last prompt, at which the focus example fires
	flipped := g.timeline.Event()
	if flipped.Line < 170 {
		t.Fatalf("line %d is before the subagents", flipped.Line)
	}
	err := os.CopyFS(strings.TrimSuffix(g.path, ".jsonl"), os.DirFS(strings.TrimSuffix(fixture.Shop, ".jsonl")))
	if err != nil {
		t.Fatal(err)
	}
	// The flip comes while the new files are being replayed without it.
	g.send(workspace.Step(g.follower.poll))
	g.send(key("v"))
	g.settle()
	g.tick()
	now := g.timeline.Event()
	if now.Line != flipped.Line || now.Number <= flipped.Number {
		t.Fatalf("the cursor went from %+v to %+v", flipped, now)
	}
	if d := g.presenter.decided(); d.Verdict.Origin != "chosen" || !g.ws.Run().Changed(now) {
		t.Errorf("the flip was left behind:\n%s", g.text())
	}
}

func TestOnlyAFileCanBeFollowed(t *testing.T) {
	d := shop(t, "", 80, 24).keys("T")
	d.expect(d.text(), "cannot grow")
}
