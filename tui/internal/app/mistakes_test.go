package app

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

func TestAMistakeShowsUnderTheTraceUntilItIsFixed(t *testing.T) {
	k := newDesk(t, 200, 45)
	k.save("{tool: Edit}", "{file_path: src/*.py}")
	k.expect(k.pane(frame.Hook), "Dead: In FilePath(src/*.py)", "Fix: Write `*/src/*.py`.")
	k.save("{tool: Edit}", "{tool: [Edit, write]}")
	k.expect(k.pane(frame.Hook), "Doubtful: In Tool(Edit, write)", "Fix: Write `Write`.")
	if k.save(); strings.Contains(k.text(), "Fix:") {
		t.Errorf("a sound hook has a finding:\n%s", k.text())
	}
}

func TestAMessageSaysWhereTheReasoningWouldStand(t *testing.T) {
	k := newDesk(t, 200, 45)
	k.save("Think again.", `"Think: {reasoning}"`)
	k.expect(k.keys("v").pane(frame.Hook), "┃ Think: (the model's reasoning)")
	k.expect(k.keys("p p p").pane(frame.Hook), "Think: inline test stub",
		"No model was asked, so `inline test stub` stands for")
}

func TestTheKeyThatARefusalNamesLeadsToAPrompt(t *testing.T) {
	k := newDesk(t, 200, 45)
	k.save("hooks:", "hooks:\n  - {name: loud, kind: hook, events: PostToolUse, message: m}")
	k.expect(k.keys("j d").text(), "press a for the next one")
	k.expect(k.keys("a").pane(frame.Hook), "asked the model")
}
