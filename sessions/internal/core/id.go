package core

import (
	"cmp"
	"strconv"
	"strings"
)

// An EventID is what people call an event: 12, or 12.1 for the first extra event after event 12. It is the same
// whichever extra events a session was opened with. The zero value names no event.
type EventID struct{ Number, Sub int }

func (id EventID) String() string {
	if id.Sub == 0 {
		return strconv.Itoa(id.Number)
	}
	return strconv.Itoa(id.Number) + "." + strconv.Itoa(id.Sub)
}

// Compare orders ids as their events are ordered: 12, 12.1, 12.2, 12.10, 13.
func (id EventID) Compare(other EventID) int {
	return cmp.Or(cmp.Compare(id.Number, other.Number), cmp.Compare(id.Sub, other.Sub))
}

// parseSubID reads the id of an extra event, such as "12.1".
func parseSubID(text string) (EventID, bool) {
	whole, part, _ := strings.Cut(text, ".")
	number, badNumber := strconv.Atoi(whole)
	sub, badSub := strconv.Atoi(part)
	return EventID{number, sub}, badNumber == nil && badSub == nil && sub > 0
}
