package decision

import (
	"fmt"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Live is a command that is still running.
type Live struct {
	Hook    *replay.Hook
	Mode    sandbox.Mode
	Elapsed time.Duration
	// Output is the end of stdout and stderr, as they came.
	Output string
}

var confinements = map[sandbox.Mode]string{
	sandbox.On: "in the sandbox", sandbox.Network: "with the network", sandbox.Off: "with no sandbox",
}

// ShowLive draws a running command in place of the page, or with nil the page again.
func (p *Pane) ShowLive(live *Live) { p.live = live }

// HasRun reports whether the pane shows a command that is running or has been run.
func (p *Pane) HasRun() bool {
	return p.live != nil || p.page.subject != nil && p.page.subject.Run != nil
}

// ShowRun turns to the view in which a run's result will stand.
func (p *Pane) ShowRun() { p.setView(blocksView) }

// rows draws the timer, and under it as much of the output's end as fits.
func (l *Live) rows(width, height int) []styled.Line {
	spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	turn := int(l.Elapsed/(120*time.Millisecond)) % len(spinner)
	title := styled.Join(
		styled.Brief(themes.Strong, shortName(l.Hook)), styled.Of(themes.Plain, " is running "+confinements[l.Mode]),
		styled.Of(themes.Accent, fmt.Sprintf("  %.1f s", l.Elapsed.Seconds())), hint(keymap.RunKey, "cancels"))
	rows := styled.Hang(styled.Of(themes.Accent, " "+string(spinner[turn])+" "), title, width-1)
	if l.Output == "" {
		return append(rows, styled.Join(bar(), styled.Of(themes.Faint, "no output so far")))
	}
	room := max(height-len(rows), 0)
	lines := strings.Split(strings.TrimSuffix(display.Uncoloured(l.Output), "\n"), "\n")
	var output []styled.Line
	for _, line := range lines[max(len(lines)-room, 0):] {
		line = strings.TrimSuffix(line, "\r")
		line = line[strings.LastIndexByte(line, '\r')+1:] // a progress bar draws over itself
		for _, row := range styled.Of(themes.Plain, line).Wrap(width - bar().Width() - 1) {
			output = append(output, styled.Join(bar(), row))
		}
	}
	return append(rows, output[max(len(output)-room, 0):]...)
}
