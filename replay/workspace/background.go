package workspace

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
)

// Restarted says that a new replay has taken the place of Earlier. NewHooks means that a reload led to it, and
// otherwise a choice did.
type Restarted struct {
	Earlier  *playback.Run
	NewHooks bool
}

// A baseline is the replay before the current one. It stays open until the two have been compared.
type baseline struct {
	run        *playback.Run
	hooks      *HookSet             // the run's, if a reload has replaced them
	comparison *playback.Comparison // nil when there is nothing left to compare
	cause      string               // of the new replay, until the comparison begins
}

func (b baseline) release() {
	b.run.Close()
	_ = b.hooks.close() // nothing is left to do about a failure
}

// Comparing reports whether the replay has yet to be compared with the one before it.
func (w *Workspace) Comparing() bool { return w.baseline.comparison != nil }

// play replays the current run batch by batch, and then calls finished, unless another run has taken its place.
func (w *Workspace) play(finished func()) {
	run := w.run
	next := run.Next()
	if next == nil {
		finished()
		return
	}
	w.owner.Go(func() Step {
		batch := next()
		return func() {
			from := run.Done()
			if run == w.run && run.Accept(batch) {
				w.owner.Hear(Replayed{from})
				w.startWaiting()
				w.play(finished)
			}
		}
	})
}

// restart begins a replay with the current hooks and choices. Given a cause, such as "Flip undone", it marks the
// events that change. The retired hooks, if any, are closed with the earlier replay.
func (w *Workspace) restart(cause string, retired *HookSet) {
	earlier, older := w.run, w.baseline
	w.run = w.config.newRun(w.session, w.hooks, &w.choices)
	w.baseline = baseline{run: earlier, hooks: retired}
	w.owner.Hear(Restarted{Earlier: earlier, NewHooks: retired != nil})
	if cause == "" || w.run.Finished() {
		w.play(func() {})
		w.dropBaseline()
	} else {
		w.baseline.comparison, w.baseline.cause = playback.Compare(earlier, w.run), cause
		w.play(w.proceed)
	}
	w.later(older.release)
}

// proceed begins the work that was waiting. The comparison waits for a job too, so that it sees what an edit changes.
func (w *Workspace) proceed() {
	w.startWaiting()
	if cause := w.baseline.cause; cause != "" && w.run.Finished() && w.commands.job == nil {
		w.baseline.cause = ""
		w.compare(cause)
	}
}

func (w *Workspace) dropBaseline() {
	w.later(w.baseline.release)
	w.baseline = baseline{}
}

// compare finds the changes batch by batch, unless another restart comes between.
func (w *Workspace) compare(cause string) {
	comparison := w.baseline.comparison
	if comparison.Finished() {
		w.dropBaseline()
		w.owner.Hear(Compared{cause})
		return
	}
	next := comparison.Next()
	w.owner.Go(func() Step {
		batch := next()
		return func() {
			if w.baseline.comparison.Accept(batch) {
				w.compare(cause)
			}
		}
	})
}

// tellUnused adds a notice for each --fire or --pass whose hook did not get as far as asking the model.
func (w *Workspace) tellUnused() {
	var unused []string
	for choice, fires := range w.run.Engine.Options().Verdicts.Chosen {
		ev := w.run.Events()[choice.Event-1]
		for i, mark := range w.run.Marks(ev) {
			if w.run.Listeners(ev)[i].Name == choice.Hook && !mark.Asked {
				unused = append(unused, outcome.Idle(choice.Hook, ev.ID(), fires, mark.Reason.String()))
			}
		}
	}
	if len(unused) > 0 {
		slices.Sort(unused)
		w.notices = append(w.notices, unused...)
		w.say(unused[0])
	}
}

// Cancellable reports whether the replay is under way in another process, which [Workspace.Cancel] can end.
func (w *Workspace) Cancellable() bool {
	elsewhere := func(h *replay.Hook) bool { return h.Decider != nil }
	return w.run != nil && !w.run.Finished() && slices.ContainsFunc(w.hooks.Hooks, elsewhere)
}

// Cancel ends that process. Its hooks are unknown at the events that it has not come to, until the next replay.
func (w *Workspace) Cancel() {
	w.run.Engine.Interrupt()
	w.dropBaseline() // what was not decided has not changed
	w.say("Cancelled: Python hooks are unknown from here on, until R replays them")
}
