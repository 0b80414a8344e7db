package workspace

import (
	"context"
	"os/exec"
	"slices"
	"time"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// A Job is one hook's command at work: at one event, or at every event that the hook matches if Event is nil.
type Job struct {
	settings.Request
	Began  time.Time
	Output Tail
	// Done counts the runs that have ended, of Total. Differing counts those that disagree with the record.
	Done, Total, Differing int

	ctx     context.Context
	cancel  context.CancelFunc
	started bool
	repeats bool // see [Workspace.Repeat]
}

func isAside(q settings.Request) bool { return q.Payload != "" || q.Trace }

// requestsAt lists the job's runs at one event.
func (j *Job) requestsAt(ev *sessions.Event, follows bool) []settings.Request {
	q := j.Request
	q.Event, q.Follows = ev, follows
	if j.Event != nil {
		q.Stdout, q.Stderr = &j.Output, &j.Output
	}
	if j.repeats && isAside(q) {
		return []settings.Request{{Hook: q.Hook, Event: ev}, q}
	}
	return []settings.Request{q}
}

// Ran says that a job has ended. Err says why it did not do all its runs, such as context.Canceled.
type Ran struct {
	Job *Job
	Err error
}

// An Aside is a run that does not count for its event, since it had another payload or was traced.
type Aside struct {
	settings.Request
	Decision *replay.Decision
	Listings []settings.Listing
}

func asideOf(q settings.Request, t *settings.Trial) *Aside {
	a := &Aside{q, t.Decide(), t.Listings()}
	if q.Payload != "" { // the record is of another input
		a.Decision.Recorded, a.Decision.Disagreement = nil, ""
	}
	return a
}

// commands is the state of running command hooks.
type commands struct {
	job      *Job
	aside    *Aside
	revision int
}

// Job is the job that is under way, or nil.
func (w *Workspace) Job() *Job { return w.commands.job }

// Revision counts the times that commands have changed what there is to show within a replay.
func (w *Workspace) Revision() int { return w.commands.revision }

// Sandbox is how commands are confined, and whether any can be run at all.
func (w *Workspace) Sandbox() (mode sandbox.Mode, canRun bool) {
	if w.config.Runner == nil {
		return sandbox.On, false
	}
	return w.config.Runner.Mode(), true
}

// NeedsYes reports whether the user must agree to a run: the session is someone else's, and the sandbox is not
// fully on.
func (w *Workspace) NeedsYes() bool {
	mode, _ := w.Sandbox()
	return mode != sandbox.On && (w.config.IsOwn == nil || !w.config.IsOwn(w.session))
}

// Aside is the latest aside if it is of that hook at that event, and otherwise nil.
func (w *Workspace) Aside(hook *replay.Hook, ev *sessions.Event) *Aside {
	if a := w.commands.aside; a != nil && a.Hook == hook && a.Event == ev {
		return a
	}
	return nil
}

// DropAside forgets the latest aside.
func (w *Workspace) DropAside() {
	w.commands.aside = nil
	w.commands.revision++
}

// Start begins a job in place of any other, and the owner hears [Ran]. No new replay is needed, since no other hook and
// no later event depends on what a command hook does.
func (w *Workspace) Start(q settings.Request) { w.start(&Job{Request: q}) }

// Repeat is Start after a reload, which has dropped the hook's runs. Before an [Aside] it makes the plain run too, so
// that the event has a result again.
func (w *Workspace) Repeat(q settings.Request) { w.start(&Job{Request: q, repeats: true}) }

func (w *Workspace) start(job *Job) {
	if !w.mayRun(job.Request) {
		return
	}
	w.dropJob()
	job.Began = time.Now()
	job.ctx, job.cancel = context.WithCancel(context.Background())
	w.commands.job = job
	w.WatchScripts(job.Hook)
	w.proceed()
}

// Shell readies a shell in the surroundings of a run, and gives it to open on the owner's goroutine.
func (w *Workspace) Shell(q settings.Request, open func(*exec.Cmd, error)) {
	if w.mayRun(q) {
		w.owner.Go(func() Step {
			cmd, err := w.config.Runner.Shell(q)
			return func() { open(cmd, err) }
		})
	}
}

// mayRun reports whether a request still means what it did when the user made it, and tells the owner if not.
func (w *Workspace) mayRun(q settings.Request) bool {
	switch {
	case !slices.Contains(w.hooks.Hooks, q.Hook):
		w.say("Nothing was run: the hooks changed meanwhile. Try again")
	case w.growing.renumbering():
		w.say("Nothing was run: the session is being reopened. Try again")
	default:
		return true
	}
	return false
}

// CancelJob ends the job that is under way. Its runs that have ended are kept.
func (w *Workspace) CancelJob() { w.end(w.commands.job, context.Canceled) }

func (w *Workspace) dropJob() {
	if w.commands.job != nil {
		w.commands.job.cancel()
		w.commands.job = nil
	}
}

func (w *Workspace) end(job *Job, err error) {
	if job != nil && job == w.commands.job {
		w.dropJob()
		w.owner.Hear(Ran{job, err})
		w.proceed()
	}
}

// startWaiting starts the job, once the replay has marks for it to revise.
func (w *Workspace) startWaiting() {
	job := w.commands.job
	if job == nil || job.started || !w.run.Finished() && (job.Event == nil || job.Event.Position > w.run.Done()) {
		return
	}
	job.started = true
	hooks, all := w.hooks.Hooks, w.session.Events()
	w.owner.Go(func() Step {
		events := []*sessions.Event{job.Event}
		if job.Event == nil {
			skipped := func(ev *sessions.Event) bool { return !settings.Starts(hooks, job.Hook, ev) }
			events = slices.DeleteFunc(slices.Clone(all), skipped)
		}
		if err := sandbox.Check(w.config.Runner.Mode()); err != nil {
			return func() { w.end(job, err) }
		}
		return func() {
			job.Total = len(events)
			w.work(job, events)
		}
	})
}

// reportEvery is how long a job goes from run to run before the owner sees their marks.
const reportEvery = 100 * time.Millisecond

// work runs the job at the events that are left, batch by batch.
func (w *Workspace) work(job *Job, events []*sessions.Event) {
	if job != w.commands.job || job.Done == len(events) {
		w.end(job, nil)
		return
	}
	run, next := w.run, job.Done
	w.owner.Go(func() Step {
		var results []*replay.Result
		var aside *Aside
		var err error
		for start := time.Now(); next < len(events) && err == nil && time.Since(start) < reportEvery; next++ {
			for _, q := range job.requestsAt(events[next], next > 0) {
				switch t := w.config.Runner.Try(job.ctx, q); {
				case t.Run == nil:
					err = t.Err
				case isAside(q):
					aside = asideOf(job.Request, t)
				default:
					t.Run.Clean = job.Event != nil
					w.config.Runner.Keep(t)
					results = append(results, run.Explain(q.Event))
				}
			}
		}
		return func() {
			w.revise(job, run == w.run, results)
			if job == w.commands.job && err == nil {
				job.Done = next
				if job.Event != nil {
					w.commands.aside = aside
				}
				w.work(job, events)
			} else {
				w.end(job, err)
			}
		}
	})
}

// revise takes in the events that a job has decided again. A replay that began meanwhile finds their runs by itself.
func (w *Workspace) revise(job *Job, sameReplay bool, results []*replay.Result) {
	w.commands.revision++
	for _, result := range results {
		if sameReplay {
			w.run.Revise(result)
		}
		for _, d := range result.Decisions {
			if d.Hook == job.Hook && d.Disagreement != "" {
				job.Differing++
			}
		}
	}
}

// WatchScripts makes a save of the hook's script, or of a file beside it, load the hooks again.
func (w *Workspace) WatchScripts(hook *replay.Hook) {
	mode, _ := w.Sandbox()
	w.watchListed(func() []string { return settings.Editable(hook, mode) })
}
