package claude

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/hooktui/hooktui/sessions/internal/core"
)

// openingTitle is the title of the turn that holds the events before the first prompt.
const openingTitle = "Session start"

// A place is where a subagent's event goes: before the main thread's event with the index slot.
type place struct {
	slot int
	time time.Time
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.slot, q.slot), p.time.Compare(q.time))
}

func later(p, q place) place {
	if p.compare(q) < 0 {
		return q
	}
	return p
}

// merge puts the threads' events into one order, and works out what depends on that order.
func (l *loader) merge() {
	main := l.main.events
	for i, e := range main {
		e.Number = i // for now, its index
	}
	places, others := l.placeAgents()
	l.events = make([]*event, 0, len(main)+len(others))
	for i := 0; i <= len(main); i++ {
		for ; len(others) > 0 && places[others[0]].slot <= i; others = others[1:] {
			l.events = append(l.events, others[0])
		}
		l.events = append(l.events, main[i:min(i+1, len(main))]...)
	}
	for i, e := range l.events {
		e.Number = i + 1
	}
	l.markRewinds()
	l.listTurns()
	for _, t := range l.threads[1:] {
		l.settleAgent(t)
	}
	l.sortHistory()
	l.sortRuns()
	l.shown = l.withExtras()
}

// placeAgents orders the subagents' events. Timestamps are not always in order, so they count only within the bounds
// that the launching call sets; and within the main file, lines count instead.
func (l *loader) placeAgents() (map[*event]place, []*event) {
	if len(l.threads) == 1 {
		return nil, nil
	}
	main := l.main.events
	times, lines := make([]int64, len(main)), make([]int, len(main))
	for i, e := range main {
		times[i], lines[i] = max(e.Time.UnixMilli(), times[max(i-1, 0)]), max(e.Line, lines[max(i-1, 0)])
	}
	places, others := map[*event]place{}, []*event(nil)
	for _, t := range l.threads[1:] {
		floor, ceiling := place{slot: min(1, len(main))}, (*place)(nil)
		if x := t.launch; x != nil && x.thread == l.main {
			floor.slot = x.pre.Number + 1
			if x.post != nil && !x.async {
				ceiling = &place{slot: x.post.Number}
			}
		} else if x != nil {
			floor = places[x.pre]
			if x.post != nil && !x.async {
				ceiling = new(places[x.post])
			}
		}
		for _, e := range t.events {
			at := place{sort.Search(len(main), func(i int) bool { return times[i] > e.Time.UnixMilli() }), e.Time}
			if t.ix == l.main.ix {
				at.slot = sort.SearchInts(lines, e.Line)
			}
			if t.summariser {
				at.slot = withinCompaction(main, at.slot)
			}
			if ceiling != nil {
				at.slot = min(at.slot, ceiling.slot)
				if !ceiling.time.IsZero() && at.compare(*ceiling) >= 0 {
					at.time = ceiling.time.Add(-time.Nanosecond)
				}
			}
			floor = later(floor, at)
			if e.Name == core.SubagentStop {
				ceiling = nil // a later call may resume it
			}
			places[e], others = floor, append(others, e)
		}
	}
	slices.SortStableFunc(others, func(a, b *event) int { return places[a].compare(places[b]) })
	return places, others
}

// withinCompaction moves a slot behind the next PreCompact of its turn. The summary is written before the boundary
// that the PreCompact is derived from, but after that event fired.
func withinCompaction(main []*event, slot int) int {
	for i := slot; i < len(main) && main[i].Name != core.UserPromptSubmit; i++ {
		if main[i].Name == core.PreCompact {
			return i + 1
		}
	}
	return slot
}

func (l *loader) markRewinds() {
	main := l.main.events
	depth := make([]int32, len(main)+1)
	for _, span := range l.threads[0].abandoned {
		depth[span[0]]++
		depth[span[1]]--
		r := rewind{main[span[0]].Number, len(l.events) + 1}
		if span[1] < len(main) {
			r.to = main[span[1]].Number
		}
		l.rewinds = append(l.rewinds, r)
	}
	for i, e := range main {
		e.Rewound = depth[i] > 0
		depth[i+1] += depth[i]
	}
}

func (l *loader) listTurns() {
	main, openings := l.main.events, l.threads[0].openings
	for _, e := range l.events {
		title, opens := openingTitle, len(l.turns) == 0
		for ; len(openings) > 0 && openings[0].event < len(main) &&
			main[openings[0].event] == e; openings = openings[1:] {
			title, opens = openings[0].title, true
		}
		if opens {
			l.turns = append(l.turns, core.Turn{
				Title: title, First: e.Number, Rewound: e.Rewound, Injected: e.Injected,
			})
		}
		e.Turn = len(l.turns) - 1
	}
}

// settleAgent fills in what an agent's events take from the main thread, and notes how its file grew.
func (l *loader) settleAgent(t *deriver) {
	for _, e := range t.events {
		if t.launch != nil {
			e.Rewound = t.launch.pre.Rewound
		}
		if t.ownFile {
			t.ix.stages = append(t.ix.stages, stage{int32(e.Number), e.cut}, stage{int32(e.Number + 1), e.cutAfter()})
		}
		if t.ix != l.main.ix && !core.ReadsAgentTranscript(e.Name) || t.fileless && e.Name == core.SubagentStart {
			e.cut = int32(l.mainAt(e).Len())
		}
		if before := l.mainBefore(e); before != nil && e.env.Mode == "" && before.env.Mode != "" {
			e.env = new(*e.env)
			e.env.Mode = before.env.Mode
		}
	}
}

// mainBefore is the main thread's last event up to e, or nil.
func (s *session) mainBefore(e *event) *event {
	if i := sort.Search(len(s.main.events), func(i int) bool { return s.main.events[i].Number > e.Number }); i > 0 {
		return s.main.events[i-1]
	}
	return nil
}

// mainAt is the session's own transcript as it stood at e, which may be a subagent's event.
func (s *session) mainAt(e *event) core.Transcript {
	var lines int32
	switch before := s.mainBefore(e); {
	case e.thread == s.main:
		lines = e.cut
	case before != nil:
		lines = before.cutAfter()
	}
	return s.main.ix.cut(int(lines), e.Number)
}

// cutAfter is how many lines the thread's file had once the event's hooks had run, and its own record was written.
func (e *event) cutAfter() int32 {
	if lines := e.thread.ix.lines; int(e.cut) < len(lines) && int(lines[e.cut].number) == e.Line {
		return e.cut + 1
	}
	return e.cut
}

func numberOf(e *event) int {
	if e == nil {
		return 0
	}
	return e.Number
}

// sortHistory puts the lists that were made thread by thread into the order of the events.
func (l *loader) sortHistory() {
	slices.SortStableFunc(l.refused, func(a, b refusedCall) int { return numberOf(a.after) - numberOf(b.after) })
	slices.SortStableFunc(l.marks, func(a, b mark) int { return numberOf(a.after) - numberOf(b.after) })
	for _, c := range l.refused {
		l.unhooked = append(l.unhooked, core.Unhooked{
			After: numberOf(c.after), Tool: c.Name, ToolUseID: c.ID, AgentID: c.thread.agent,
			Target: c.Label(l.root), Why: c.refusal(), Line: c.line,
		})
	}
}

// sortRuns groups the hook records by event. It uses a counting sort, since they can be most of a file.
func (l *loader) sortRuns() {
	next := make([]int32, len(l.events)+2)
	for _, a := range l.attached {
		next[a.event.Number+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	l.runs = make([]hookRecord, len(l.attached))
	for _, a := range l.attached {
		l.runs[next[a.event.Number]] = hookRecordOf(a.record)
		next[a.event.Number]++
	}
	l.runEnds = next
}
