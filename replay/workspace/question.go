package workspace

import (
	"context"
	"sync"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/ask"
	"github.com/hooktui/hooktui/replay/workspace/playback"
)

// Cancelled is the [Remark] about a question that was not put, or whose answer was not awaited.
const Cancelled = "The question to the model was cancelled"

// A Question asks the real model for the verdict of one hook at one event. The owner hears of one that needs calls,
// and passes it to [Workspace.Put] once the user has agreed to its Plan.
type Question struct {
	replay.Choice
	Plan ask.Plan

	job   ask.Job
	run   *playback.Run
	hooks *HookSet
}

// questions is the state of the one question that may be under way.
type questions struct {
	cancel  context.CancelFunc // nil when there is none
	working sync.Mutex
}

// close returns once no judge is running.
func (q *questions) close() {
	if q.cancel != nil {
		q.cancel()
	}
	q.working.Lock()
	defer q.working.Unlock()
}

// Asking reports whether a question is under way.
func (w *Workspace) Asking() bool { return w.questions.cancel != nil || w.reloader.first.cancel != nil }

// CancelQuestion ends the question that is under way.
func (w *Workspace) CancelQuestion() {
	for _, cancel := range []context.CancelFunc{w.questions.cancel, w.reloader.first.cancel} {
		if cancel != nil {
			cancel()
		}
	}
}

// CanAsk reports whether the workspace has a judge.
func (w *Workspace) CanAsk() bool { return w.config.Judge != nil }

// cancellable is Owner.Go for the work of a question. The step is not taken if the question was cancelled meanwhile.
func (w *Workspace) cancellable(work func(context.Context) Step) {
	q := &w.questions
	ctx, cancel := context.WithCancel(context.Background())
	q.cancel = cancel
	w.owner.Go(func() Step {
		q.working.Lock()
		defer q.working.Unlock()
		step := work(ctx)
		return func() {
			defer cancel()
			q.cancel = nil
			if ctx.Err() != nil {
				w.say(Cancelled)
			} else {
				step()
			}
		}
	})
}

// Ask begins a question about a decision at the event with that number. It calls no model: an answer from the cache
// is used at once, and otherwise the owner hears a [Question]. Ask reports whether it began; if not, the owner has
// heard why.
func (w *Workspace) Ask(d *replay.Decision, event int) bool {
	switch {
	case !w.canRestart():
		return false
	case !d.Hook.AsksModel():
		w.say("This hook asks no model")
		return false
	case !d.Asked():
		w.say("The hook did not get as far as a prompt here, so there is nothing to ask")
		return false
	}
	q := Question{Choice: replay.Choice{Hook: d.Hook.Name, Event: event}, run: w.run, hooks: w.hooks}
	o := w.choices.options()
	if o.Verdicts.Default == replay.VerdictsAsk && o.Verdicts.AskOnly == (replay.Choice{}) {
		o.Verdicts.Default = replay.VerdictsPass // an unanswered prompt leaves no fire
	}
	o.Verdicts.AskOnly = q.Choice
	delete(o.Verdicts.Chosen, q.Choice)
	delete(o.Verdicts.Answers, q.Choice)
	q.job = ask.Job{Judge: *w.config.Judge, Hooks: w.hooks.Hooks, Options: o, Events: w.session.Events()}
	w.cancellable(func(ctx context.Context) Step {
		q.Plan = q.job.Plan(ctx)
		return func() { w.planned(q) }
	})
	return true
}

func (w *Workspace) planned(q Question) {
	switch {
	case q.Plan.Err != nil:
		w.say("Nothing was asked: " + q.Plan.Err.Error())
	case q.Plan.Calls+q.Plan.Cached == 0:
		w.say("Nothing was asked: a step before the model is unknown")
	case q.Plan.Calls == 0:
		q.job.Judge.MaxCalls = -1 // nobody has agreed to a call
		w.Put(q)
	default:
		w.owner.Hear(q)
	}
}

// Put sends a question to the model, and replays the session with the answer.
func (w *Workspace) Put(q Question) {
	if q.run != w.run || w.Asking() || w.growing.renumbering() {
		w.say("Nothing was asked: the replay changed meanwhile. Press @ again")
		return
	}
	w.cancellable(func(ctx context.Context) Step {
		answers, _ := q.job.Run(ctx)
		return func() { w.answered(q, answers[q.Choice]) }
	})
}

// answered keeps the flips that were made meanwhile. An answer holds only for its own prompt, so it cannot go astray.
func (w *Workspace) answered(q Question, answers []replay.Answer) {
	if len(answers) == 0 {
		w.say(Cancelled)
		return
	}
	last, cause := answers[len(answers)-1], "The model answered"
	switch {
	case q.hooks != w.hooks || w.reloader.brokenPython():
		w.say("The answer is not shown: the hooks changed meanwhile. Press @ again")
		return
	case len(last.Attempts) == 0:
		w.say("No verdict: " + last.Withheld)
		return
	case last.Attempts[len(last.Attempts)-1].Error != "":
		cause = "The judge gave no verdict"
	}
	at := w.choices.site(q.Choice)
	delete(w.choices.flips, at)
	w.choices.answers[at] = answers
	w.restart(cause, nil)
}
