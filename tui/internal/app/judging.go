package app

import (
	"context"
	"fmt"
	"maps"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/tui/internal/ask"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/playback"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// judging is the one question to the model that may be under way.
type judging struct {
	cancel  context.CancelFunc // nil when there is none
	working sync.Mutex
}

func (j *judging) busy() bool { return j.cancel != nil }

// start does work off the UI goroutine.
func (j *judging) start(work func(ctx context.Context) tea.Msg) tea.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	j.cancel = cancel
	return func() tea.Msg {
		j.working.Lock()
		defer j.working.Unlock()
		return work(ctx)
	}
}

// done reports whether the work was left to finish.
func (j *judging) done(ctx context.Context) bool {
	finished := ctx.Err() == nil
	j.cancel()
	j.cancel = nil
	return finished
}

// close returns once no judge is running.
func (j *judging) close() {
	if j.busy() {
		j.cancel()
	}
	j.working.Lock()
	defer j.working.Unlock()
}

// judgeMsg is the next step of a question, taken on the UI goroutine.
type judgeMsg func() tea.Cmd

// A question is for one hook at one event of one replay.
type question struct {
	ask.Job
	run     *playback.Run
	version int // of the hooks
}

const askCancelled = "The question to the model was cancelled"

func (m *model) askModel() tea.Cmd {
	t := m.target()
	d, refusal := m.revisable(t)
	switch {
	case m.judging.busy():
		m.judging.cancel()
		return nil
	case m.config.Judge == nil:
		return pane.Toast("There is no judge to ask")
	case refusal != nil:
		return refusal
	case !d.Hook.AsksModel():
		return pane.Toast("This hook asks no model")
	case !d.Asked():
		return pane.Toast("The hook did not get as far as a prompt here, so there is nothing to ask")
	}
	o, choice := m.run.Engine.Options(), replay.Choice{Hook: d.Hook.Name, Event: t.event.Number}
	if o.Verdicts.Default == replay.VerdictsAsk && o.Verdicts.AskOnly == (replay.Choice{}) {
		o.Verdicts.Default = replay.VerdictsPass // an unanswered prompt leaves no fire
	}
	o.Verdicts.AskOnly, o.Verdicts.Chosen, o.Verdicts.Answers = choice, without(o.Verdicts.Chosen, choice), without(o.Verdicts.Answers, choice)
	q := question{ask.Job{Judge: *m.config.Judge, Hooks: m.run.Engine.Hooks(), Options: o, Events: m.session.Events()}, m.run, m.live.version}
	m.selection.pinned = d.Hook
	return m.judging.start(func(ctx context.Context) tea.Msg {
		plan := q.Plan(ctx)
		return judgeMsg(func() tea.Cmd { return m.confirmQuestion(q, plan, m.judging.done(ctx)) })
	})
}

func without[V any](set map[replay.Choice]V, choice replay.Choice) map[replay.Choice]V {
	rest := map[replay.Choice]V{}
	maps.Copy(rest, set)
	delete(rest, choice)
	return rest
}

func (m *model) confirmQuestion(q question, plan ask.Plan, finished bool) tea.Cmd {
	choice := q.Options.Verdicts.AskOnly
	switch {
	case !finished || len(m.overlays) > 0:
		return pane.Toast(askCancelled)
	case plan.Err != nil:
		return pane.Toast("Nothing was asked: " + plan.Err.Error())
	case plan.Calls+plan.Cached == 0:
		return pane.Toast("Nothing was asked: a step before the model is unknown")
	case plan.Calls == 0:
		q.Judge.MaxCalls = -1 // nobody has agreed to one
		return m.putQuestion(q)
	}
	lead := fmt.Sprintf("For %s at event %d, this sends %s, unmasked, and retries up to twice after a bad reply. It calls:",
		choice.Hook, choice.Event, display.Count(plan.Calls, "prompt"))
	confirmed := func() tea.Msg { return judgeMsg(func() tea.Cmd { return m.putQuestion(q) }) }
	m.overlays = append(m.overlays, sheet.Confirm("Ask the model?", lead, plan.Judges, "ask", confirmed))
	return nil
}

func (m *model) putQuestion(q question) tea.Cmd {
	if q.run != m.run || m.judging.busy() || m.tail.renumbering() {
		return pane.Toast("Nothing was asked: the replay changed meanwhile. Press @ again")
	}
	return m.judging.start(func(ctx context.Context) tea.Msg {
		answers, _ := q.Run(ctx)
		return judgeMsg(func() tea.Cmd { return m.answered(q, answers[q.Options.Verdicts.AskOnly], m.judging.done(ctx)) })
	})
}

// answered keeps the flips that were made meanwhile. An answer holds only for its own prompt, so it cannot go astray.
func (m *model) answered(q question, answers []replay.Answer, finished bool) tea.Cmd {
	switch {
	case !finished || len(answers) == 0:
		return pane.Toast(askCancelled)
	case q.version != m.live.version || m.live.brokenPython():
		return pane.Toast("The answer is not shown: the hooks changed meanwhile. Press @ again")
	}
	cause := "The model answered"
	if last := answers[len(answers)-1]; len(last.Attempts) == 0 {
		return pane.Toast("No verdict: " + last.Withheld)
	} else if last.Attempts[len(last.Attempts)-1].Error != "" {
		cause = "The judge gave no verdict"
	}
	o, choice := m.run.Engine.Options(), q.Options.Verdicts.AskOnly
	o.Verdicts.Chosen, o.Verdicts.Answers = without(o.Verdicts.Chosen, choice), without(o.Verdicts.Answers, choice)
	o.Verdicts.Answers[choice] = answers
	return m.restartWith(o, cause)
}
