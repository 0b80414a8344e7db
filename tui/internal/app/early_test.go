package app

import (
	"testing"

	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

func TestAFlipShowsWithoutWaitingForTheNewReplay(t *testing.T) {
	d := shop(t, "13", 160, 45)
	d.send(key("v"))
	d.ws.Run().Close() // so that it never comes to the event
	d.expect(d.settle().pane(frame.Hook), "fired", "chosen verdict")
}
