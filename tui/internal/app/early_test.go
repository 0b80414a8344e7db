package app

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/tui/internal/layout"
)

func TestAFlipShowsBeforeTheNewReplayHasStarted(t *testing.T) {
	d := shop(t, "13", 160, 45)
	d.send(key("v"))
	for !strings.Contains(d.pane(layout.Hook), "chosen verdict") {
		d.step()
	}
	if d.run.Done() > 0 {
		t.Errorf("the flip waited for %d events", d.run.Done())
	}
}
