package hooklist

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
)

// Text writes each hook with its problems under it, and then the totals.
func Text(w io.Writer, l Listing) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) {
		fmt.Fprintln(out, strings.TrimRight(display.Line(fmt.Sprintf(format, args...)), " "))
	}
	marks := map[string]string{"ok": "✓", "doubtful": "?", "dead": "✗"}
	problem := func(p replay.Problem, under replay.Source) {
		label := health(p)
		if p.Source != under && p.Source.File != "" {
			label += " at " + p.Source.String()
		}
		line("    %s: %s", label, p.Cause)
		if p.Fix != "" {
			line("    fix: %s", p.Fix)
		}
	}
	for _, listed := range l.hooks {
		h := listed.Hook
		line("%s %s  %s  %s  %s", marks[health(listed.Problems...)], h.Name, h.Kind, strings.Join(h.Events, "|"), h.Source)
		if h.Summary != "" {
			line("    │ %s", h.Summary)
		}
		for _, p := range listed.Problems {
			problem(p, h.Source)
		}
	}
	for _, p := range l.Problems {
		line("%s %s", marks[health(p)], p.Source)
		problem(p, p.Source)
	}
	for _, skipped := range l.NotLoaded {
		line("- %s", skipped.Path)
		line("    not loaded: %s", skipped.Why)
	}
	line("")
	if len(l.unrecorded) > 0 {
		line("Transcripts record few or none of these events, so a replay has little to show for them: %s.", strings.Join(l.unrecorded, ", "))
	}
	for _, note := range l.notes {
		line("%s", note)
	}
	line("%s", l.totals())
	return out.Flush()
}

func (l Listing) totals() string {
	text := fmt.Sprintf("%d hooks", len(l.hooks))
	if len(l.hooks) == 1 {
		text = "1 hook"
	}
	dead, doubtful := l.Tally()
	if text += fmt.Sprintf(", %d dead, %d doubtful", dead, doubtful); len(l.NotLoaded) > 0 {
		text += fmt.Sprintf(", %d not loaded", len(l.NotLoaded))
	}
	return text
}
