package follow

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"time"

	"github.com/hooktui/hooktui/sessions"
)

const (
	// shortWait is how long to wait for records that follow an event at once, such as an edit's result.
	shortWait = time.Second
	// longWait is how long to wait for a slow Stop hook, or for a reply that may yet go on to call a tool.
	longWait = time.Minute
)

// A Queue hands out each event of a growing session once, when what the transcript says about it has settled.
type Queue struct {
	session *sessions.Session
	ids     []identity
	taken   map[identity]bool
	waiting []*sessions.Event
	due     map[place]time.Time
}

// A place tells apart the lines that an event is derived from while its message is being written.
type place struct {
	identity
	line    int
	records int
}

// NewQueue starts at the event of that number.
func NewQueue(s *sessions.Session, first int) *Queue {
	q := &Queue{taken: map[identity]bool{}, due: map[place]time.Time{}}
	for _, id := range identities(s.Events())[:first-1] {
		q.taken[id] = true
	}
	q.Switch(s)
	return q
}

// Switch goes on with the session as it was reopened.
func (q *Queue) Switch(s *sessions.Session) {
	ids := identities(s.Events())
	for id, now := range completed(q.ids, ids) {
		q.taken[now] = q.taken[id]
		delete(q.taken, id) // the next call with no id will have this identity
	}
	q.session, q.ids = s, ids
	q.waiting = slices.DeleteFunc(slices.Clone(s.Events()), func(ev *sessions.Event) bool {
		return q.taken[q.ids[ev.Position-1]] || q.onlyAssumed(ev)
	})
}

// onlyAssumed reports whether an event is the end that a reader assumes where the file ends. It may yet go on.
func (q *Queue) onlyAssumed(ev *sessions.Event) bool {
	return ev.Name == sessions.SessionEnd && ev.Inferred && ev.Position == len(q.session.Events())
}

// Take removes the events that have settled. Those of one agent come in order, and no agent holds up another.
func (q *Queue) Take(now time.Time) (ready []*sessions.Event) {
	held, due := map[string]bool{}, map[place]time.Time{}
	q.waiting = slices.DeleteFunc(q.waiting, func(ev *sessions.Event) bool {
		id := q.ids[ev.Position-1]
		if !q.overtaken(ev) {
			at := place{id, ev.Line, len(ev.Recorded())}
			due[at] = q.due[at]
			if due[at].IsZero() {
				due[at] = lastWrite(ev, now).Add(q.wait(ev))
			}
			held[ev.AgentID] = held[ev.AgentID] || now.Before(due[at])
		}
		if !held[ev.AgentID] {
			q.taken[id], ready = true, append(ready, ev)
		}
		return !held[ev.AgentID]
	})
	q.due = due
	return ready
}

// lastWrite spares the events of a file that has long been quiet from waiting.
func lastWrite(ev *sessions.Event, now time.Time) time.Time {
	if info, err := os.Stat(ev.File); err == nil && info.ModTime().Before(now) {
		return info.ModTime()
	}
	return now
}

// overtaken reports whether the session has gone on past an event. Calls made together end in any order.
func (q *Queue) overtaken(ev *sessions.Event) bool {
	return slices.ContainsFunc(q.session.Events()[ev.Position:], func(later *sessions.Event) bool {
		switch {
		case later.AgentID != ev.AgentID: // the parent has heard of the agent's end
			return ev.Name == sessions.SubagentStop && later.AgentID == "" &&
				(later.Name == sessions.Stop && later.File == ev.File ||
					bytes.Contains(later.Payload(), []byte(ev.AgentID)))
		case ev.Name == sessions.PreToolUse && (later.Tool != "" || q.onlyAssumed(later)):
			return later.Tool != "" && later.ToolUseID == ev.ToolUseID
		}
		return true
	})
}

// wait is how long the last event of an agent must stay as it is.
func (q *Queue) wait(ev *sessions.Event) time.Duration {
	if ev.Name != sessions.Stop && ev.Name != sessions.SubagentStop || len(ev.Recorded()) > 0 {
		return shortWait
	}
	for _, earlier := range slices.Backward(q.session.Events()[:ev.Position-1]) {
		if earlier.Name == ev.Name {
			if len(earlier.Recorded()) > 0 {
				return longWait // this session has such hooks, and they are still running
			}
			break
		}
	}
	if !endsTurn(ev) {
		return longWait
	}
	return shortWait
}

// endsTurn reports whether the reply before a stop says that it is whole. Some clients write its text before they know.
func endsTurn(ev *sessions.Event) bool {
	var last struct {
		Message struct {
			StopReason string `json:"stop_reason"`
		}
	}
	t := ev.Transcript()
	return t.Len() > 0 && json.Unmarshal(t.Raw(t.Len()-1), &last) == nil && last.Message.StopReason != ""
}
