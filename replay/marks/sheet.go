package marks

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// The grades of a mark.
const (
	Hit        = "hit"         // it should fire, and does
	Miss       = "miss"        // it should fire, and does not
	FalseAlarm = "false_alarm" // it should not fire, and does
	Quiet      = "quiet"       // it should not fire, and does not
	Unknown    = "unknown"     // what the hook does there is not known
)

// Result is how a hook did at one mark.
type Result struct {
	Hook       string `json:"hook"`
	Transcript string `json:"session"`
	Event      string `json:"event"`
	Should     string `json:"should"`
	Grade      string `json:"grade"`
	// Why says what the hook did, or why that is not known.
	Why string `json:"why,omitempty"`
}

// Report counts the grades of one version of the hooks. Its JSON is that of the commands.
type Report struct {
	Hits        int      `json:"hits"`
	Misses      int      `json:"misses"`
	FalseAlarms int      `json:"false_alarms"`
	Quiet       int      `json:"quiet"`
	Unknown     int      `json:"unknown"`
	Results     []Result `json:"results"`
}

// Sheet grades one version of the hooks. It is safe for concurrent use, and a nil one has no marks.
type Sheet struct {
	hooks   []*replay.Hook // that of each mark, or nil
	byPlace map[Place][]int

	mu      sync.Mutex
	results []Result
}

// NewSheet makes a sheet for the hooks. A mark that names none of them goes to the counterpart of the hook that it
// names in another version, if there is one.
func NewSheet(all []Mark, hooks, other []*replay.Hook) *Sheet {
	s, counterparts := &Sheet{byPlace: map[Place][]int{}}, replay.Pair(other, hooks)
	for i, m := range all {
		h := cmp.Or(m.Hook.In(hooks), counterparts[m.Hook.In(other)], m.Hook.inRenamedFile(hooks, other))
		r := Result{m.Hook.Name, m.Transcript, m.Event, m.Should, Unknown, "no such hook is loaded"}
		if h != nil {
			r.Hook, r.Why = h.Name, fmt.Sprintf("no session that was replayed has this %q event", m.Place.Name)
			s.byPlace[m.Place] = append(s.byPlace[m.Place], i)
		}
		s.hooks, s.results = append(s.hooks, h), append(s.results, r)
	}
	return s
}

// Has reports whether the hook has a mark at that event.
func (s *Sheet) Has(session *sessions.Session, ev *sessions.Event, h *replay.Hook) bool {
	return s != nil && slices.ContainsFunc(s.byPlace[PlaceOf(session, ev)], func(i int) bool { return s.hooks[i] == h })
}

// Grade grades the marks at the event that an engine has just decided.
func (s *Sheet) Grade(session *sessions.Session, engine *replay.Engine, result *replay.Result) {
	if s == nil {
		return
	}
	for _, i := range s.byPlace[PlaceOf(session, result.Event)] {
		fired, known, why := false, true, "it does not listen to this event"
		for _, d := range engine.Explain(result.Event).Decisions {
			if d.Hook == s.hooks[i] {
				fired, known, why = conduct(d, engine.Options().Verdicts.Default)
			}
		}
		s.mu.Lock()
		r := &s.results[i]
		r.Event, r.Grade, r.Why = result.Event.ID().String(), grade(r.Should, fired, known), why
		s.mu.Unlock()
	}
}

// conduct says what a hook did. A verdict that was assumed is a guess, unless the user asked for it to be assumed.
func conduct(d replay.Decision, verdicts string) (fired, known bool, why string) {
	chosen := verdicts == replay.VerdictsPass || verdicts == replay.VerdictsFire
	switch {
	case d.Outcome == replay.Unknown || d.Outcome == replay.Error:
		return false, false, d.Detail
	case d.Verdict != nil && d.Verdict.Origin == replay.OriginAssumed && !chosen:
		return false, false, "the model decides here; ask it with --verdict ask"
	case d.Outcome == replay.Skipped:
		return false, true, "skipped by " + string(d.Reason) + ": " + d.Detail
	case d.Outcome == replay.Fired:
		return true, true, "it fired: " + d.Message
	}
	return false, true, "it let the event through"
}

func grade(should string, fired, known bool) string {
	switch {
	case !known:
		return Unknown
	case should == Fire && fired:
		return Hit
	case should == Fire:
		return Miss
	case fired:
		return FalseAlarm
	}
	return Quiet
}

// Report adds up the grades so far. It is nil for a nil sheet.
func (s *Sheet) Report() *Report {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &Report{Results: append([]Result{}, s.results...)}
	counts := map[string]*int{
		Hit: &r.Hits, Miss: &r.Misses, FalseAlarm: &r.FalseAlarms, Quiet: &r.Quiet, Unknown: &r.Unknown,
	}
	for _, result := range r.Results {
		*counts[result.Grade]++
	}
	return r
}
