package timeline

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/hooktui/hooktui/sessions"
)

// maxLanes is how many subagents can be told apart at once. Further ones share the last lane.
const maxLanes = 6

type kind uint8

const (
	eventRow      kind = iota
	headingRow         // of a section
	compactionRow      // above a PreCompact
	unhookedRow        // a call that fired no hook
	whyRow             // below that
)

// A row is a line of the list.
type row struct {
	item    int32 // index into the unhooked calls for their rows, and otherwise into the events
	section int32
	kind    kind
	lane    int8  // of the subagent, from 1; 0 for the main agent
	busy    uint8 // a bit for each lane whose subagent is under way
	opens   bool  // the subagent's first event
	closes  bool  // and its last
}

// A section is the events under a turn's heading. A subagent may outlast its turn, and then goes on in the next
// section.
type section struct {
	turn       sessions.Turn
	first, end int // events
	row        int // of its heading
}

// Rows is a session laid out as a list.
type Rows struct {
	// digits and subDigits are the widths of the two parts of the longest id, such as "12" and ".1".
	digits, subDigits int

	events   []*sessions.Event
	unhooked []sessions.Unhooked
	sections []section
	rows     []row
	rowOf    []int32 // each event
}

// NewRows lays out a session. It takes time in proportion to its size, so call it off the UI goroutine.
func NewRows(s *sessions.Session) Rows {
	events, turns := s.Events(), s.Turns()
	l := Rows{events: events, unhooked: s.Unhooked(), rowOf: make([]int32, len(events))}
	l.rows = make([]row, 0, len(events)+len(turns)+2*len(l.unhooked))
	l.digits = max(len(strconv.Itoa(s.LastNumber())), 2)
	last := map[string]int{}
	for i, ev := range events {
		if ev.Sub > 0 {
			l.subDigits = max(l.subDigits, len("."+strconv.Itoa(ev.Sub)))
		}
		if ev.AgentID != "" {
			last[ev.AgentID] = i
		}
	}
	lanes := map[string]int{} // from 1
	var busy uint8
	add := func(r row) {
		r.section, r.busy = int32(len(l.sections)-1), busy
		l.rows = append(l.rows, r)
	}
	call := 0
	addCalls := func(after int) {
		for ; call < len(l.unhooked) && l.unhooked[call].After <= after; call++ {
			lane := int8(lanes[l.unhooked[call].AgentID])
			add(row{kind: unhookedRow, item: int32(call), lane: lane})
			add(row{kind: whyRow, item: int32(call), lane: lane})
		}
	}
	turn := -1
	for i, ev := range events {
		if opens := ev.Turn > turn && ev.Turn < len(turns); opens || i == 0 {
			next := section{first: i, row: len(l.rows)}
			if opens {
				turn, next.turn = ev.Turn, turns[ev.Turn]
			}
			l.sections = append(l.sections, next)
			add(row{kind: headingRow, item: int32(i)})
			addCalls(0)
		}
		r := row{item: int32(i)}
		if ev.AgentID != "" {
			r.opens = lanes[ev.AgentID] == 0
			if r.opens {
				lanes[ev.AgentID] = min(bits.TrailingZeros8(^busy), maxLanes-1) + 1
			}
			r.lane, r.closes = int8(lanes[ev.AgentID]), last[ev.AgentID] == i
			busy |= 1 << (r.lane - 1)
		}
		if ev.Name == sessions.PreCompact {
			add(row{kind: compactionRow, item: r.item, lane: r.lane})
		}
		l.rowOf[i], l.sections[len(l.sections)-1].end = int32(len(l.rows)), i+1
		add(r)
		if r.closes {
			busy &^= 1 << (r.lane - 1)
		}
		addCalls(ev.Number)
	}
	return l
}

// number is an event's id and a space, lined up with the other ids at the point.
func (l *Rows) number(ev *sessions.Event) string {
	whole := strconv.Itoa(ev.Number)
	return fmt.Sprintf("%*s%-*s ", l.digits, whole, l.subDigits, ev.ID().String()[len(whole):])
}

// sectionOf is the index of the section that holds an event.
func (l *Rows) sectionOf(event int) int { return int(l.rows[l.rowOf[event]].section) }
