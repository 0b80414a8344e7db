package history

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// A tally counts the recorded runs of one session, event by event.
type tally struct {
	records records
	session *Session
	places  bool               // each record keeps its events
	threads map[string]*thread // by agent id
	seed    maphash.Seed
	runs    []sessions.HookRun // of the latest event; the next one's take their place
}

// A thread is what the findings need to remember of the main agent, or of one subagent.
type thread struct {
	// streaks has the stops at which each hook has sent the agent back since it last came to rest.
	streaks map[*Record]*Place
	// copies has the events at which the model was given each text, since its context was last emptied.
	copies map[textKey]*Place
}

type textKey struct {
	by   *Record
	hash uint64
}

func newTally(session *Session, places bool) *tally {
	return &tally{records{}, session, places, map[string]*thread{}, maphash.MakeSeed(), nil}
}

// count takes in the next event. It calls decide only if a run there names no hook.
func (t *tally) count(ev *sessions.Event, decide func() []replay.Decision) {
	t.runs = ev.AppendRecorded(t.runs[:0])
	runs := t.runs
	if th := t.threads[ev.AgentID]; th != nil {
		th.forget(ev, runs)
	}
	if len(runs) == 0 {
		return
	}
	owners := make([]*Record, len(runs))
	for i, run := range runs {
		owners[i] = t.owner(ev.Name, run, runs, decide)
	}
	for i, run := range runs {
		r := owners[i]
		// A record that names no hook can be a further trace of a run that another record names.
		again := false
		for j, other := range runs {
			again = again || run.Command == "" && r.Command != "" && owners[j] == r && (other.Command != "" || j < i)
		}
		if !again {
			r.Runs++
		}
		t.countRun(r, ev, run)
	}
	if slices.ContainsFunc(runs, saidSomething) {
		for _, text := range ev.Delivered() {
			t.countText(t.author(ev.Name, text, runs, owners), ev, text)
		}
	}
}

func saidSomething(run sessions.HookRun) bool {
	return run.Outcome != sessions.RunStarted && run.Outcome != sessions.RunSuccess
}

func sendsBack(run sessions.HookRun) bool {
	return !run.Async && (run.Outcome == sessions.RunBlocked || run.Outcome == sessions.RunContext)
}

// forget ends the streaks when the agent comes to rest, and the copies when its context is emptied.
func (th *thread) forget(ev *sessions.Event, runs []sessions.HookRun) {
	switch {
	case ev.Name == sessions.UserPromptSubmit && !ev.Injected,
		sessions.IsStop(ev.Name) && !slices.ContainsFunc(runs, sendsBack):
		clear(th.streaks)
	case ev.Name == sessions.PreCompact:
		clear(th.copies)
	}
}

func (t *tally) thread(ev *sessions.Event) *thread {
	if t.threads[ev.AgentID] == nil {
		t.threads[ev.AgentID] = &thread{map[*Record]*Place{}, map[textKey]*Place{}}
	}
	return t.threads[ev.AgentID]
}

// owner is the record that a run belongs in. One that names no hook goes to a hook only on proof: it is the only
// one that the client says it started, or the only one that replies the same when it is run again.
func (t *tally) owner(
	event string, run sessions.HookRun, all []sessions.HookRun, decide func() []replay.Decision,
) *Record {
	if run.Command != "" {
		return t.records.of(event, run.Command)
	}
	named := slices.DeleteFunc(slices.Clone(all), func(other sessions.HookRun) bool { return other.Command == "" })
	if len(named) == 1 && named[0].Outcome == sessions.RunStarted && !run.Async {
		return t.records.of(event, named[0].Command)
	}
	var suspects, proven []string
	for _, d := range decide() {
		command := settings.RecordedAs(d.Hook)
		switch {
		case command == "" || d.Outcome == replay.Skipped || d.Silent:
		case settings.Reproduces(&d, run):
			suspects, proven = append(suspects, commandName(command)), append(proven, command)
		case run.Outcome == sessions.RunChanged || !slices.ContainsFunc(d.Recorded, namedEnd):
			suspects = append(suspects, commandName(command))
		}
	}
	if len(proven) == 1 {
		return t.records.of(event, proven[0])
	}
	r := t.records.of(event, "")
	r.suspect(suspects...)
	return r
}

// namedEnd reports whether a run tells how a hook that it names ended.
func namedEnd(run sessions.HookRun) bool {
	return run.Command != "" && run.Outcome != sessions.RunStarted
}

// author is the record of the run that made a text.
func (t *tally) author(event string, text sessions.Delivery, runs []sessions.HookRun, owners []*Record) *Record {
	if text.Command != "" {
		return t.records.of(event, text.Command)
	}
	i := slices.IndexFunc(runs, func(run sessions.HookRun) bool {
		return strings.Contains(run.Message, text.Text) || strings.Contains(run.Context, text.Text) ||
			strings.Contains(run.ForPerson, text.Text)
	})
	if i < 0 {
		i = slices.IndexFunc(runs, saidSomething)
	}
	return owners[i]
}

func (t *tally) countRun(r *Record, ev *sessions.Event, run sessions.HookRun) {
	r.prompt = r.prompt || run.Prompt
	if t.places {
		if r.Places == nil {
			r.Places = []Place{{Session: t.session}}
		}
		r.Places[0].note(ev)
	}
	ms := int(min(run.Duration.Milliseconds(), math.MaxInt32))
	if ms > 0 {
		r.durations = append(r.durations, int32(ms))
	}
	if run.Blocks() {
		r.Blocked++
	}
	switch {
	case run.TimedOut:
		r.Timeouts++
		r.sign(Timeout).note(t.at(ev), 1, ms)
	case run.Outcome == sessions.RunError:
		r.Errors++
		if !run.Async && (run.ExitCode != nil || run.Stderr != "") { // or else the person may have interrupted it
			r.sign(FailingOpen).note(t.at(ev), 1, 0)
		}
	}
	if run.Unseen && clients.Of(ev).CanWarn(ev.Name) { // elsewhere no reply could have reached the model
		r.sign(UnseenOutput).note(t.at(ev), 1, len(run.Stdout))
	}
	if ms >= slowUsually && !run.TimedOut && !run.Async {
		r.sign(Slow).note(t.at(ev), 1, ms)
	}
	if sessions.IsStop(ev.Name) && sendsBack(run) {
		streak := extend(t.thread(ev).streaks, r, t.session, ev)
		r.sign(StopLoop).noteSeries(*streak, loopStops)
	}
}

func (t *tally) countText(r *Record, ev *sessions.Event, text sessions.Delivery) {
	size := py.Len(text.Text)
	if text.Clipped == 0 {
		r.Chars += size
	} else {
		r.Chars += text.Chars - text.Clipped // the client's note around the preview is not the hook's text
		if s := r.sign(CutContext); s.note(t.at(ev), 1, text.Clipped) {
			s.size = text.Chars
		}
	}
	if text.Kind != sessions.DeliveredContext || sessions.IsStop(ev.Name) {
		return
	}
	// The note of a cut has a new path each time, so its preview stands for it.
	key := textKey{r, maphash.String(t.seed, cmp.Or(text.Preview, text.Text))}
	copies, enough := extend(t.thread(ev).copies, key, t.session, ev), repeats
	if size >= longText {
		enough = longRepeats
	}
	if s := r.sign(RepeatedContext); s.noteSeries(*copies, enough) {
		s.size = size
	}
}

func (t *tally) at(ev *sessions.Event) Place {
	return Place{t.session, []int32{int32(ev.Position)}, ev.ID()}
}

// extend adds an event to one of several series.
func extend[K comparable](series map[K]*Place, key K, session *Session, ev *sessions.Event) *Place {
	if series[key] == nil {
		series[key] = &Place{Session: session}
	}
	series[key].note(ev)
	return series[key]
}

// note adds an event, unless it is the latest one already.
func (p *Place) note(ev *sessions.Event) {
	if len(p.Events) == 0 {
		p.First = ev.ID()
	}
	if n := len(p.Events); n == 0 || p.Events[n-1] != int32(ev.Position) {
		p.Events = append(p.Events, int32(ev.Position))
	}
}
