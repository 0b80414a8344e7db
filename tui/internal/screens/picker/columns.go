package picker

import (
	"fmt"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions/find"
)

// shortID is how much of an id is shown: enough to name the session in a command.
// An id that starts with the time, as a UUID of version 7 does, needs more.
const shortID, timedID = 8, 13

// Columns is how a session reads in a list. Its texts are safe to print.
type Columns struct{ ID, Age, Size, Folder, Title string }

// ColumnsOf describes a session as of now.
func ColumnsOf(e find.Entry, now time.Time) Columns {
	id, title := []rune(e.ID), display.Brief(e.Title, 200)
	if title == "" {
		title = "(no title)"
	}
	shown := shortID
	if len(id) == 36 && id[14] == '7' {
		shown = timedID
	}
	return Columns{
		ID: display.Line(string(id[:min(len(id), shown)])), Age: age(now.Sub(e.Modified)), Size: size(e.Size),
		Folder: display.Line(display.Brief(py.Base(e.Root), 200)), Title: display.Line(title),
	}
}

func age(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "now"
	case d < time.Hour:
		return fmt.Sprintf("%dm ago", d/time.Minute)
	case d < day:
		return fmt.Sprintf("%dh ago", d/time.Hour)
	case d < 365*day:
		return fmt.Sprintf("%dd ago", d/day)
	}
	return fmt.Sprintf("%dy ago", d/(365*day))
}

func size(bytes int64) string {
	switch n := float64(bytes); {
	case n < 1e3:
		return fmt.Sprintf("%d B", bytes)
	case n < 999.5e3:
		return fmt.Sprintf("%.0f kB", n/1e3)
	case n < 999.95e6:
		return fmt.Sprintf("%.1f MB", n/1e6)
	default:
		return fmt.Sprintf("%.1f GB", n/1e9)
	}
}
