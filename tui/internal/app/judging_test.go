//go:build unix

package app

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/replay/workspace"

	"github.com/hooktui/hooktui/replay/workspace/ask"
)

// judged is a desk whose judge gives that reply, and a count of its calls.
func judged(t *testing.T, reply string) (*desk, func() int) {
	k, dir := newDesk(t, 160, 45), t.TempDir()
	*k.config.Workspace.Judge = ask.Judge{Command: "echo >> calls; echo '" + reply + "'", Dir: dir, CacheDir: dir}
	return k, func() int {
		data, _ := os.ReadFile(filepath.Join(dir, "calls"))
		return len(data)
	}
}

func TestAnAnswerActsLikeAFlip(t *testing.T) {
	k, calls := judged(t, `{"fire": true, "reasoning": "unsound"}`)
	k.expect(k.keys("@").text(), "Ask the model?", "For judge at event 13, this sends 1 prompt", "echo >> calls")
	if k.keys("n"); calls() != 0 {
		t.Fatal("it called without a yes")
	}
	k.expect(k.keys("@ y").text(), "1 answer", "model verdict", "unsound", "Think again.", "The model answered")
	k.expectChanged(13)
	k.expect(k.keys("v").text(), "chosen verdict")
	k.expect(k.keys("V").text(), "assumed verdict")
	k.expect(k.keys("@").text(), "model verdict")
	k.expect(k.keys(". @").text(), "there is nothing to ask")
	k.keys("P P ,")
	k.save("name: judge", "name: umpire")
	k.expect(k.text(), "umpire", "model verdict")
	k.save("sound?", "safe?")
	if k.expect(k.text(), "assumed verdict"); calls() != 1 {
		t.Errorf("%d calls", calls())
	}
}

func TestABadAnswerIsShownRaw(t *testing.T) {
	k, calls := judged(t, "Seems alright")
	if k.expect(k.keys("@ y").text(), "error", "attempt 3", "alright", "The judge gave no verdict"); calls() != 3 {
		t.Errorf("%d calls", calls())
	}
}

func TestThePanesWorkWhileTheModelIsAsked(t *testing.T) {
	k, calls := judged(t, "")
	k.keys("@").send(key("y"))
	for !k.ws.Asking() {
		k.step()
	}
	k.send(key("j"))
	k.expect(k.text(), "asking the model", "14 of 86")
	k.send(key("@"))
	if k.expect(k.settle().text(), workspace.Cancelled); calls() != 0 {
		t.Errorf("%d calls", calls())
	}
}
