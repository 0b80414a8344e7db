package follow

import (
	"hash/maphash"
	"slices"

	"github.com/hooktui/hooktui/sessions"
)

// An identity is what stays the same about an event as its session grows. Its number does not: a subagent's events are
// merged in by time, and a call that turns out to have been refused loses its event.
//
// It holds hashes, since a follower compares all the identities at each change.
type identity struct {
	traits uint64
	call   uint64 // 0 for an event that has no call's id
	nth    int    // among the events that are otherwise alike
}

type traits struct {
	name, agent, label string
	line               int
	time               int64
}

var seed = maphash.MakeSeed()

func identities(events []*sessions.Event) []identity {
	all, alike := make([]identity, len(events)), make(map[identity]int, len(events))
	for i, ev := range events {
		t := traits{name: ev.Name, agent: ev.AgentID}
		// A subagent's events move from its parent's file to its own when that appears.
		if ev.AgentID == "" {
			t.line, t.time = ev.Line, ev.Time.UnixMilli()
			if ev.Name != sessions.SessionStart { // whose source shows only in later records
				t.label = ev.Label()
			}
		}
		id := identity{traits: maphash.Comparable(seed, t)}
		if ev.ToolUseID != "" {
			id.call = maphash.String(seed, ev.ToolUseID)
		}
		all[i] = identity{id.traits, id.call, alike[id]}
		alike[id]++
	}
	return all
}

// completed pairs each event that had no call's id with the one that it became. Codex records the id of a call in a
// script only when the call ends.
func completed(earlier, later []identity) map[identity]identity {
	for len(earlier) > 0 && len(later) > 0 && earlier[0] == later[0] {
		earlier, later = earlier[1:], later[1:]
	}
	gone := map[identity]bool{}
	for _, id := range earlier {
		gone[id] = true
	}
	var added []identity
	for _, id := range later {
		if !gone[id] && id.call != 0 {
			added = append(added, id)
		}
		delete(gone, id)
	}
	became := map[identity]identity{}
	for _, id := range earlier {
		if id.call != 0 || !gone[id] {
			continue
		}
		i := slices.IndexFunc(added, func(now identity) bool { return now.traits == id.traits })
		if i >= 0 {
			became[id] = added[i]
			added = slices.Delete(added, i, i+1)
		}
	}
	return became
}

// Numbers maps the numbers of a session's events to those that they have after it was reopened.
type Numbers []int

// Renumber finds each earlier event among the later ones.
func Renumber(earlier, later []*sessions.Event) Numbers {
	index := make(map[identity]int, len(later))
	before, after := identities(earlier), identities(later)
	for i, id := range after {
		index[id] = i + 1
	}
	for id, now := range completed(before, after) {
		index[id] = index[now]
	}
	numbers := make(Numbers, len(earlier))
	for i, id := range before {
		numbers[i] = index[id]
	}
	return numbers
}

// Of is an event's new number, or 0 if the event is gone.
func (n Numbers) Of(number int) int {
	if number < 1 || number > len(n) {
		return 0
	}
	return n[number-1]
}

// Near is an event's new number. For an event that is gone, Near takes the nearest one before it, or else event 1.
func (n Numbers) Near(number int) int {
	for ; number > 0; number-- {
		if now := n.Of(number); now > 0 {
			return now
		}
	}
	return 1
}

// FirstMoved is the first number that no longer means the same event, or 0 if all do.
func (n Numbers) FirstMoved() int {
	for i, now := range n {
		if now != i+1 {
			return i + 1
		}
	}
	return 0
}
