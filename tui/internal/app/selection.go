package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// selection is the choice of hook, and how far the panes have caught up. The choice of event is the timeline's cursor.
type selection struct {
	pinned    *replay.Hook // the user's choice, shown wherever it listens
	spot      spot
	seeking   bool // no key has been pressed, so the replay may still pick where to start
	preparing bool
	revision  int // counts the times that commands have changed a decision
	shown     target
	result    *replay.Result // of shown
}

// A target says what the panes should show.
type target struct {
	event    *sessions.Event
	run      *playback.Run // nil until the replay has come to the event
	hook     int           // among the event's listeners; -1 if there are none
	revision int
}

const notReplayed = "The replay has not come this far yet"

// whyNoHook is for a target without a hook.
func (t target) whyNoHook() string {
	if t.run == nil {
		return notReplayed
	}
	return "No hook listens to " + t.event.Name
}

type preparedMsg struct {
	target target
	result *replay.Result
	shows  []func()
}

func (m *model) target() target {
	t := target{event: m.timeline.Event(), hook: -1, revision: m.selection.revision}
	if t.event == nil || m.run == nil || t.event.Number > m.run.Done() {
		return t
	}
	t.run = m.run
	if t.hook = m.chosenHook(t); t.hook < 0 {
		t.hook = mostNotable(m.run.Marks(t.event))
	}
	return t
}

// mostNotable is the index of the first mark that none outdoes, or -1.
func mostNotable(marks []playback.Mark) int {
	best := -1
	for i, mark := range marks {
		if best < 0 || mark.Kind > marks[best].Kind || mark.Kind == marks[best].Kind && mark.Near && !marks[best].Near {
			best = i
		}
	}
	return best
}

// follow prepares the panes for the current target. One job runs at a time, so a held key skips the events that
// it has already passed, and never builds a queue.
func (m *model) follow() tea.Cmd {
	s, t := &m.selection, m.target()
	if s.preparing || t == s.shown || t.event == nil {
		return nil
	}
	if t.run == nil && t.event == s.shown.event && s.shown.run != nil {
		return nil // the earlier replay stays in view, and keeps its scroll, until the new one has come this far
	}
	s.preparing = true
	at, panes := pane.Moment{Session: m.session, Event: t.event, Again: s.again(t)}, m.panes
	if t.event == s.shown.event && t.run == s.shown.run && t.revision == s.shown.revision {
		at.Result = s.result
	}
	return func() tea.Msg {
		if at.Result == nil && t.run != nil {
			at.Result = t.run.Engine.Explain(t.event)
		}
		return prepare(panes[:], t, at)
	}
}

func prepare(panes []pane.Pane, t target, at pane.Moment) preparedMsg {
	if t.hook >= 0 {
		at.Decision = &at.Result.Decisions[t.hook]
	}
	msg := preparedMsg{target: t, result: at.Result}
	for _, p := range panes {
		if follower, ok := p.(pane.Follower); ok {
			msg.shows = append(msg.shows, follower.Prepare(at))
		}
	}
	return msg
}

// again reports whether t is what is showing, as a later replay has it.
func (s *selection) again(t target) bool {
	was := s.shown
	if t.event != was.event || t.run == was.run || t.hook < 0 || was.hook < 0 {
		return false
	}
	return replay.Pair(was.run.Engine.Hooks(), t.run.Engine.Hooks())[was.run.Listeners(t.event)[was.hook]] == t.run.Listeners(t.event)[t.hook]
}

func (m *model) prepared(msg preparedMsg) {
	s := &m.selection
	if s.preparing = false; msg.target != m.target() {
		return
	}
	s.shown, s.result = msg.target, msg.result
	for _, show := range msg.shows {
		show()
	}
}

func (m *model) selectAt(msg pane.SelectMsg) tea.Cmd {
	if msg.Event < 1 || msg.Event > len(m.session.Events()) {
		return pane.Toast("This session does not hold that event")
	}
	if m.visit(spot{msg.Event, msg.Hook}); msg.Hook != nil {
		m.selection.pinned = msg.Hook
	}
	return nil
}

// stepHook pins the next hook that listens to the event, or the previous one.
func (m *model) stepHook(step int) tea.Cmd {
	t := m.target()
	switch {
	case t.event == nil:
		return nil
	case t.hook < 0:
		return pane.Toast(t.whyNoHook())
	}
	hooks := t.run.Listeners(t.event)
	m.selection.spot = spot{t.event.Number, hooks[(t.hook+step+len(hooks))%len(hooks)]}
	if m.selection.pinned = m.selection.spot.hook; len(hooks) == 1 {
		return pane.Toast("No other hook listens to " + t.event.Name)
	}
	return nil
}

// seek opens on the first event after from where something happened, for the hook asked for if there is one.
// Among those replayed together, an edit is preferred, since it gives every pane something to show.
func (m *model) seek(from int) {
	pinned := m.selection.pinned
	wanted := func(hook *replay.Hook, mark playback.Mark) bool {
		return acted(mark) && (pinned == nil || hook == pinned)
	}
	first, _ := m.run.Find(from, 1, wanted)
	for ev := first; ev != nil && pinned == nil; ev, _ = m.run.Find(ev.Number, 1, wanted) {
		if ev.Path() != "" {
			first = ev
			break
		}
	}
	if first == nil && pinned != nil && m.run.Finished() && !pinned.Listens(m.timeline.Event().Name) {
		if first, _ = m.run.Find(0, 1, func(hook *replay.Hook, _ playback.Mark) bool { return hook == pinned }); first == nil {
			m.toast = pinned.Name + " listens to no event of this session"
		}
	}
	if first != nil {
		m.timeline.Select(first.Number)
		m.selection.seeking = false
	}
}
