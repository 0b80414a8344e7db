package timeline

import (
	"math/bits"

	"github.com/hooktui/hooktui/sessions"
)

// maxLanes is how many subagents can be told apart at once. Further ones share the last lane.
const maxLanes = 6

// A row is an event, or the heading of the turn that the event opens.
type row struct {
	event   int32 // index into the session's events
	heading bool
	lane    int8  // of the event's subagent, from 1; 0 for the main agent
	busy    uint8 // a bit for each lane whose subagent is under way
	opens   bool  // the subagent's first event
	closes  bool  // and its last
}

// Rows is a session laid out as a list.
type Rows struct {
	events []*sessions.Event
	turns  []sessions.Turn
	rows   []row
}

// NewRows lays out events. It takes time in proportion to their number, so call it off the UI goroutine.
func NewRows(events []*sessions.Event, turns []sessions.Turn) Rows {
	last := map[string]int{}
	for i, ev := range events {
		if ev.AgentID != "" {
			last[ev.AgentID] = i
		}
	}
	rows := make([]row, 0, len(events)+len(turns))
	lanes := map[string]int{}
	var busy uint8
	turn := -1
	for i, ev := range events {
		// A subagent may outlast its turn, and its events do not bring that turn's heading back.
		if ev.Turn > turn && ev.Turn < len(turns) {
			if turn = ev.Turn; turns[turn].Title != "" || i > 0 {
				rows = append(rows, row{event: int32(i), heading: true})
			}
		}
		r := row{event: int32(i), busy: busy}
		if ev.AgentID != "" {
			lane, known := lanes[ev.AgentID]
			if !known {
				lane = min(bits.TrailingZeros8(^busy), maxLanes-1)
				lanes[ev.AgentID] = lane
			}
			r.lane, r.opens, r.closes = int8(lane+1), !known, last[ev.AgentID] == i
			if busy |= 1 << lane; r.closes {
				busy &^= 1 << lane
			}
		}
		rows = append(rows, r)
	}
	return Rows{events, turns, rows}
}
