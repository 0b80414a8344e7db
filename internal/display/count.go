package display

import "github.com/hooktui/hooktui/internal/pytext"

// Count is a number with its noun, as in "1 event" and "1,200 events".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return pytext.Thousands(n) + " " + noun
}
